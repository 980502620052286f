#include "mesh/carve/cutter.hpp"

#include <utility>

#include "base/clip.hpp"
#include "mesh/geometry/hull.hpp"

namespace wend::detail {

namespace {

/// Cuts a convex polygon down to its part in a convex ring.
template <class Ring, class At>
void clip_to_ring(Vector<VecXZ>& polygon, const Ring& ring, At at, Vector<VecXZ>& spare) {
    VecXZ from = at(ring.back());
    for (const auto& corner : ring) {
        const VecXZ to = at(corner);
        const auto depth = [&](VecXZ point) { return turn(from, to, point); };
        if (std::ranges::any_of(polygon, [&](VecXZ point) { return depth(point) < 0; }))
            clip_polygon(polygon, depth, spare);
        from = to;
    }
}

}  // namespace

Cutter::Cutter(const TileShape& ground, const TileShape& baked, const Rect& window, const Layout& layout,
               Memory* memory)
    : ground_(&ground),
      baked_(&baked),
      window_(window),
      layout_(&layout),
      contact_(baked, layout, memory),
      bounds_(ground.polygons.size(), memory),
      blades_(memory),
      blade_corners_(memory),
      hits_(memory),
      involved_(memory),
      is_involved_(memory),
      sides_(memory),
      bent_(memory),
      steps_(memory),
      ring_(memory),
      clipped_(memory),
      spare_(memory),
      rounded_(memory),
      order_(memory),
      rounding_(memory),
      dissection_(memory),
      shape_(memory),
      pieces_(memory) {
    for (const Corner& corner : ground.corners) bounds_[corner.polygon].include(corner.at.vec());
}

/// Puts a ring on the lattice. Gives the blade's number, or `none` if nothing is left of it.
std::uint32_t Cutter::add_blade(std::span<const VecXZ> ring, Blade blade) {
    rounded_.clear();
    for (const VecXZ point : ring) {
        rounded_.push_back({round_to_int(point.x), round_to_int(point.z)});
        blade.bounds.include(rounded_.back().vec());
    }
    blade.corners.first = count_of(blade_corners_);
    append_hull(rounded_, blade_corners_);
    blade.corners.count = count_of(blade_corners_) - blade.corners.first;
    if (blade.corners.count < 3) return none;
    blades_.push_back(blade);
    return count_of(blades_) - 1;
}

Contact::Extent Cutter::contact_with(const Blade& blade, HeightRange floors, std::uint32_t polygon) {
    if (bounds_[polygon].within(blade.bounds).empty()) return Contact::Extent::nowhere;
    clipped_.clear();
    for (const Point point : corners_of(blade)) clipped_.push_back(point.vec());
    const Polygon& source = ground_->polygons[polygon];
    clip_to_ring(
        clipped_, ground_->corners_of(source), [](const Corner& one) { return one.at.vec(); }, spare_);
    if (clipped_.size() < 3) return Contact::Extent::nowhere;
    return contact_.find(clipped_, baked_->surfaces[source.surface], floors);
}

/// For the ring in hand, over the ground at some heights.
void Cutter::add_hits(const Blade& kind, HeightRange floors) {
    const std::uint32_t whole = add_blade(ring_, kind);
    if (whole == none) return;
    bool used = false;
    for (std::uint32_t polygon = 0; polygon < bounds_.size(); ++polygon) {
        if (kind.lowness != 0 && baked_->surfaces[ground_->polygons[polygon].surface].lowness >= kind.lowness)
            continue;
        const Contact::Extent extent = contact_with(blades_[whole], floors, polygon);
        if (extent == Contact::Extent::everywhere) hits_.emplace_back(polygon, whole);
        used = used || extent == Contact::Extent::everywhere;
        if (extent != Contact::Extent::in_parts) continue;
        for (const Vector<VecXZ>& part : contact_.parts()) {
            clipped_ = ring_;
            clip_to_ring(clipped_, part, std::identity{}, spare_);
            if (const std::uint32_t blade = add_blade(clipped_, kind); blade != none)
                hits_.emplace_back(polygon, blade);
        }
    }
    if (!used) blades_[whole].corners.count = 0;
}

void Cutter::add(PlacedStamp placed) {
    constexpr double overhang = 8;
    const Stamp& stamp = *placed.stamp;
    const VecXZ origin = Point{baked_->coord.x, baked_->coord.z}.vec() * layout_->tile_quanta;
    ring_.clear();
    for (const VecXZ point : stamp.ring) ring_.push_back(point - origin);
    clip_polygon(ring_, window_.grown(overhang), spare_);
    add_hits({.role = stamp.area == 0 ? Dissection::Role::solid : Dissection::Role::paint,
              .area = stamp.area,
              .serial = placed.serial},
             stamp.floors);
    if (stamp.area != 0) return;
    auto lowness = static_cast<std::uint8_t>(layout_->more_heights().size());
    for (const double height : layout_->more_heights()) {
        add_hits({.role = Dissection::Role::ceiling, .lowness = lowness--},
                 {stamp.lowest_floor_for(height, *layout_), stamp.floors.low});
    }
}

void Cutter::crop() {
    lost_ = Corner::seam;
    const auto [low, high] = window_;
    add_blade(std::array{low, VecXZ{low.x, high.z}, high, VecXZ{high.x, low.z}},
              {.role = Dissection::Role::window});
    for (std::uint32_t polygon = 0; polygon < bounds_.size(); ++polygon) {
        const auto [min, max] = bounds_[polygon];
        if (window_.nearest(min) != min || window_.nearest(max) != max) hits_.emplace_back(polygon, 0);
    }
}

void Cutter::heat_crossings(const Blade& blade, Point a, Point b) {
    Rect segment{a.vec(), a.vec()};
    segment.include(b.vec());
    if (segment.within(blade.bounds).empty()) return;
    Point from = corners_of(blade).back();
    bool left = turn(a, b, from) > 0;
    for (const Point to : corners_of(blade)) {
        const bool was_left = std::exchange(left, turn(a, b, to) > 0);
        if (was_left != left) rounding_.heat_crossing(from, to, a, b);
        from = to;
    }
}

void Cutter::heat_blades() {
    for (std::uint32_t blade = 0; blade < blades_.size(); ++blade) {
        if (blades_[blade].corners.count != 0) order_.push_back(blade);
    }
    std::ranges::sort(order_, {}, [&](std::uint32_t blade) { return blades_[blade].bounds.min.x; });
    for (auto one = order_.begin(); one != order_.end(); ++one) {
        const Blade& blade = blades_[*one];
        const std::span<const Point> ring = corners_of(blade);
        for (const Point point : ring) rounding_.heat(point);
        for (auto other = one + 1;
             other != order_.end() && blades_[*other].bounds.min.x <= blade.bounds.max.x; ++other) {
            if (blades_[*other].bounds.within(blade.bounds).empty()) continue;
            Point from = ring.back();
            for (const Point to : ring) heat_crossings(blades_[*other], std::exchange(from, to), to);
        }
    }
    for (const auto& [polygon, blade] : hits_) {
        const std::span<const Corner> corners = ground_->corners_of(ground_->polygons[polygon]);
        Point from = corners.back().at;
        for (const Corner& corner : corners)
            heat_crossings(blades_[blade], std::exchange(from, corner.at), corner.at);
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
            for (const Corner& corner : ground_->corners_of(ground_->polygons[involved_[heated]]))
                rounding_.heat(corner.at);
        }
        rounding_.settle();
        bent_.clear();
        steps_.clear();
        for (std::size_t i = 0; i < heated; ++i) {
            const Polygon& polygon = ground_->polygons[involved_[i]];
            for (std::uint32_t side = polygon.first_corner;
                 side < polygon.first_corner + polygon.corner_count; ++side) {
                const Corner& corner = ground_->corners[side];
                rounding_.bend(corner.at, ground_->corners[ground_->next(side)].at, bent_);
                sides_[side] = {count_of(steps_), count_of(bent_) - count_of(steps_)};
                steps_.resize(bent_.size(), {side});
                if (sides_[side].count > 1 && corner.twin < Corner::seam)
                    involve(ground_->corners[corner.twin].polygon);
            }
        }
    }
    for (const std::uint32_t number : order_) {
        Blade& blade = blades_[number];
        blade.bent.first = count_of(bent_);
        Point from = corners_of(blade).back();
        for (const Point to : corners_of(blade)) rounding_.bend(std::exchange(from, to), to, bent_);
        blade.bent.count = count_of(bent_) - blade.bent.first;
    }
}

void Cutter::copy_polygon(std::uint32_t polygon) {
    const Polygon& source = ground_->polygons[polygon];
    const std::uint32_t number = count_of(shape_.polygons);
    shape_.polygons.push_back({count_of(shape_.corners), source.corner_count, source.surface});
    pieces_.push_back({polygon, 0});
    for (std::uint32_t side = source.first_corner; side < source.first_corner + source.corner_count; ++side) {
        sides_[side] = {count_of(shape_.corners), 0};
        shape_.corners.push_back({.at = ground_->corners[side].at, .polygon = number});
    }
}

/// A painted surface shares its heights with the one under it.
std::uint32_t Cutter::painted_surface(const Surface& painted) {
    const auto found = std::ranges::find_if(
        shape_.surfaces, [&](const Surface& one) { return are_painted_alike(one, painted); });
    const auto number =
        count_of(baked_->surfaces) + static_cast<std::uint32_t>(found - shape_.surfaces.begin());
    if (found == shape_.surfaces.end()) shape_.surfaces.push_back(painted);
    return number;
}

void Cutter::divide_polygon(std::uint32_t polygon,
                            std::span<const std::pair<std::uint32_t, std::uint32_t>> hits) {
    const Polygon& source = ground_->polygons[polygon];
    const std::uint32_t first = sides_[source.first_corner].first;
    const Run last = sides_[source.first_corner + source.corner_count - 1];
    dissection_.begin(std::span(bent_).subspan(first, last.first + last.count - first));
    for (const auto& hit : hits) {
        const Blade& blade = blades_[hit.second];
        dissection_.add(std::span(bent_).subspan(blade.bent.first, blade.bent.count), blade.role,
                        blade.lowness);
    }
    Piece piece{polygon, 0};
    dissection_.divide(shape_, lost_, [&](std::uint32_t owner) {
        pieces_.resize(shape_.polygons.size(), piece);
        if (owner == Dissection::bare) return source.surface;
        Surface painted = baked_->surfaces[source.surface];
        painted.lowness = std::max(painted.lowness, static_cast<std::uint8_t>(owner % Dissection::lownesses));
        if (const std::uint32_t ring = owner / Dissection::lownesses; ring != 0) {
            const Blade& blade = blades_[hits[ring - 1].second];
            piece.painter = blade.serial;
            painted.area = blade.area;
            painted.flags = 0;
        }
        return painted_surface(painted);
    });
    pieces_.resize(shape_.polygons.size(), piece);
    for (std::uint32_t step = first; const Dissection::Rim rim : dissection_.rims())
        steps_[step++].rim = {rim.corner, rim.through == none ? none : first + rim.through};
}

/// What lies beyond one of a baked side's steps, counted from the side's start.
std::uint32_t Cutter::twin_across(std::uint32_t side, std::uint32_t step) const {
    while (true) {
        const std::uint32_t twin = ground_->corners[side].twin;
        if (twin >= Corner::seam) return twin;
        const Run across = sides_[twin];
        if (across.count == 0) return across.first;
        const Dissection::Rim rim = steps_[across.first + across.count - 1 - step].rim;
        if (rim.through == none) return rim.corner == none ? lost_ : rim.corner;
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

bool Cutter::cut() {
    if (hits_.empty()) return false;
    std::ranges::sort(hits_);

    is_involved_.assign(ground_->polygons.size(), false);
    sides_.resize(ground_->corners.size());
    for (const auto& hit : hits_) involve(hit.first);
    heat_blades();
    bend_polygons();

    shape_.corners.reserve(ground_->corners.size() + 4 * bent_.size());
    shape_.polygons.reserve(ground_->polygons.size());
    for (std::uint32_t polygon = 0; polygon < ground_->polygons.size(); ++polygon) {
        if (is_involved_[polygon]) {
            const auto hits =
                std::ranges::equal_range(hits_, polygon, {}, &std::pair<std::uint32_t, std::uint32_t>::first);
            divide_polygon(polygon, {hits.begin(), hits.end()});
        } else {
            copy_polygon(polygon);
        }
    }
    join_polygons();
    return true;
}

void renumber(TileShape& shape, Vector<Piece>& pieces) {
    const std::uint32_t count = count_of(pieces);
    Vector<std::uint32_t> order(count, none, pieces.get_allocator());
    const auto keeps_number = [&](std::uint32_t i) {
        return pieces[i].source < count && order[pieces[i].source] == i;
    };
    for (std::uint32_t i = count; i-- > 0;) {
        if (pieces[i].source < count) order[pieces[i].source] = i;
    }
    auto free = order.begin();
    for (std::uint32_t i = 0; i < count; ++i) {
        if (!keeps_number(i)) *(free = std::find(free, order.end(), none)) = i;
    }
    const Vector<Polygon> old_polygons(shape.polygons, pieces.get_allocator());
    const Vector<Piece> old_pieces(pieces, pieces.get_allocator());
    for (std::uint32_t number = 0; number < count; ++number) {
        const Polygon& polygon = shape.polygons[number] = old_polygons[order[number]];
        pieces[number] = old_pieces[order[number]];
        for (Corner& corner : std::span(shape.corners).subspan(polygon.first_corner, polygon.corner_count))
            corner.polygon = number;
    }
}

}  // namespace wend::detail
