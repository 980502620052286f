#include "bake/jumps/ledges.hpp"

#include "mesh/tile/heights.hpp"

namespace wend::detail {
namespace {

/// No link is made where a walk along the axes is at most this many times as long.
constexpr double short_walk = 3;

double spacing_for(const Frame& frame) {
    const Walker& walker = frame.layout.settings.walker;
    return std::max(std::max(1.5 * walker.height, 6 * walker.radius) * frame.cells_per_metre, 4.0);
}

/// Each tile has an equal share of the ids, hundreds for each of its cells. The last id is in none.
std::optional<std::uint64_t> generated_id(MeshTilePos tile, std::size_t count, const Layout& layout) {
    const std::uint64_t side = 2 * static_cast<std::uint64_t>(layout.max_tile) + 1;
    const std::uint64_t share = (Link::first_generated_id - 1) / (side * side);
    if (count >= share) return std::nullopt;
    return Link::first_generated_id +
           (side * (tile.x + layout.max_tile) + (tile.z + layout.max_tile)) * share + count;
}

/// Metres by which the mesh may lie from a pixel that it was traced from.
double generated_reach(const Layout& layout) {
    const MeshSettings& settings = layout.settings;
    return std::min(std::max(1.5 * settings.cell,
                             settings.height_error + settings.cell_height + settings.cell * layout.steepest),
                    Link::max_reach);
}

}  // namespace

Ledges::Ledges(const GroundData& ground, const Frame& frame, const Facets& facets, FacetFinder& finder,
               const Raster& raster, const Floors& floors, Memory* memory)
    : frame_(frame),
      facets_(facets),
      footing_(frame, finder, raster, floors, memory),
      leaps_(ground, frame, facets, footing_, memory),
      spacing_(spacing_for(frame)),
      bucket_side_(floor_to_int(frame.stride / spacing_) + 3),
      buckets_(memory),
      made_(memory) {}

/// Never in the outermost ring of buckets.
Point Ledges::bucket_of(VecXZ at) const {
    return cell_under((at - frame_.columns.low.vec()) * (1 / spacing_)) + Point{1, 1};
}

Vec3 Ledges::position(const Stance& stance) const {
    const VecXZ at = frame_.corner + stance.at * frame_.layout.settings.cell;
    // The last bit of a floor's height may differ between a tile's own bake and the whole level's.
    constexpr double steps_a_metre = 1024;
    return {at.x, facets_.base() + std::round(footing_.mesh_height(stance) * steps_a_metre) / steps_a_metre,
            at.z};
}

void Ledges::remember(Made made) {
    const Point bucket = bucket_of(made.from.at);
    made.next = std::exchange(buckets_[bucket.z * bucket_side_ + bucket.x], count_of(made_));
    made_.push_back(made);
}

bool Ledges::is_beside(const Stance& one, const Stance& other) {
    return length(one.at - other.at) < 0.99 * spacing_ && footing_.joins_straight(one, other) &&
           !leaps_.is_walled_off(one, other);
}

Ledges::Service Ledges::service_of(const Leap& leap) {
    const Point middle = bucket_of(leap.run_up.start.at);
    Service service;
    for (std::int32_t i = 0; i < 9; ++i) {
        const Point bucket = middle + Point{i % 3 - 1, i / 3 - 1};
        for (std::uint32_t index = buckets_[bucket.z * bucket_side_ + bucket.x]; index != none;
             index = made_[index].next) {
            Made& made = made_[index];
            if (made.jump != leap.jump || !is_beside(made.from, leap.run_up.start) ||
                !is_beside(made.to, leap.end))
                continue;
            if (service.is_served || !made.is_cramped) return {true};
            service = {true, &made};
        }
    }
    return service;
}

/// With no id. Nothing if the leap cannot be made, or is not needed.
std::optional<Link> Ledges::link_for(const Leap& leap) {
    if (!leaps_.is_clear(leap, sources_)) return std::nullopt;
    const Layout& layout = frame_.layout;
    const Stance& start = leap.run_up.start;
    const Vec3 from = position(start);
    const Vec3 to = position(leap.end);
    if (!footing_.has_room(start) || !footing_.has_room(leap.end) ||
        footing_.joins_within(start, leap.end, short_walk * length(to - from) * frame_.cells_per_metre))
        return std::nullopt;
    const double height = leaps_.tallest_through(leap);
    return Link{.from = from,
                .to = to,
                .two_way = leap.two_way,
                .area = layout.settings.link_area,
                .reach = generated_reach(layout),
                .max_radius = leaps_.widest_through(leap, height, sources_),
                .max_height = height < layout.tallest() ? height : infinity};
}

void Ledges::add(const Leap& leap, TileShape& shape) {
    const std::optional<std::uint64_t> id = generated_id(shape.coord, shape.links.size(), frame_.layout);
    const std::optional<Link> link = id ? link_for(leap) : std::nullopt;
    if (!id || !link) return;
    const double room = leaps_.room_beside(leap, spacing_, sources_);
    remember({leap.run_up.start, leap.end, leap.jump, room < spacing_ / 2, count_of(shape.links), leap.run_up,
              room});
    if (leap.two_way) remember({leap.end, leap.run_up.start, true});
    shape.links.emplace_back(*link).id = *id;
}

/// The first place that is found in a window or a gap is at its side, and wider bodies need its middle. True
/// if a place near this one may be better still.
bool Ledges::widen(Made& made, const Leap& leap, TileShape& shape) {
    constexpr double least_gain = 0.0437;  // Cells.
    Link& link = shape.links[made.link];
    const double room = leaps_.room_beside(leap, spacing_, sources_);
    if (room > made.room + least_gain && leap.two_way == link.two_way) {
        if (std::optional<Link> wider = link_for(leap)) {
            wider->id = link.id;
            link = *wider;
            made.run_up = leap.run_up;
            made.room = room;
        }
    }
    return room < spacing_ && room > made.room - 0.5;
}

/// A leap is square to the mesh's edge, which may not be square to the opening.
void Ledges::aim(Made& made, TileShape& shape) {
    const auto try_from = [&](const Stance& start, VecXZ heading) {
        const std::optional<RunUp> run_up = leaps_.run_up(start, heading);
        if (!run_up) return;
        const std::optional<Leap> leap = made.jump ? leaps_.jump(*run_up) : leaps_.drop(*run_up);
        if (leap && is_beside(made.from, start) && is_beside(made.to, leap->end)) widen(made, *leap, shape);
    };
    const RunUp first = made.run_up;
    for (const double aside : {-0.08, 0.08, -0.16, 0.16, -0.28, 0.28})
        try_from(first.start, unit(first.heading + left_of(first.heading) * aside));
    if (made.run_up.heading == first.heading) return;
    // Its best place along the opening may then be another.
    const RunUp turned = made.run_up;
    for (const double cells : {-0.25, 0.25, -0.5, 0.5}) {
        const VecXZ at = turned.start.at + left_of(turned.heading) * cells - turned.heading * Footing::pace;
        if (!frame_.tile.holds(cell_under(at))) continue;
        const Stance start =
            footing_.highest(at, {turned.start.y - frame_.climb, turned.start.y + frame_.climb});
        if (start && footing_.can_stand(start)) try_from(start, turned.heading);
    }
}

bool Ledges::offer(const std::optional<Leap>& leap, bool may_add, TileShape& shape) {
    // Both tiles see a level jump over their seam, and the earlier one makes it.
    if (!leap || (leap->two_way && cell_under(leap->end.at * (1.0 / frame_.layout.tile_cells)) < Point{}))
        return false;
    const Service service = service_of(*leap);
    if (!service.is_served && may_add) add(*leap, shape);
    return service.by_cramped != nullptr && widen(*service.by_cramped, *leap, shape);
}

void Ledges::try_side(std::uint32_t corner, bool thorough, TileShape& shape) {
    // Just inside the polygon, and off the lines that modelled edges are likely to follow.
    constexpr double inset = 1.0 / 64;
    constexpr VecXZ aside{1.37e-4, 2.91e-4};
    const VecXZ from = shape.corners[corner].at.vec() * (1.0 / quanta_per_cell);
    const VecXZ to = shape.corners[shape.next(corner)].at.vec() * (1.0 / quanta_per_cell);
    const VecXZ heading = left_of(unit(from - to));
    const double size = length(to - from);
    // The first pass leaves out the short sides that round a corner.
    const int count =
        thorough ? ceil_to_int(size) : floor_to_int(std::max(size / spacing_, size < 3 ? 0 : 1.0));
    const Surface& surface = shape.surfaces[shape.polygons[shape.corners[corner].polygon].surface];
    const auto try_at = [&](double place, bool may_add) {
        const VecXZ at = lerp(from, to, place / count) - heading * inset + aside;
        const auto y = static_cast<float>(
            surface_height(shape, surface, at * quanta_per_cell, frame_.layout) - facets_.base());
        const Stance start = footing_.highest(at, {y - frame_.height / 2, y + frame_.height / 2});
        const std::optional<RunUp> run_up = start ? leaps_.run_up(start, heading) : std::nullopt;
        if (!run_up) return false;
        const bool drop_widens = offer(leaps_.drop(*run_up), may_add, shape);
        return offer(leaps_.jump(*run_up), may_add, shape) || drop_widens;
    };
    for (int i = 0; i < count; ++i) {
        if (!try_at(i + 0.5, true) || !thorough) continue;
        for (const double part : {1.0 / 6, 5.0 / 6}) try_at(i + part, false);
    }
}

void Ledges::run(std::span<const Source> sources, TileShape& shape) {
    sources_ = sources;
    leaps_.forget();
    made_.clear();
    buckets_.assign(std::size_t{1} * bucket_side_ * bucket_side_, none);
    // Evenly spaced places come first. Then every cell is tried, to find such things as a gap in a railing.
    for (const bool thorough : {false, true}) {
        for (std::uint32_t corner = 0; corner < shape.corners.size(); ++corner) {
            if (shape.corners[corner].twin == Corner::wall) try_side(corner, thorough, shape);
        }
    }
    for (Made& made : made_) {
        if (made.link != none && made.room < spacing_) aim(made, shape);
    }
}

}  // namespace wend::detail
