#include "bake/walls/barrier_finder.hpp"

#include <bit>

#include "bake/walls/barrier_order.hpp"

namespace wend::detail {
namespace {

/// The most girths across a post, such as a trunk, a pillar or a crate.
constexpr std::int32_t widest_post = 4;

/// Snapping closes a crack of this part of a girth by itself.
constexpr double widest_crack = 1.0 / 8;

/// A face that leans by up to 14 degrees is a wall.
constexpr double least_wall_grade = 4;

bool is_dropped(const Barrier& barrier) { return barrier.from == barrier.to; }

/// Whether they meet end to end in plan, and bend by less than 14 degrees.
bool are_in_line(const Panel& one, const Panel& other) {
    if (one.to.plan() != other.from.plan() && other.to.plan() != one.from.plan()) return false;
    const VecXZ first = one.to.plan() - one.from.plan();
    const VecXZ second = other.to.plan() - other.from.plan();
    return 4 * std::abs(cross(first, second)) < dot(first, second);
}

/// Only its high bits are well mixed.
std::uint32_t hash_of(Point at, std::int32_t first, std::int32_t second) {
    const auto pair = [](std::int32_t a, std::int32_t b) {
        return std::uint64_t{static_cast<std::uint32_t>(a)} << 32U | static_cast<std::uint32_t>(b);
    };
    return static_cast<std::uint32_t>(
        (pair(at.x, at.z) * 0x9e3779b97f4a7c15U + pair(first, second) * 0xbf58476d1ce4e5b9U) >> 32U);
}

/// Lengthens `first` if `second` goes on from it in a line, to within a step.
bool join_in_row(Barrier& first, const Barrier& second) {
    if (first.to != second.from || first.low != second.low || first.high != second.high ||
        dot_from(first.to, first.from, second.to) >= 0)
        return false;
    const auto bend = static_cast<double>(turn(first.from, first.to, second.to));
    if (bend * bend > length_squared(second.to.vec() - first.from.vec())) return false;
    first.to = second.to;
    return true;
}

bool join_in_stack(Barrier& lower, const Barrier& upper) {
    if (lower.from != upper.from || lower.to != upper.to || lower.high != upper.low) return false;
    lower.high = upper.high;
    return true;
}

}  // namespace

void BarrierFinder::add(const Panel& panel, double base) {
    auto [from, to] = panel.outline();
    std::array<double, 2> low{panel.from.y, panel.to.y};
    std::array<double, 2> high{panel.top_from, panel.top_to};
    // What is kept is a square.
    if (std::min({from.x, from.z, to.x, to.z}) < kept_.min.x ||
        std::max({from.x, from.z, to.x, to.z}) > kept_.max.x) {
        if (from == to || !clip_segment(from, to, kept_)) return;
        const auto part = [&](VecXZ at) {
            return length(at - panel.from.plan()) / length(panel.to.plan() - panel.from.plan());
        };
        for (std::array<double, 2>* edge : {&low, &high}) {
            const auto [start, end] = *edge;
            *edge = {start + (end - start) * part(from), start + (end - start) * part(to)};
        }
    }
    // Each is made positive, so that truncation rounds it.
    const auto point = [](VecXZ at) {
        constexpr std::int32_t shift = max_barrier_overhang * barrier_steps_per_cell;
        return Point{static_cast<std::int32_t>(at.x * barrier_steps_per_cell + (shift + 0.5)) - shift,
                     static_cast<std::int32_t>(at.z * barrier_steps_per_cell + (shift + 0.5)) - shift};
    };
    const auto height = [base, per_metre = 1 / frame_.layout.settings.cell_height](double y) {
        const double units =
            std::min(std::max((y + base) * per_metre + (INT32_MAX + 0.5), 0.0), 2.0 * INT32_MAX);
        return static_cast<std::int32_t>(static_cast<std::int64_t>(units) - INT32_MAX);
    };
    const Barrier barrier{point(from),
                          point(to),
                          {height(low[0]), height(low[1])},
                          {height(std::max(low[0], high[0])), height(std::max(low[1], high[1]))},
                          panel.solid};
    if (!is_dropped(barrier)) found_.push_back(barrier);
}

/// Many faces of a detailed level are the sides of rods and mouldings, and are passed over here. A narrow one
/// may still be part of a wall, if it is as tall as one or in line with a neighbour.
void BarrierFinder::add_panels(std::span<const Panel> panels, double base) {
    const double narrow = girth_ * widest_crack / barrier_steps_per_cell;
    for (std::size_t index = 0; index < panels.size(); ++index) {
        const Panel& panel = panels[index];
        if (length_squared(panel.to.plan() - panel.from.plan()) >= narrow * narrow ||
            panel.high() - panel.low() >= frame_.height ||
            (index > 0 && are_in_line(panels[index - 1], panel)) ||
            (index + 1 < panels.size() && are_in_line(panel, panels[index + 1])))
            add(panel, base);
    }
}

/// It stands as a stack of upright courses. Every face is cut at the same heights, so neighbours meet.
void BarrierFinder::add_leaning(const Facet& facet, double base) {
    constexpr int most_courses = 32;  // Higher up, a face is a cliff.
    const double course = frame_.height / 4.0;
    const double first = (std::floor((facet.low() + base) / course + 0.5) + 0.5) * course - base;
    if (first >= facet.high()) return;
    const auto [low, middle, high] = ordered_by(facet.corners, &Local::y);
    const VecXZ front = facet.rise() * (facet.tag.is(Tag::downward) ? 1 : -1);
    for (int count = 0; count < most_courses; ++count) {
        const double y = first + count * course;
        if (y >= high->y) return;
        if (y <= low->y) continue;
        const auto between = [y](const Local* from, const Local* to) {
            return from->plan() + (to->plan() - from->plan()) * ((y - from->y) / (double{to->y} - from->y));
        };
        VecXZ from = between(low, high);
        VecXZ to = y < middle->y ? between(low, middle) : between(middle, high);
        if (dot(left_of(to - from), front) < 0) std::swap(from, to);
        const auto [foot, top] =
            std::pair(static_cast<float>(y - course / 2), static_cast<float>(y + course / 2));
        add({Local::at(from, foot), Local::at(to, foot), top, top, facet.tag.is(Tag::in_shell)}, base);
    }
}

void BarrierFinder::add_footprint(const Volume& volume, double base) {
    if (volume.area != 0 || volume.points.size() < 3) return;
    const std::span<const VecXZ> points = volume.points;
    const auto above_base = [&](double y) { return static_cast<float>(std::clamp(y - base, -1e30, 1e30)); };
    const float low = above_base(volume.y_min);
    const float high = above_base(volume.y_max);
    VecXZ to = frame_.to_cells(points.back());
    for (const VecXZ point : points) {
        const VecXZ from = frame_.to_cells(point);
        add({Local::at(from, low), Local::at(std::exchange(to, from), low), high, high, true}, base);
    }
}

/// Offers `join` each barrier with those whose start has the hash of its end, and drops those that it takes.
template <class Takes, class Start, class End, class Join>
void BarrierFinder::join_all(Takes takes_part, Start start_of, End end_of, Join join) {
    const auto bits = static_cast<unsigned>(std::bit_width(found_.size())) + 1;
    const std::size_t heads = std::size_t{1} << bits;
    // Each bucket's first barrier, and then each barrier's next in its bucket.
    table_.assign(heads + found_.size(), none);
    for (std::uint32_t index = count_of(found_); index-- > 0;) {
        if (takes_part(found_[index]))
            table_[heads + index] = std::exchange(table_[start_of(found_[index]) >> (32 - bits)], index);
    }
    for (Barrier& barrier : found_) {
        constexpr int most_tries = 8;  // A heap of faces that share a corner must not take quadratic time.
        std::uint32_t other = takes_part(barrier) ? table_[end_of(barrier) >> (32 - bits)] : none;
        for (int tries = 0; other != none && tries < most_tries; ++tries) {
            Barrier& next = found_[other];
            other = table_[heads + other];
            if (&next == &barrier || is_dropped(next) || next.solid != barrier.solid || !join(barrier, next))
                continue;
            next.to = next.from;
            other = table_[end_of(barrier) >> (32 - bits)];
            tries = 0;
        }
    }
}

void BarrierFinder::join_rows() {
    join_all([](const Barrier& one) { return one.is_level() && !is_dropped(one); },
             [](const Barrier& one) { return hash_of(one.from, one.low[0], one.high[0]); },
             [](const Barrier& one) { return hash_of(one.to, one.low[0], one.high[0]); },
             [](Barrier& first, const Barrier& second) { return join_in_row(first, second); });
}

void BarrierFinder::join_stacks() {
    join_all([](const Barrier& one) { return !is_dropped(one); },
             [](const Barrier& one) { return hash_of(one.from, one.low[0], one.to.x ^ one.to.z); },
             [](const Barrier& one) { return hash_of(one.from, one.high[0], one.to.x ^ one.to.z); },
             [](Barrier& lower, const Barrier& upper) { return join_in_stack(lower, upper); });
}

void BarrierFinder::list_clumps() {
    clumps_.clear();
    for (std::uint32_t index = 0; index < found_.size(); ++index) {
        const BarrierBounds bounds(found_[index]);
        if (clumps_.empty() || !clumps_.back().bounds.meets(bounds)) clumps_.push_back({.first = index});
        clumps_.back().bounds.include(bounds);
        clumps_.back().end = index + 1;
        // A ring that was cut open may come as two ends, which meet only at its last side.
        if (clumps_.size() < 2 || !clumps_.end()[-2].bounds.meets(bounds)) continue;
        const Clump last = clumps_.back();
        clumps_.pop_back();
        clumps_.back().bounds.include(last.bounds);
        clumps_.back().end = last.end;
    }
}

bool BarrierFinder::is_small(const Clump& clump) const {
    const BarrierBounds& bounds = clump.bounds;
    return std::max(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z) <= widest_post * girth_;
}

/// Whether a small clump faces outward round most of the space that it takes up.
bool BarrierFinder::is_post(const Clump& clump) const {
    const auto [min, max] = std::pair(clump.bounds.min, clump.bounds.max);
    const auto [least, most] = std::minmax({max.x - min.x, max.z - min.z});
    const Point middle{(min.x + max.x) / 2, (min.z + max.z) / 2};
    std::int64_t twice_area = 0;
    Point gap;
    for (const Barrier& side : std::span(found_).subspan(clump.first, clump.end - clump.first)) {
        const std::int64_t facing = turn(middle, side.from, side.to);
        if (facing > 2 * std::int64_t{most})
            return false;  // It is hollow, like a closet, beyond any rounding.
        twice_area -= facing;
        gap = {gap.x + side.to.x - side.from.x, gap.z + side.to.z - side.from.z};
    }
    const bool stout = 2 * least >= girth_ && 10 * twice_area >= std::int64_t{9} * least * most;
    if (gap == Point{}) return twice_area > 0 && (stout || most <= girth_);
    // One that goes on past what is kept here is left to the next tile, which has more of it.
    const Rect plan{min.vec() * (1.0 / barrier_steps_per_cell), max.vec() * (1.0 / barrier_steps_per_cell)};
    const Rect inner = kept_.grown(-1.0 / barrier_steps_per_cell);
    const bool is_cut = inner.nearest(plan.min) != plan.min || inner.nearest(plan.max) != plan.max;
    return is_cut && (stout || frame_.tile.under(plan).empty());
}

/// With ground all round a post, the nearest is on a point's own side of it. That spares a forest every
/// barrier.
void BarrierFinder::drop_lone_posts() {
    list_clumps();
    const std::size_t others = std::ranges::partition(clumps_, [&](const Clump& one) {
                                   return is_small(one) && is_post(one);
                               }).size();
    const std::span<Clump> posts = std::span(clumps_).first(clumps_.size() - others);
    if (posts.empty()) return;
    const auto west_of = [](const Clump& one) { return one.bounds.min.x; };
    std::ranges::sort(posts, {}, west_of);
    for (const Clump& clump : clumps_) {
        auto post = std::ranges::lower_bound(posts, west_of(clump) - (widest_post + 1) * girth_, {}, west_of);
        for (; post != posts.end() && west_of(*post) <= clump.bounds.max.x + girth_; ++post) {
            // One that has a neighbour is left with nothing to drop.
            if (&*post != &clump && clump.bounds.meets(post->bounds, girth_)) post->end = post->first;
        }
    }
    for (const Clump& post : posts) {
        for (std::uint32_t index = post.first; index < post.end; ++index)
            found_[index].to = found_[index].from;
    }
    std::erase_if(found_, [](const Barrier& one) { return is_dropped(one); });
}

void BarrierFinder::run(const Facets& facets, std::span<const Source> sources, Barriers& out) {
    const double base = facets.base();
    const MeshSettings& settings = frame_.layout.settings;
    const double girth = std::max(settings.walker.radius * frame_.cells_per_metre, 1.0);
    girth_ = ceil_to_int(girth * barrier_steps_per_cell);
    // A tile with no polygons is not kept, so the walls that bound this one's ground may have no other home.
    kept_ = Rect{frame_.tile.low.vec(), frame_.tile.high.vec() + VecXZ{1, 1}}.grown(
        std::min(frame_.margin, ceil_to_int(girth) + 1));
    found_.clear();
    found_.reserve(facets.panels().size());
    add_panels(facets.panels(), base);
    const double least_rise = least_wall_grade * settings.cell;
    for (const Facet& facet : facets.others()) {
        if (length_squared(facet.rise()) >= least_rise * least_rise) add_leaning(facet, base);
    }
    for (const Source& source : sources) {
        if (source.kind == Source::Kind::volume) add_footprint(ground_.volumes[source.index], base);
    }
    join_rows();
    join_stacks();
    // Trim, risers and the edges of shelves part nothing from anything.
    const double least_height = settings.walker.height / 8 / settings.cell_height;
    std::erase_if(found_, [&](const Barrier& one) {
        const BarrierBounds bounds(one);
        return is_dropped(one) || static_cast<double>(bounds.high) - bounds.low < least_height;
    });
    drop_lone_posts();
    out.reset(true);
    add_by_place(found_, table_, out);
}

}  // namespace wend::detail
