#include "mesh/carve/dissection.hpp"

#include <tuple>

namespace wend::detail {
namespace {

/// How many times a ring goes round a point that is a hair towards +x, and less of one towards +z, from a
/// place that is given at twice its coordinates.
int winding(std::span<const Point> ring, Point twice) {
    int count = 0;
    Point a{2 * ring.back().x, 2 * ring.back().z};
    for (const Point point : ring) {
        const Point b{2 * point.x, 2 * point.z};
        if (a.z > twice.z && b.z <= twice.z && turn(a, b, twice) > 0) ++count;
        if (a.z <= twice.z && b.z > twice.z && turn(a, b, twice) < 0) --count;
        a = b;
    }
    return count;
}

/// The least owner that the ground inside a ring can have.
std::uint32_t claim_of(Dissection::Role role, std::uint32_t ring) {
    if (role == Dissection::Role::ceiling) return Dissection::bare;
    return role == Dissection::Role::paint ? ring * Dissection::lownesses : Dissection::solid;
}

}  // namespace

void Dissection::begin(std::span<const Point> polygon) {
    rings_.clear();
    steps_.clear();
    rims_.assign(polygon.size(), {});
    add(polygon, Role::paint);
}

void Dissection::add(std::span<const Point> ring, Role role, std::uint8_t lowness) {
    Ring added{ring, ring[0], ring[0], role, lowness};
    for (const Point point : ring) {
        added.min = {std::min(added.min.x, point.x), std::min(added.min.z, point.z)};
        added.max = {std::max(added.max.x, point.x), std::max(added.max.z, point.z)};
    }
    rings_.push_back(added);
    const Rect polygon{rings_[0].min.vec(), rings_[0].max.vec()};
    for (std::uint32_t i = 0; i < ring.size(); ++i) {
        Step step{ring[i], ring[i + 1 < ring.size() ? i + 1 : 0], count_of(rings_) - 1, i, false};
        if (polygon.nearest(step.from.vec()) != step.from.vec() ||
            polygon.nearest(step.to.vec()) != step.to.vec())
            continue;
        step.turned = std::pair(step.to.z, step.from.x) < std::pair(step.from.z, step.to.x);
        if (step.turned) std::swap(step.from, step.to);
        steps_.push_back(step);
    }
}

void Dissection::find_borders() {
    borders_.clear();
    std::ranges::sort(steps_, {},
                      [](const Step& step) { return std::tuple(step.from, step.to, step.ring, step.index); });
    for (auto first = steps_.begin(); first != steps_.end();) {
        const auto end = std::find_if(first, steps_.end(), [&](const Step& step) {
            return step.from != first->from || step.to != first->to;
        });
        weigh({first, end});
        first = end;
    }
    std::ranges::sort(borders_, {},
                      [](const Border& border) { return std::tuple(border.owner, border.from, border.to); });
}

/// Who owns the left and the right of some steps that lie on one another, in the order of their rings.
std::array<std::uint32_t, 2> Dissection::owners_beside(std::span<const Step> same) const {
    const Point middle{same[0].from.x + same[0].to.x, same[0].from.z + same[0].to.z};
    std::array owners{bare, bare};
    std::array<std::uint8_t, 2> lowness{};
    for (std::uint32_t number = 0; number < rings_.size() && std::min(owners[0], owners[1]) < solid;
         ++number) {
        const Ring& ring = rings_[number];
        const bool near = middle.x >= 2 * ring.min.x && middle.x <= 2 * ring.max.x &&
                          middle.z >= 2 * ring.min.z && middle.z <= 2 * ring.max.z;
        std::array<int, 2> windings{};
        if (near) windings.fill(winding(ring.points, middle));
        for (; !same.empty() && same[0].ring == number; same = same.subspan(1))
            windings[1] += same[0].turned ? 1 : -1;
        const std::uint32_t claimant = claim_of(ring.role, number);
        for (int side = 0; side < 2; ++side) {
            const bool claims = (windings[side] > 0) != (ring.role == Role::window);
            if (claims) {
                owners[side] = std::max(owners[side], claimant);
                lowness[side] = std::max(lowness[side], ring.lowness);
            } else if (number == 0) {
                owners[side] = outside;
            }
        }
    }
    for (int side = 0; side < 2; ++side) owners[side] += owners[side] < solid ? lowness[side] : 0U;
    return owners;
}

void Dissection::weigh(std::span<const Step> same) {
    const Step first = same[0];
    if (same.size() > 1 && same[1].ring == 0) {
        rims_[first.index].through = same[1].index;
        rims_[same[1].index].through = first.index;
        return;
    }
    const std::array<std::uint32_t, 2> owners = owners_beside(same);
    if (owners[0] == owners[1]) return;
    if (owners[0] < solid) borders_.push_back({owners[0], first.from, first.to, owners[1], first.index});
    if (owners[1] < solid) borders_.push_back({owners[1], first.to, first.from, owners[0], first.index});
}

void Dissection::fill(std::span<Border> borders, std::uint32_t surface, TileShape& shape) {
    outlines_.clear();
    for (const Border& border : borders) {
        const auto next = std::ranges::lower_bound(borders, border.to, {}, &Border::from);
        if (next == borders.end() || next->from != border.to) return;
        outlines_.push_back({border.from, static_cast<std::uint32_t>(next - borders.begin())});
    }
    if (!maker_.fill(outlines_, surface, shape)) return;
    for (std::size_t i = 0; i < borders.size(); ++i) borders[i].corner = maker_.side_corners()[i];
}

void Dissection::join_borders(TileShape& shape, std::uint32_t lost) {
    const auto key = [](const Border& border) { return std::tuple(border.owner, border.from, border.to); };
    for (const Border& border : borders_) {
        if (border.corner == none) continue;
        if (border.beyond == solid) {
            shape.corners[border.corner].twin = lost;
        } else if (border.beyond == outside) {
            rims_[border.rim].corner = border.corner;
        } else {
            shape.corners[border.corner].twin =
                std::ranges::lower_bound(borders_, std::tuple(border.beyond, border.to, border.from), {}, key)
                    ->corner;
        }
    }
}

}  // namespace wend::detail
