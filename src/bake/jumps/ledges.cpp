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

void Ledges::remember(const Stance& from, const Stance& to, bool jump) {
    const Point bucket = bucket_of(from.at);
    std::uint32_t& first = buckets_[bucket.z * bucket_side_ + bucket.x];
    made_.push_back({from, to, jump, std::exchange(first, count_of(made_))});
}

bool Ledges::is_beside(const Stance& one, const Stance& other) {
    return length(one.at - other.at) < 0.99 * spacing_ && footing_.joins_straight(one, other) &&
           !leaps_.is_walled_off(one, other);
}

bool Ledges::is_served(const Leap& leap) {
    const Point middle = bucket_of(leap.run_up.start.at);
    for (std::int32_t i = 0; i < 9; ++i) {
        const Point bucket = middle + Point{i % 3 - 1, i / 3 - 1};
        for (std::uint32_t index = buckets_[bucket.z * bucket_side_ + bucket.x]; index != none;
             index = made_[index].next) {
            const Made& made = made_[index];
            if (made.jump == leap.jump && is_beside(made.from, leap.run_up.start) &&
                is_beside(made.to, leap.end))
                return true;
        }
    }
    return false;
}

void Ledges::offer(const std::optional<Leap>& leap, TileShape& shape) {
    if (!leap) return;
    const Layout& layout = frame_.layout;
    const Stance& start = leap->run_up.start;
    // Both tiles see a level jump over their seam, and the earlier one makes it.
    const bool theirs = leap->two_way && cell_under(leap->end.at * (1.0 / layout.tile_cells)) < Point{};
    if (theirs || is_served(*leap) || !leaps_.is_clear(*leap, sources_)) return;
    const Vec3 from = position(start);
    const Vec3 to = position(leap->end);
    const std::optional<std::uint64_t> id = generated_id(shape.coord, shape.links.size(), layout);
    if (!id || !footing_.has_room(start) || !footing_.has_room(leap->end) ||
        footing_.joins_within(start, leap->end, short_walk * length(to - from) * frame_.cells_per_metre))
        return;
    const double height = leaps_.tallest_through(*leap);
    shape.links.push_back({.from = from,
                           .to = to,
                           .id = *id,
                           .two_way = leap->two_way,
                           .area = layout.settings.link_area,
                           .reach = generated_reach(layout),
                           .max_radius = leaps_.widest_through(*leap, height, sources_),
                           .max_height = height < layout.tallest() ? height : infinity});
    remember(start, leap->end, leap->jump);
    if (leap->two_way) remember(leap->end, start, true);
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
    for (int i = 0; i < count; ++i) {
        const VecXZ at = lerp(from, to, (i + 0.5) / count) - heading * inset + aside;
        const auto y = static_cast<float>(
            surface_height(shape, surface, at * quanta_per_cell, frame_.layout) - facets_.base());
        const Stance start = footing_.highest(at, {y - frame_.height / 2, y + frame_.height / 2});
        if (!start) continue;
        if (const std::optional<RunUp> run_up = leaps_.run_up(start, heading)) {
            offer(leaps_.drop(*run_up), shape);
            offer(leaps_.jump(*run_up), shape);
        }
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
}

}  // namespace wend::detail
