// Douglas and Peucker's method with a tolerance for each side, then mitres in place of rounded corners.
#include "bake/contour/straighten.hpp"

#include <optional>

namespace wend::detail {
namespace {

// Tolerances, in quanta. A wall's side may come 0.16 cells nearer than the clearance, of which tracing takes
// half a pixel.
constexpr float towards_wall = 0.15F * quanta_per_cell - 0.5F * pixel_quanta;
constexpr float away_from_wall = 0.4F * quanta_per_cell;
constexpr double mitre_reach = 0.875 * quanta_per_cell;
constexpr double close_mitre_reach = 0.25 * quanta_per_cell;
constexpr float portal_tolerance = 0.95F * quanta_per_cell;

/// Of the lattice points by a corner that are to the right of neither of its sides, give or take a little,
/// the one that gives up the least ground along them.
std::optional<Point> round_inward(VecXZ corner, VecXZ in, VecXZ out) {
    constexpr double slack = 0.1;
    const VecXZ middle = corner + unit(left_of(unit(in)) + left_of(unit(out))) * 0.5;
    const auto [least_in, least_out] = std::pair(-slack * length(in), -slack * length(out));
    std::optional<Point> best;
    double least = infinity;
    for (std::int32_t i = 0; i < 9; ++i) {
        const Point point{round_to_int(middle.x) + i % 3 - 1, round_to_int(middle.z) + i / 3 - 1};
        const double left_in = cross(in, point.vec() - corner);
        const double left_out = cross(out, point.vec() - corner);
        if (left_in < least_in || left_out < least_out || left_in + left_out >= least) continue;
        best = point;
        least = left_in + left_out;
    }
    return best;
}

/// The x and the z of four points.
inline std::array<Float4, 2> offsets_from(Point start, const Point* points) {
    Int4 low;
    Int4 high;
    std::memcpy(&low, points, sizeof low);
    std::memcpy(&high, points + 2, sizeof high);
    return {to_float(shuffle<0, 2, 4, 6>(low, high) - splat(start.x)),
            to_float(shuffle<1, 3, 5, 7>(low, high) - splat(start.z))};
}

}  // namespace

Straightener::Stray Straightener::farthest_stray(const ContourArc& arc, std::uint32_t from,
                                                 std::uint32_t to) const {
    if (to - from < 2) return {};
    const Point start = places_[from];
    const VecXZ side = places_[to].vec() - start.vec();
    const auto size = static_cast<float>(length(side));
    const float per_size = size > 0 ? 1 / size : 0;
    const float heading_x = static_cast<float>(side.x) * per_size;
    const float heading_z = static_cast<float>(side.z) * per_size;
    // What counts is the middles of the pixels' sides, which are this much nearer than their corners.
    const float corner = 0.5F * pixel_quanta * std::min(std::abs(heading_x), std::abs(heading_z));
    const bool wall = arc.bars();
    const Float4 per_left = splat(1 / (wall ? towards_wall + corner : portal_tolerance));
    const Float4 per_right = splat(wall ? -1 / away_from_wall : -1 / portal_tolerance);
    Float4 most = splat(0.0F);  // Squared.
    Int4 farthest = splat(from + 1);
    for (std::uint32_t i = from + 1; i < to; i += lanes) {
        const auto [x, z] = offsets_from(start, &places_[i]);
        const Float4 left = splat(heading_z) * x - splat(heading_x) * z;
        const Float4 along = splat(heading_x) * x + splat(heading_z) * z;
        const Float4 across = max(left * per_left, left * per_right);
        Float4 excess = across * across;
        if (const Int4 outside = (along <= splat(0.0F)) | (along > splat(size)); any(outside)) {
            const Float4 past = along - splat(size);
            const Float4 to_end = select(along <= splat(0.0F), x * x + z * z, past * past + left * left);
            excess = select(outside, to_end * per_left * per_left, excess);
        }
        excess = select(counting_from(i) < splat(to), excess, splat(0.0F));
        farthest = select(excess > most, counting_from(i), farthest);
        most = max(most, excess);
    }
    const float worst = std::max(std::max(most[0], most[1]), std::max(most[2], most[3]));
    const Int4 tied = select(most == splat(worst), farthest, splat(INT32_MAX));
    const std::int32_t first = std::min(std::min(tied[0], tied[1]), std::min(tied[2], tied[3]));
    return {static_cast<std::uint32_t>(first), size > 0 ? worst : open_sky};
}

void Straightener::keep_strays(const ContourArc& arc, std::uint32_t from, std::uint32_t to) {
    stack_.assign(1, to);
    while (!stack_.empty()) {
        const Stray stray = farthest_stray(arc, from, stack_.back());
        if (stray.too_far()) {
            states_[stray.point] = kept;
            stack_.push_back(stray.point);
        } else {
            from = stack_.back();
            stack_.pop_back();
        }
    }
}

/// For any point but an arc's last.
std::uint32_t Straightener::kept_after(std::uint32_t point) const {
    for (++point;; point += lanes) {
        const Int4 four = load(reinterpret_cast<const std::uint8_t*>(&states_[point]));
        if (const unsigned found = bits(four > splat(0)); found != 0) return point + std::countr_zero(found);
    }
}

/// The ends of the side before a kept point, and of the one after. It is not the end of an open arc.
std::array<std::uint32_t, 4> Straightener::sides_at(const ContourArc& arc, std::uint32_t point) const {
    const std::uint32_t end = point == arc.first ? arc.last : point;
    const std::uint32_t start = point == arc.last ? arc.first : point;
    std::uint32_t before = end - 1;
    while (states_[before] == dropped) --before;
    return {before, end, start, kept_after(start)};
}

void Straightener::place(const ContourArc& arc, std::uint32_t point, Point at) {
    places_[point] = at;
    if (point == arc.first || point == arc.last) places_[arc.first] = places_[arc.last] = at;
}

/// Moves a vertex from the outer corner of a pixel to its centre. False if it is not at one.
bool Straightener::draw_in(const ContourArc& arc, std::uint32_t point) {
    const bool is_end = point == arc.first || point == arc.last;
    const Point at = contours_.points[point];
    if ((is_end && !arc.closed) || places_[point] != at) return false;
    const Point before = contours_.points[(is_end ? arc.last : point) - 1];
    const Point after = contours_.points[(is_end ? arc.first : point) + 1];
    if (turn(before, at, after) <= 0) return false;
    const auto half_pixel = [](std::int32_t way) {
        return std::clamp(way, -pixel_quanta / 2, pixel_quanta / 2);
    };
    place(
        arc, point,
        {at.x + half_pixel(before.x + after.x - 2 * at.x), at.z + half_pixel(before.z + after.z - 2 * at.z)});
    return true;
}

/// Undoes that, and keeps whatever strays as a result. False if it had not been moved.
bool Straightener::put_back(const ContourArc& arc, std::uint32_t point) {
    if (places_[point] == contours_.points[point]) return false;
    place(arc, point, contours_.points[point]);
    const auto [before, end, start, after] = sides_at(arc, point);
    keep_strays(arc, before, end);
    keep_strays(arc, start, after);
    return true;
}

/// Whether one side will do between two kept points that have none between them. A wall that is nearly along
/// an axis has steps deeper than the tolerance, so its ends are drawn in if that is enough.
bool Straightener::can_join(const ContourArc& arc, std::uint32_t from, std::uint32_t to) {
    constexpr float most_mended = 4.5F;
    const Stray stray = farthest_stray(arc, from, to);
    if (!stray.too_far()) return true;
    if (!arc.bars() || stray.excess > most_mended ||
        turn(places_[from], places_[to], places_[stray.point]) < 0)
        return false;
    // A wall that is exactly along an axis stays so.
    const auto squared_from_stray = [&](std::uint32_t point) {
        return dot_from(places_[stray.point], places_[point], places_[point]);
    };
    if (10 * std::max(squared_from_stray(stray.point - 1), squared_from_stray(stray.point + 1)) >
        8 * dot_from(places_[from], places_[to], places_[to]))
        return false;
    const bool moved_from = draw_in(arc, from);
    const bool moved_to = draw_in(arc, to);
    const auto holds = [&](std::uint32_t one, std::uint32_t other) {
        return !farthest_stray(arc, one, other).too_far();
    };
    bool joins = (moved_from || moved_to) && holds(from, to);
    if (joins && moved_from) joins = holds(sides_at(arc, from)[0], sides_at(arc, from)[1]);
    if (joins && moved_to) joins = holds(sides_at(arc, to)[2], sides_at(arc, to)[3]);
    if (!joins && moved_from) place(arc, from, contours_.points[from]);
    if (!joins && moved_to) place(arc, to, contours_.points[to]);
    return joins;
}

/// An early split can turn out to lie on a straight stretch.
void Straightener::drop_needless(const ContourArc& arc) {
    std::uint32_t before = arc.first;
    for (std::uint32_t middle = kept_after(before); middle != arc.last;) {
        const std::uint32_t after = kept_after(middle);
        states_[middle] = dropped;
        if (can_join(arc, before, after)) {
            place(arc, middle, contours_.points[middle]);
        } else {
            states_[before = middle] = kept;
        }
        middle = after;
    }
}

/// Extends the sides before and after a rounded corner until they meet, if that costs little ground.
bool Straightener::find_mitre(Point before, std::span<const std::uint32_t> replaced, Point after,
                              Vertex& mitre) const {
    double reach = mitre_reach;
    const auto point = [&](std::size_t i) { return i < replaced.size() ? places_[replaced[i]] : after; };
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
    const Point at = round_inward(tip, in, out).value_or(Point{});
    if (std::min(at.x, at.z) <= 0 || std::max(at.x, at.z) >= tile_quanta_) return false;
    mitre = {at, replaced.front(), replaced.back(),
             static_cast<float>(std::sqrt(nearest) + length(at.vec() - tip))};
    return true;
}

/// Writes the vertices for `kept_`, and gives their number.
std::uint32_t Straightener::cut_mitres(const ContourArc& arc) {
    Vertex* const out = &vertices_[arc.first];
    const std::size_t count = kept_.size();
    const auto point = [&](std::size_t i) { return places_[kept_[i]]; };
    std::uint32_t written = 0;
    for (std::size_t i = 0; i < count;) {
        std::size_t taken = 1;
        Vertex vertex{point(i), kept_[i], kept_[i]};
        for (std::size_t span = 4; span > 1 && taken == 1 && arc.bars(); --span) {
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
    for (std::uint32_t point = arc.first; point != arc.last; point = kept_after(point))
        kept_.push_back(point);
    if (!arc.closed) kept_.push_back(arc.last);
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
    const bool moved = put_back(arc, a.last);
    if (put_back(arc, b.first) || moved) return true;
    const std::uint32_t to = b.first == arc.first ? arc.last : b.first;
    if (kept_after(a.last) != to) return true;  // It was split along with its neighbour.
    const std::uint32_t middle = farthest_stray(arc, a.last, to).point;
    if (middle == none) return false;
    states_[middle] = kept_unmitred;
    keep_strays(arc, a.last, middle);
    keep_strays(arc, middle, to);
    return true;
}

void Straightener::run(bool exact) {
    states_.assign(contours_.points.size() + lanes, exact ? kept_unmitred : dropped);
    places_.assign(contours_.points.begin(), contours_.points.end());
    places_.resize(places_.size() + lanes);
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
