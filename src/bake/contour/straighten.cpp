// Douglas and Peucker's method with a tolerance for each side, then mitres in place of rounded corners.
#include "bake/contour/straighten.hpp"

namespace wend::detail {
namespace {

// Tolerances, in quanta. A wall's side may come 0.16 cells nearer than the clearance, of which tracing takes
// half a pixel.
constexpr double towards_wall = 0.15 * quanta_per_cell - 0.5 * pixel_quanta;
constexpr double away_from_wall = 0.4 * quanta_per_cell;
constexpr double mitre_reach = 0.875 * quanta_per_cell;
constexpr double close_mitre_reach = 0.25 * quanta_per_cell;
constexpr double portal_tolerance = 0.95 * quanta_per_cell;

/// The nearest lattice point to a corner that is to the right of neither of its sides, give or take a little.
Point round_inward(VecXZ corner, VecXZ in, VecXZ out) {
    constexpr double slack = 0.1;
    const VecXZ inward = unit(left_of(in) + left_of(out));
    for (VecXZ at = corner;; at = at + inward * 0.25) {
        const Point point{round_to_int(at.x), round_to_int(at.z)};
        if (std::min(cross(in, point.vec() - corner), cross(out, point.vec() - corner)) >= -slack)
            return point;
    }
}

}  // namespace

Straightener::Stray Straightener::farthest_stray(const ContourArc& arc, std::uint32_t from,
                                                 std::uint32_t to) const {
    if (to - from < 2) return {};
    const VecXZ start = contours_.points[from].vec();
    const VecXZ end = contours_.points[to].vec();
    const double size = length(end - start);
    const VecXZ heading = unit(end - start);
    // What counts is the middles of the pixels' sides, which are this much nearer than their corners.
    const double corner = 0.5 * pixel_quanta * std::min(std::abs(heading.x), std::abs(heading.z));
    const bool wall = arc.kind == ContourArc::Kind::wall;
    const double per_left = 1 / (wall ? towards_wall + corner : portal_tolerance);
    const double per_right = 1 / (wall ? away_from_wall : portal_tolerance);
    std::uint32_t farthest = from + 1;
    double most = 0;
    for (std::uint32_t i = from + 1; i < to; ++i) {
        const VecXZ offset = contours_.points[i].vec() - start;
        const double left = cross(heading, offset);
        const double along = dot(heading, offset);
        double excess = std::max(left * per_left, -left * per_right);
        if (along <= 0 || along > size)
            excess = length(along <= 0 ? offset : offset - (end - start)) * per_left;
        if (excess > most) farthest = i;
        most = std::max(most, excess);
    }
    return {farthest, most > 1 || size == 0};
}

void Straightener::keep_strays(const ContourArc& arc, std::uint32_t from, std::uint32_t to) {
    stack_.assign(1, to);
    while (!stack_.empty()) {
        const Stray stray = farthest_stray(arc, from, stack_.back());
        if (stray.too_far) {
            states_[stray.point] = kept;
            stack_.push_back(stray.point);
        } else {
            from = stack_.back();
            stack_.pop_back();
        }
    }
}

/// An early split can turn out to lie on a straight stretch.
void Straightener::drop_needless(const ContourArc& arc) {
    std::uint32_t before = arc.first;
    std::uint32_t middle = none;
    for (std::uint32_t point = arc.first + 1; point <= arc.last; ++point) {
        if (states_[point] == dropped) continue;
        if (middle != none && farthest_stray(arc, before, point).too_far) {
            before = middle;
        } else if (middle != none) {
            states_[middle] = dropped;
        }
        middle = point;
    }
}

/// Extends the sides before and after a rounded corner until they meet, if that costs little ground.
bool Straightener::find_mitre(Point before, std::span<const std::uint32_t> replaced, Point after,
                              Vertex& mitre) const {
    double reach = mitre_reach;
    const auto point = [&](std::size_t i) {
        return i < replaced.size() ? contours_.points[replaced[i]] : after;
    };
    for (std::size_t i = 0; i < replaced.size(); ++i) {
        if (states_[replaced[i]] == kept_unmitred ||
            turn(i == 0 ? before : point(i - 1), point(i), point(i + 1)) >= 0)
            return false;
        if (states_[replaced[i]] == kept_close) reach = close_mitre_reach;
    }
    const VecXZ first = point(0).vec();
    const VecXZ last = point(replaced.size() - 1).vec();
    const VecXZ in = first - before.vec();
    const VecXZ out = after.vec() - last;
    if (cross(in, out) >= 0 || dot(unit(in), unit(out)) < -0.9) return false;
    const double extension = cross(last - first, out) / cross(in, out);
    const VecXZ tip = first + in * extension;
    double nearest = infinity;
    for (std::size_t i = 1; i < replaced.size(); ++i) {
        nearest = std::min(nearest,
                           length_squared(nearest_on_segment(tip, point(i - 1).vec(), point(i).vec()) - tip));
    }
    if (extension <= 0 || nearest > reach * reach) return false;
    const Point at = round_inward(tip, unit(in), unit(out));
    if (std::min(at.x, at.z) <= 0 || std::max(at.x, at.z) >= tile_quanta_) return false;
    mitre = {at, replaced.front(), replaced.back(),
             static_cast<float>(std::sqrt(nearest) + length(at.vec() - tip))};
    return true;
}

/// Writes the vertices for `kept_`, and gives their number.
std::uint32_t Straightener::cut_mitres(const ContourArc& arc) {
    Vertex* const out = &vertices_[arc.first];
    const std::size_t count = kept_.size();
    const auto point = [&](std::size_t i) { return contours_.points[kept_[i]]; };
    std::uint32_t written = 0;
    for (std::size_t i = 0; i < count;) {
        std::size_t taken = 1;
        Vertex vertex{point(i), kept_[i], kept_[i]};
        for (std::size_t span = 4; span > 1 && taken == 1 && arc.kind == ContourArc::Kind::wall; --span) {
            const std::size_t end = i + span;
            const bool fits =
                arc.closed ? end <= count && written + (count - end) >= 2 : i > 0 && end < count;
            if (!fits) continue;
            const Point before = written == 0 ? point(count - 1) : out[written - 1].at;
            if (find_mitre(before, std::span(kept_).subspan(i, span), end < count ? point(end) : out[0].at,
                           vertex))
                taken = span;
        }
        out[written++] = vertex;
        i += taken;
    }
    if (arc.closed) out[written++] = out[0];
    return written;
}

void Straightener::rebuild(std::uint32_t arc_index) {
    const ContourArc& arc = contours_.arcs[arc_index];
    kept_.clear();
    for (std::uint32_t point = arc.first; point < arc.last + (arc.closed ? 0 : 1); ++point) {
        if (states_[point] != dropped) kept_.push_back(point);
    }
    if (arc.closed) {  // Start after the longest side, which no mitre would replace.
        std::size_t start = 0;
        std::int64_t longest = 0;
        for (std::size_t i = 0; i < kept_.size(); ++i) {
            const Point end = contours_.points[kept_[i]];
            const std::int64_t size =
                dot_from(contours_.points[i == 0 ? kept_.back() : kept_[i - 1]], end, end);
            if (size > longest) start = i;
            longest = std::max(longest, size);
        }
        std::ranges::rotate(kept_, kept_.begin() + static_cast<std::ptrdiff_t>(start));
    }
    counts_[arc_index] = cut_mitres(arc);
}

/// With the traced point there.
std::pair<std::uint32_t, Straightener::Bite> Straightener::deepest_bite(std::uint32_t arc,
                                                                        std::uint32_t vertex) const {
    const Vertex& a = vertices_[vertex];
    const Vertex& b = vertices_[vertex + 1];
    const std::uint32_t to = b.first == contours_.arcs[arc].first ? contours_.arcs[arc].last : b.first;
    std::uint32_t deepest = none;
    std::int64_t least = 0;
    for (std::uint32_t i = a.last + 1; i < to; ++i) {
        const std::int64_t left = turn(a.at, b.at, contours_.points[i]);
        deepest = left < least ? i : deepest;
        least = std::min(least, left);
    }
    if (deepest == none) return {};
    const VecXZ side = b.at.vec() - a.at.vec();
    const VecXZ inward = left_of(unit(side));
    const double depth = static_cast<double>(-least) / length(side);
    // The corners of pixels stick out by half of one anyway.
    return {deepest, {contours_.points[deepest].vec() + inward * depth, depth - 0.5 * pixel_quanta, inward}};
}

std::array<Straightener::Bite, 2> Straightener::bites(std::uint32_t arc, std::uint32_t vertex) const {
    return {Bite{vertices_[vertex].at.vec(), vertices_[vertex].bite}, deepest_bite(arc, vertex).second};
}

void Straightener::mend(std::uint32_t arc, std::uint32_t vertex, bool mitre) {
    const Vertex& a = vertices_[vertex];
    if (mitre) {
        const State state =
            states_[a.first] == kept && a.bite > close_mitre_reach ? kept_close : kept_unmitred;
        for (const std::uint32_t end : {a.first, a.last}) states_[end] = std::max(states_[end], state);
        return;
    }
    const ContourArc& whole = contours_.arcs[arc];
    const std::uint32_t middle = deepest_bite(arc, vertex).first;
    const std::uint32_t to = vertices_[vertex + 1].first;
    states_[middle] = kept_close;
    keep_strays(whole, a.last, middle);
    keep_strays(whole, middle, to == whole.first ? whole.last : to);
}

bool Straightener::refine(std::uint32_t arc_index, std::uint32_t vertex) {
    const ContourArc& arc = contours_.arcs[arc_index];
    const Vertex& a = vertices_[vertex];
    const Vertex& b = vertices_[vertex + 1];
    if (a.first != a.last) states_[a.first] = kept_unmitred;
    if (b.first != b.last) states_[b.first] = kept_unmitred;
    if (a.first != a.last || b.first != b.last) return true;
    const std::uint32_t to = b.first == arc.first ? arc.last : b.first;
    const std::uint32_t middle = farthest_stray(arc, a.last, to).point;
    if (middle == none) return false;
    states_[middle] = kept_unmitred;
    keep_strays(arc, a.last, middle);
    keep_strays(arc, middle, to);
    return true;
}

void Straightener::run(bool exact) {
    states_.assign(contours_.points.size(), exact ? kept_unmitred : dropped);
    grow_to(vertices_, contours_.points.size());
    counts_.resize(contours_.arcs.size());
    for (std::uint32_t index = 0; index < contours_.arcs.size(); ++index) {
        const ContourArc& arc = contours_.arcs[index];
        if (!exact) {
            states_[arc.first] = states_[arc.last] = kept;
            keep_strays(arc, arc.first, arc.last);
            drop_needless(arc);
        }
        rebuild(index);
    }
}

}  // namespace wend::detail
