#include "mesh/carve/cutter.hpp"

#include <numeric>

#include "base/clip.hpp"
#include "mesh/geometry/hull.hpp"

namespace wend::detail {

Cutter::Cutter(const TileShape& baked, const Layout& layout, Memory* memory)
    : baked_(&baked),
      layout_(&layout),
      bounds_(baked.polygons.size(), memory),
      blades_(memory),
      blade_corners_(memory),
      hits_(memory),
      involved_(memory),
      is_involved_(memory),
      sides_(memory),
      bent_(memory),
      steps_(memory),
      clipped_(memory),
      spare_(memory),
      rounded_(memory),
      order_(memory),
      rounding_(memory),
      dissection_(memory),
      shape_(memory),
      pieces_(memory),
      old_polygons_(memory),
      old_pieces_(memory) {
    for (const Corner& corner : baked.corners) bounds_[corner.polygon].include(corner.at.vec());
}

void Cutter::add(std::span<const VecXZ> ring, HeightRange floors, std::uint8_t area, std::uint64_t serial) {
    constexpr double overhang = 8;
    const double size = layout_->tile_quanta;
    const VecXZ origin = Point{baked_->coord.x, baked_->coord.z}.vec() * size;
    clipped_.clear();
    for (const VecXZ point : ring) clipped_.push_back(point - origin);
    clip_polygon(clipped_, Rect{{}, {size, size}}.grown(overhang), spare_);
    rounded_.clear();
    Blade blade{.corners = {count_of(blade_corners_)}, .area = area, .serial = serial};
    for (const VecXZ point : clipped_) {
        rounded_.push_back({round_to_int(point.x), round_to_int(point.z)});
        blade.bounds.include(rounded_.back().vec());
    }
    append_hull(rounded_, blade_corners_);
    blade.corners.count = count_of(blade_corners_) - blade.corners.first;
    if (blade.corners.count < 3) return;
    const std::size_t hits = hits_.size();
    for (std::uint32_t polygon = 0; polygon < bounds_.size(); ++polygon) {
        if (!bounds_[polygon].within(blade.bounds).empty() && touches(corners_of(blade), floors, polygon))
            hits_.emplace_back(polygon, count_of(blades_));
    }
    if (hits_.size() > hits) blades_.push_back(blade);
}

/// Whether a ring covers some of a polygon, at a height that it affects.
bool Cutter::touches(std::span<const Point> ring, HeightRange floors, std::uint32_t polygon) {
    clipped_.clear();
    for (const Point point : ring) clipped_.push_back(point.vec());
    const std::span<const Corner> corners = baked_->corners_of(baked_->polygons[polygon]);
    VecXZ from = corners.back().at.vec();
    for (const Corner& corner : corners) {
        clip_polygon(clipped_, [&](VecXZ point) { return turn(from, corner.at.vec(), point); }, spare_);
        from = corner.at.vec();
    }
    if (clipped_.size() < 3) return false;
    const VecXZ middle =
        std::accumulate(clipped_.begin(), clipped_.end(), VecXZ{}) * (1.0 / count_of(clipped_));
    const Surface& surface = baked_->surfaces[baked_->polygons[polygon].surface];
    bool below = false;
    bool above = false;
    // A hair inside each corner, since a cell that only touches the polygon may be on another level.
    for (const double outward : {0.0, 0.999, 0.5}) {
        for (const VecXZ point : std::span(clipped_).first(outward == 0 ? 1 : clipped_.size())) {
            const double height = surface_height(*baked_, surface, lerp(middle, point, outward), *layout_);
            below = below || height <= floors.high;
            above = above || height >= floors.low;
            if (below && above) return true;
        }
    }
    return false;
}

void Cutter::heat_crossings(std::span<const Point> ring, Point a, Point b) {
    Point from = ring.back();
    for (const Point to : ring) rounding_.heat_crossing(std::exchange(from, to), to, a, b);
}

void Cutter::heat_blades() {
    order_.resize(blades_.size());
    std::iota(order_.begin(), order_.end(), 0U);
    std::ranges::sort(order_, {}, [&](std::uint32_t blade) { return blades_[blade].bounds.min.x; });
    for (auto one = order_.begin(); one != order_.end(); ++one) {
        const Blade& blade = blades_[*one];
        const std::span<const Point> ring = corners_of(blade);
        for (const Point point : ring) rounding_.heat(point);
        for (auto other = one + 1;
             other != order_.end() && blades_[*other].bounds.min.x <= blade.bounds.max.x; ++other) {
            if (blades_[*other].bounds.within(blade.bounds).empty()) continue;
            Point from = ring.back();
            for (const Point to : ring)
                heat_crossings(corners_of(blades_[*other]), std::exchange(from, to), to);
        }
    }
    for (const auto& [polygon, blade] : hits_) {
        const std::span<const Corner> corners = baked_->corners_of(baked_->polygons[polygon]);
        Point from = corners.back().at;
        for (const Corner& corner : corners)
            heat_crossings(corners_of(blades_[blade]), std::exchange(from, corner.at), corner.at);
    }
}

void Cutter::involve(std::uint32_t polygon) {
    if (is_involved_[polygon]) return;
    is_involved_[polygon] = true;
    involved_.push_back(polygon);
}

/// A side that bends involves the polygon beyond it, whose corners may bend more sides.
void Cutter::bend_polygons() {
    for (std::size_t heated = 0; heated < involved_.size();) {
        for (; heated < involved_.size(); ++heated) {
            for (const Corner& corner : baked_->corners_of(baked_->polygons[involved_[heated]]))
                rounding_.heat(corner.at);
        }
        rounding_.settle();
        bent_.clear();
        steps_.clear();
        for (std::size_t i = 0; i < heated; ++i) {
            const Polygon& polygon = baked_->polygons[involved_[i]];
            for (std::uint32_t side = polygon.first_corner;
                 side < polygon.first_corner + polygon.corner_count; ++side) {
                const Corner& corner = baked_->corners[side];
                rounding_.bend(corner.at, baked_->corners[baked_->next(side)].at, bent_);
                sides_[side] = {count_of(steps_), count_of(bent_) - count_of(steps_)};
                steps_.resize(bent_.size(), {side});
                if (sides_[side].count > 1 && corner.twin < Corner::seam)
                    involve(baked_->corners[corner.twin].polygon);
            }
        }
    }
    for (Blade& blade : blades_) {
        blade.bent.first = count_of(bent_);
        Point from = corners_of(blade).back();
        for (const Point to : corners_of(blade)) rounding_.bend(std::exchange(from, to), to, bent_);
        blade.bent.count = count_of(bent_) - blade.bent.first;
    }
}

void Cutter::copy_polygon(std::uint32_t polygon) {
    const Polygon& source = baked_->polygons[polygon];
    const std::uint32_t number = count_of(shape_.polygons);
    shape_.polygons.push_back({count_of(shape_.corners), source.corner_count, source.surface});
    pieces_.push_back({polygon, 0});
    for (std::uint32_t side = source.first_corner; side < source.first_corner + source.corner_count; ++side) {
        sides_[side] = {count_of(shape_.corners), 0};
        shape_.corners.push_back({.at = baked_->corners[side].at, .polygon = number});
    }
}

/// A painted surface shares its heights with the one under it.
std::uint32_t Cutter::painted_surface(std::uint32_t surface, std::uint8_t area) {
    Surface painted = baked_->surfaces[surface];
    painted.area = area;
    painted.flags = 0;
    const auto found = std::ranges::find_if(shape_.surfaces, [&](const Surface& one) {
        return one.first_patch == painted.first_patch && one.area == area && one.flags == 0;
    });
    const auto number = static_cast<std::uint32_t>(found - shape_.surfaces.begin());
    if (found == shape_.surfaces.end()) shape_.surfaces.push_back(painted);
    return number;
}

void Cutter::divide_polygon(std::uint32_t polygon,
                            std::span<const std::pair<std::uint32_t, std::uint32_t>> hits) {
    const Polygon& source = baked_->polygons[polygon];
    const std::uint32_t first = sides_[source.first_corner].first;
    const Run last = sides_[source.first_corner + source.corner_count - 1];
    dissection_.begin(std::span(bent_).subspan(first, last.first + last.count - first));
    for (const auto& hit : hits) {
        const Blade& blade = blades_[hit.second];
        dissection_.add(std::span(bent_).subspan(blade.bent.first, blade.bent.count), blade.area == 0);
    }
    Piece piece{polygon, 0};
    dissection_.divide(shape_, [&](std::uint32_t owner) {
        pieces_.resize(shape_.polygons.size(), piece);
        if (owner == Dissection::bare) return source.surface;
        const Blade& blade = blades_[hits[owner - 1].second];
        piece.painter = blade.serial;
        return painted_surface(source.surface, blade.area);
    });
    pieces_.resize(shape_.polygons.size(), piece);
    for (std::uint32_t step = first; const Dissection::Rim rim : dissection_.rims())
        steps_[step++].rim = {rim.corner, rim.through == none ? none : first + rim.through};
}

/// What lies beyond one of a baked side's steps, counted from the side's start.
std::uint32_t Cutter::twin_across(std::uint32_t side, std::uint32_t step) const {
    while (true) {
        const std::uint32_t twin = baked_->corners[side].twin;
        if (twin >= Corner::seam) return twin;
        const Run across = sides_[twin];
        if (across.count == 0) return across.first;
        const Dissection::Rim rim = steps_[across.first + across.count - 1 - step].rim;
        if (rim.through == none) return rim.corner;
        side = steps_[rim.through].side;
        step = rim.through - sides_[side].first;
    }
}

void Cutter::join_polygons() {
    for (std::uint32_t side = 0; side < sides_.size(); ++side) {
        const Run run = sides_[side];
        if (run.count == 0) shape_.corners[run.first].twin = twin_across(side, 0);
        for (std::uint32_t step = 0; step < run.count; ++step) {
            const std::uint32_t corner = steps_[run.first + step].rim.corner;
            if (corner != none) shape_.corners[corner].twin = twin_across(side, step);
        }
    }
}

/// Gives each baked polygon's number to its first piece, and what numbers are left to the rest.
void Cutter::renumber() {
    const std::uint32_t count = count_of(pieces_);
    const auto keeps_number = [&](std::uint32_t i) {
        return pieces_[i].source < count && (i == 0 || pieces_[i - 1].source != pieces_[i].source);
    };
    order_.assign(count, none);
    for (std::uint32_t i = 0; i < count; ++i) {
        if (keeps_number(i)) order_[pieces_[i].source] = i;
    }
    auto free = order_.begin();
    for (std::uint32_t i = 0; i < count; ++i) {
        if (!keeps_number(i)) *(free = std::find(free, order_.end(), none)) = i;
    }
    old_polygons_ = shape_.polygons;
    old_pieces_ = pieces_;
    for (std::uint32_t number = 0; number < count; ++number) {
        const Polygon& polygon = shape_.polygons[number] = old_polygons_[order_[number]];
        pieces_[number] = old_pieces_[order_[number]];
        for (Corner& corner : std::span(shape_.corners).subspan(polygon.first_corner, polygon.corner_count))
            corner.polygon = number;
    }
}

bool Cutter::cut() {
    if (hits_.empty()) return false;
    std::ranges::sort(hits_);

    is_involved_.assign(baked_->polygons.size(), false);
    sides_.resize(baked_->corners.size());
    for (const auto& hit : hits_) involve(hit.first);
    heat_blades();
    bend_polygons();

    shape_.corners.reserve(baked_->corners.size() + 4 * bent_.size());
    shape_.clear();
    shape_.coord = baked_->coord;
    shape_.surfaces = baked_->surfaces;
    shape_.patches = baked_->patches;
    shape_.heights = baked_->heights;
    shape_.reliefs = baked_->reliefs;
    shape_.facets = baked_->facets;
    shape_.links = baked_->links;
    shape_.polygons.reserve(baked_->polygons.size());
    for (std::uint32_t polygon = 0; polygon < baked_->polygons.size(); ++polygon) {
        if (is_involved_[polygon]) {
            const auto hits =
                std::ranges::equal_range(hits_, polygon, {}, &std::pair<std::uint32_t, std::uint32_t>::first);
            divide_polygon(polygon, {hits.begin(), hits.end()});
        } else {
            copy_polygon(polygon);
        }
    }
    join_polygons();
    renumber();
    return true;
}

}  // namespace wend::detail
