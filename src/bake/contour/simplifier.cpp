#include "bake/contour/simplifier.hpp"

#include <utility>

namespace wend::detail {
namespace {

/// Whether `point` is on the segment but not at an end.
bool splits(Point point, Point a, Point b) { return turn(a, b, point) == 0 && dot_from(point, a, b) < 0; }

/// Whether two sides meet anywhere but at one end that they share.
bool sides_touch(Point a, Point b, Point c, Point d) {
    const std::int64_t turn_c = turn(a, b, c);
    const std::int64_t turn_d = turn(a, b, d);
    if (turn_c * turn_d > 0) return false;
    if (turn_c != 0 && turn_d != 0) return turn(c, d, a) * turn(c, d, b) <= 0;
    return splits(c, a, b) || splits(d, a, b) || splits(a, c, d) || splits(b, c, d) || (a == c && b == d) ||
           (a == d && b == c);
}

}  // namespace

void Simplifier::assemble(std::uint32_t region) {
    points_.clear();
    sides_.clear();
    for (const Loop& loop : contours_.loops_of(region)) {
        const std::uint32_t start = count_of(points_);
        for (const ArcUse use : contours_.uses_of(loop)) {
            const std::uint32_t first = contours_.arcs[use.arc].first;
            const std::uint32_t sides = straight_.vertex_count(use.arc) - 1;
            for (std::uint32_t i = 0; i < sides; ++i) {
                const std::uint32_t vertex = first + (use.reversed ? sides - 1 - i : i);
                points_.push_back({straight_.at(use.reversed ? vertex + 1 : vertex), count_of(points_) + 1});
                sides_.push_back({use.arc, vertex});
            }
        }
        points_.back().next = start;
    }
}

/// A thin crescent can turn inside out without any sides crossing.
void Simplifier::find_inverted_loops(std::uint32_t region) {
    std::uint32_t first = 0;
    for (const Loop& loop : contours_.loops_of(region)) {
        std::int64_t area = 0;
        std::uint32_t last = first;
        for (; points_[last].next != first; ++last)
            area += turn(points_[first].at, points_[last].at, points_[last + 1].at);
        if (loop.hole ? area >= 0 : area <= 0)
            tangled_.insert(tangled_.end(), sides_.begin() + first, sides_.begin() + last + 1);
        first = last + 1;
    }
}

/// Sweeps along x.
void Simplifier::find_touching_sides() {
    const auto end_of = [&](std::uint32_t side) { return points_[points_[side].next].at; };
    boxes_.clear();
    for (std::uint32_t side = 0; side < points_.size(); ++side) {
        const Point a = points_[side].at;
        const Point b = end_of(side);
        boxes_.push_back(
            {{std::min(a.x, b.x), std::min(a.z, b.z)}, {std::max(a.x, b.x), std::max(a.z, b.z)}, side});
        if (a == b) tangled_.push_back(sides_[side]);
    }
    std::ranges::sort(boxes_, {},
                      [](const SideBox& box) { return box.min.x; });  // Ties cannot change what is found.
    for (auto one = boxes_.begin(); one != boxes_.end(); ++one) {
        for (auto other = one + 1; other != boxes_.end() && other->min.x <= one->max.x; ++other) {
            if (other->min.z > one->max.z || other->max.z < one->min.z) continue;
            if (sides_touch(points_[one->side].at, end_of(one->side), points_[other->side].at,
                            end_of(other->side))) {
                tangled_.insert(tangled_.end(), {sides_[one->side], sides_[other->side]});
            }
        }
    }
}

/// Whether a side stops some body that is in the region.
bool Simplifier::bars(std::uint32_t side) const {
    const ContourArc& arc = contours_.arcs[sides_[side].arc];
    return arc.kind == ContourArc::Kind::wall ||
           (arc.kind == ContourArc::Kind::lintel && points_[side].at == straight_.at(sides_[side].vertex));
}

/// Whether a wall across from it is nearer than twice its depth, so that half of a passage may be gone.
bool Simplifier::narrows_passage(const Straightener::Bite& bite, std::uint32_t side) const {
    const double room = 2 * bite.depth;
    for (const SideBox& box : boxes_) {
        if (box.min.x > bite.at.x + room) break;
        if (box.max.x < bite.at.x - room || box.min.z > bite.at.z + room || box.max.z < bite.at.z - room)
            continue;
        const OutlinePoint& other = points_[box.side];
        if (box.side == side || other.next == side || !bars(box.side)) continue;
        const VecXZ from = other.at.vec();
        const VecXZ to = points_[other.next].at.vec();
        const VecXZ across = nearest_on_segment(bite.at, from, to) - bite.at;
        const double width = length(across);
        if (width < room && cross(to - from, bite.at - from) >= 0 &&
            (bite.inward == VecXZ{} || dot(across, bite.inward) > 0.8 * width))
            return true;
    }
    return false;
}

/// False if there were none to widen.
bool Simplifier::widen_passages(bool& changed_portal) {
    constexpr double least_depth = 0.75 * pixel_quanta;
    for (std::uint32_t side = 0; side < points_.size(); ++side) {
        const auto [arc, vertex] = sides_[side];
        if (!bars(side)) continue;
        for (const Straightener::Bite& bite : straight_.bites(arc, vertex)) {
            if (bite.depth <= (bite.inward == VecXZ{} ? 0 : least_depth) || !narrows_passage(bite, side))
                continue;
            straight_.mend(arc, vertex, bite.inward == VecXZ{});
            changed_portal = changed_portal || contours_.arcs[arc].is_shared();
            if (tangled_.empty() || tangled_.back().arc != arc) tangled_.push_back(sides_[side]);
        }
    }
    for (const Side side : tangled_) straight_.rebuild(side.arc);
    return !tangled_.empty();
}

/// One round of refining. False if there was nothing to refine.
bool Simplifier::untangle(std::uint32_t region, bool& changed_portal) {
    assemble(region);
    tangled_.clear();
    find_inverted_loops(region);
    find_touching_sides();
    if (tangled_.empty()) return widen_passages(changed_portal);
    sort_and_drop_repeats(tangled_);
    bool changed = false;
    for (std::size_t i = 0; i < tangled_.size(); ++i) {
        const Side side = tangled_[i];
        if (straight_.refine(side.arc, side.vertex)) {
            changed = true;
            changed_portal = changed_portal || contours_.arcs[side.arc].is_shared();
        }
        if (i + 1 == tangled_.size() || tangled_[i + 1].arc != side.arc) straight_.rebuild(side.arc);
    }
    return changed;
}

void Simplifier::run(bool exact) {
    straight_.run(exact);
    // A refined portal also changes the region on its other side.
    for (bool changed_portal = !exact; std::exchange(changed_portal, false);) {
        for (std::uint32_t region = 0; region < contours_.region_count(); ++region) {
            while (untangle(region, changed_portal)) {
            }
        }
    }
}

}  // namespace wend::detail
