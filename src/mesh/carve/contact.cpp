#include "mesh/carve/contact.hpp"

#include <numeric>
#include <utility>

#include "base/clip.hpp"
#include "mesh/geometry/hull.hpp"

namespace wend::detail {
namespace {

/// Samples are two cells apart, or farther in a region that would have more than this many across.
constexpr double most_samples = 16;
/// A region of fewer cells across is not halved again.
constexpr double least_region_cells = 6;
/// Quanta by which a part passes its region, so that rounding leaves no sliver between two.
constexpr double overlap = 2;

double extent_of(const Rect& rect) { return std::max(rect.max.x - rect.min.x, rect.max.z - rect.min.z); }

}  // namespace

Contact::Level Contact::level_at(VecXZ point) const {
    // A hair inside, since a cell that only touches the polygon may be on another level.
    const double height = surface_height(shape_, *surface_, lerp(middle_, point, 0.999), layout_);
    if (height < floors_.low) return Level::below;
    return height > floors_.high ? Level::above : Level::within;
}

/// Where the ground leaves the level that it has at `from`.
VecXZ Contact::last_at(Level level, VecXZ from, VecXZ to) const {
    for (int halvings = 0; halvings < 8; ++halvings) {
        const VecXZ middle = lerp(from, to, 0.5);
        (level_at(middle) == level ? from : to) = middle;
    }
    return from;
}

void Contact::sample_line(VecXZ from, VecXZ to, double step) {
    const std::int32_t steps = std::max(ceil_to_int(length(to - from) / step), 1);
    VecXZ last = from;
    Level last_level = level_at(from);
    for (std::int32_t i = 0; i <= steps; ++i) {
        const VecXZ point = lerp(from, to, 1.0 * i / steps);
        const Level level = i == 0 ? last_level : level_at(point);
        (level == Level::within ? reached_ : missed_).push_back(point);
        if (level != last_level && last_level != Level::within)
            reached_.push_back(last_at(last_level, last, point));
        if (level != last_level && level != Level::within) reached_.push_back(last_at(level, point, last));
        last = point;
        last_level = level;
    }
}

/// Along the line on which one coordinate is `at`.
void Contact::sample_across(std::span<const VecXZ> region, double VecXZ::* axis, double at, double step) {
    Rect ends;
    VecXZ from = region.back();
    for (const VecXZ to : region) {
        if ((from.*axis < at) != (to.*axis < at)) {
            VecXZ end = lerp(from, to, (at - from.*axis) / (to.*axis - from.*axis));
            end.*axis = at;
            ends.include(end);
        }
        from = to;
    }
    if (!ends.empty()) sample_line(ends.min, ends.max, step);
}

/// Round its outline and along a grid of lines. Gives its bounds.
Rect Contact::sample(std::span<const VecXZ> region) {
    reached_.clear();
    missed_.clear();
    middle_ = std::accumulate(region.begin(), region.end(), VecXZ{}) * (1.0 / count_of(region));
    const Rect bounds = bounds_of(region);
    const double step = std::max(2 * layout_.cell_quanta, extent_of(bounds) / most_samples);
    VecXZ from = region.back();
    for (const VecXZ to : region) sample_line(std::exchange(from, to), to, step);
    for (const auto axis : {&VecXZ::x, &VecXZ::z}) {
        const double width = bounds.max.*axis - bounds.min.*axis;
        const std::int32_t strips = ceil_to_int(width / step);
        for (std::int32_t i = 1; i < strips; ++i)
            sample_across(region, axis, bounds.min.*axis + width * i / strips, step);
    }
    return bounds;
}

/// Whether ground that was missed lies between ground that was reached, as in a gully under a beam.
bool Contact::spans_a_gap(std::span<const VecXZ> hull) const {
    const auto is_inside = [&](VecXZ point) {
        VecXZ from = hull.back();
        return std::ranges::all_of(hull, [&](VecXZ to) {
            const VecXZ start = std::exchange(from, to);
            return turn(start, to, point) >= -overlap * length(to - start);
        });
    };
    const auto is_far = [&](VecXZ point) {
        return std::ranges::none_of(reached_, [&](VecXZ reached) {
            return length_squared(reached - point) < 4 * layout_.cell_quanta * layout_.cell_quanta;
        });
    };
    return std::ranges::any_of(missed_, [&](VecXZ point) { return is_inside(point) && is_far(point); });
}

/// Makes a part of what was reached in a region, or else leaves its halves to be sampled.
void Contact::cover(const Vector<VecXZ>& region, const Rect& bounds) {
    if (reached_.empty()) return;
    Vector<VecXZ> hull(parts_.get_allocator());
    append_hull(reached_, hull);
    if (hull.empty()) hull = reached_;
    if (extent_of(bounds) > least_region_cells * layout_.cell_quanta && spans_a_gap(hull)) {
        const auto axis = bounds.max.x - bounds.min.x == extent_of(bounds) ? &VecXZ::x : &VecXZ::z;
        const double middle = (bounds.min.*axis + bounds.max.*axis) / 2;
        for (const double side : {-1.0, 1.0}) {
            const auto depth = [&](VecXZ point) { return side * (point.*axis - middle); };
            clip_polygon(regions_.emplace_back(region), depth, spare_);
        }
        return;
    }
    spare_.clear();
    for (const VecXZ point : hull) {
        for (const double x : {-overlap, overlap})
            spare_.insert(spare_.end(), {point + VecXZ{x, -overlap}, point + VecXZ{x, overlap}});
    }
    append_hull(spare_, parts_.emplace_back());
}

Contact::Extent Contact::find(std::span<const VecXZ> region, const Surface& surface, HeightRange floors) {
    const HeightRange ground = surface_range(shape_, surface, bounds_of(region), layout_);
    if (ground.high < floors.low || ground.low > floors.high) return Extent::nowhere;
    if (ground.low >= floors.low && ground.high <= floors.high) return Extent::everywhere;
    surface_ = &surface;
    floors_ = floors;
    const Rect bounds = sample(region);
    if (reached_.empty()) return Extent::nowhere;
    if (missed_.empty()) return Extent::everywhere;
    parts_.clear();
    cover({region.begin(), region.end(), parts_.get_allocator()}, bounds);
    while (!regions_.empty()) {
        const Vector<VecXZ> half = std::move(regions_.back());
        regions_.pop_back();
        cover(half, sample(half));
    }
    return Extent::in_parts;
}

}  // namespace wend::detail
