#include "mesh/world/former_ground.hpp"

namespace wend::detail {
namespace {

constexpr std::size_t most_polygons = 256;

/// Shortens a segment to its part in a polygon. False when there is none.
bool clip_to(Place place, VecXZ& a, VecXZ& b) {
    for (const Edge& edge : place.edges()) {
        const double first = cross(edge.end() - edge.start(), a - edge.start());
        const double second = cross(edge.end() - edge.start(), b - edge.start());
        if (first < 0 && second < 0) return false;
        if (first < 0 || second < 0) (first < 0 ? a : b) = lerp(a, b, first / (first - second));
    }
    return true;
}

/// The side of its tile that an edge on a seam lies on.
int side_of(const Tile& tile, const Edge& edge) {
    if (edge.from.x == (&edge + 1)->from.x) return edge.from.x == tile.origin.x ? 0 : 1;
    return edge.from.z == tile.origin.z ? 2 : 3;
}

MeshTilePos coord_of(const TileChange* change) { return change->coord; }

}  // namespace

FormerGround::FormerGround(const MeshData& mesh, const MeshChanges& changes, Memory* memory)
    : mesh_(mesh),
      changes_(changes),
      sorted_(memory),
      stops_(memory),
      visited_(memory),
      open_(memory),
      exits_(memory) {
    for (const TileChange& change : changes.tiles) {
        if (change.kind != TileChange::Kind::cut && change.kind != TileChange::Kind::new_ground) continue;
        sorted_.push_back(&change);
        span_.include(change.coord);
    }
    std::ranges::sort(sorted_, {}, coord_of);
}

const TileChange* FormerGround::find_change(MeshTilePos coord) const {
    const auto found = std::ranges::lower_bound(sorted_, coord, {}, coord_of);
    return found != sorted_.end() && (*found)->coord == coord ? *found : nullptr;
}

const Tile* FormerGround::tile_at(MeshTilePos coord) const {
    const TileChange* const change = change_at(coord);
    return change != nullptr ? change->before.get() : mesh_.tiles().find(coord);
}

Spot FormerGround::underfoot(Vec3 position) const {
    const Layout& layout = mesh_.layout;
    const VecXZ at = layout.to_lattice(position);
    const Rect near = Rect::around(at, touch);
    Spot best;
    double least = layout.step_height();
    TileSpan::under(near, layout).for_each_listing([&](MeshTilePos coord) {
        const Tile* const tile = tile_at(coord);
        if (tile == nullptr) return;
        for_each_polygon(*tile, near, [&](Place place) {
            const double gap =
                contains(place, at) ? std::abs(place.height(at, layout) - position.y) : infinity;
            if (gap < least) best = {place, at, position};
            least = std::min(least, gap);
        });
    });
    return best;
}

bool FormerGround::is_under_solid(Vec3 position) const {
    const VecXZ at = mesh_.layout.to_lattice(position);
    return std::ranges::any_of(changes_.solids,
                               [&](const Stamp* solid) { return solid->covers(at, position.y); });
}

/// Calls `visit(edge, beyond)` with each portal that a former polygon had. A tile that stays has been
/// stitched to its new neighbours, so its portals to the old ones are read from their side.
template <class Visit>
void FormerGround::for_each_portal(Place place, Visit visit) const {
    const Tile& tile = *place.tile;
    const bool stays = change_at(tile.shape.coord) == nullptr;
    for (const Edge& edge : place.edges()) {
        if (edge.area == 0) continue;
        const MeshTilePos next =
            edge.tile == tile.slot ? tile.shape.coord : beside(tile.shape.coord, side_of(tile, edge));
        const Tile* const beyond = stays && change_at(next) != nullptr ? nullptr : tile_at(next);
        if (beyond != nullptr) visit(edge, Place{beyond, edge.polygon});
    }
    for (int side = 0; side < side_count && stays; ++side) {
        const TileChange* const change = change_at(beside(tile.shape.coord, side));
        if (change == nullptr || !change->before) continue;
        for (const SeamSpan& span : change->before->seams_on(side ^ 1)) {
            const Place beyond{change->before.get(), change->before->shape.corners[span.corner].polygon};
            for (const Edge& edge : beyond.edges()) {
                if (edge.area != 0 && edge.tile == tile.slot && edge.polygon == place.polygon)
                    visit(edge, beyond);
            }
        }
    }
}

/// Adds points of the present walls that lie on a former polygon. Both lengths are in quanta.
void FormerGround::list_rim(const Stop& stop, const MeshView& view, double limit, double spacing) {
    const Layout& layout = mesh_.layout;
    const Rect near = stop.place.face().bounds().within(Rect::around(stop.at, limit - stop.quanta));
    if (near.empty()) return;
    const auto clip = [&](VecXZ& a, VecXZ& b) { return clip_to(stop.place, a, b); };
    for_each_rim_spot(view, near, stop.at, spacing, clip, [&](const Spot& spot) {
        const double quanta = stop.quanta + length(spot.at - stop.at);
        if (quanta <= limit &&
            std::abs(spot.position.y - stop.place.height(spot.at, layout)) <= layout.step_height())
            exits_.push_back({spot, quanta * layout.quantum});
    });
}

/// Whether a position is lost only because something stands on it or beside it. The exits have been listed.
bool FormerGround::has_floor(Vec3 position) const {
    const Layout& layout = mesh_.layout;
    const TileChange* const change = change_at(layout.tile_at(layout.to_lattice(position)));
    if (change == nullptr || change->kind == TileChange::Kind::cut) return true;
    if (exits_.front().walk <= layout.settings.walker.radius + layout.settings.cell / 2) return true;
    const auto geometry = std::ranges::find(changes_.geometry, change->coord, &TileGeometry::coord);
    return geometry != changes_.geometry.end() && (*geometry)->has_floor(position);
}

std::span<const Exit> FormerGround::exits(const Spot& lost, const QueryFilter& filter, double metres,
                                          double spacing) {
    const double scale = mesh_.layout.quanta_per_metre;
    exits_.clear();
    visited_.clear();
    stops_.assign(1, {lost.place, lost.at, 0});
    open_.clear();
    for (open_.push({0, 0}); !open_.empty() && visited_.size() < most_polygons;) {
        const Stop stop = stops_[open_.pop().item];
        if (std::ranges::find(visited_, stop.place) != visited_.end()) continue;
        visited_.push_back(stop.place);
        list_rim(stop, {mesh_, filter}, metres * scale, spacing * scale);
        for_each_portal(stop.place, [&](const Edge& edge, Place beyond) {
            const VecXZ at = nearest_on_segment(stop.at, edge.start(), edge.end());
            const double quanta = stop.quanta + length(at - stop.at);
            if (quanta > metres * scale || !filter.allows(beyond.face())) return;
            open_.push({quanta, count_of(stops_)});
            stops_.push_back({beyond, at, quanta});
        });
    }
    thin_out(exits_, spacing, most_exits, [](const Exit&) { return true; });
    if (!exits_.empty() && !has_floor(lost.position)) exits_.clear();
    return exits_;
}

}  // namespace wend::detail
