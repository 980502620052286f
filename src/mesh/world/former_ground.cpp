#include "mesh/world/former_ground.hpp"

#include <tuple>

#include "mesh/world/barriers_near.hpp"

namespace wend::detail {
namespace {

constexpr std::size_t most_polygons = 256;
constexpr std::size_t most_exits = 32;
/// Quanta by which an exit is inside its polygon, so that it is on one side of a wall of no thickness.
constexpr double inset = 1.0 / 16;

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
        only_cuts_ = only_cuts_ && change.kind == TileChange::Kind::cut;
    }
    std::ranges::sort(sorted_, {}, coord_of);
}

const TileChange* FormerGround::change_at(MeshTilePos coord) const {
    if (!span_.holds(coord)) return nullptr;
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

bool FormerGround::is_under_solid(Vec3 position, double margin) const {
    const VecXZ at = mesh_.layout.to_lattice(position);
    return std::ranges::any_of(changes_.solids,
                               [&](const Stamp* solid) { return solid->covers(at, position.y, margin); });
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
    for_each_polygon(view, near, [&](Place place) {
        const auto offer = [&](VecXZ at) {
            const double quanta = stop.quanta + length(at - stop.at);
            if (quanta > limit || !contains(place, at)) return;
            const Spot spot = view.spot(place, at);
            if (std::abs(spot.position.y - stop.place.height(at, layout)) <= layout.step_height())
                exits_.push_back({spot, quanta * layout.quantum});
        };
        for (const Edge& edge : place.edges()) {
            if (view.filter.allows(edge)) continue;
            const VecXZ inward = left_of(unit(edge.end() - edge.start())) * inset;
            VecXZ a = edge.start() + inward;
            VecXZ b = edge.end() + inward;
            if (!clip_segment(a, b, near) || !clip_to(stop.place, a, b)) continue;
            offer(lerp(nearest_on_segment(stop.at, a, b), lerp(a, b, 0.5), 1e-3));
            const std::int32_t count = floor_within(length(b - a) / spacing, 0, most_exits);
            for (std::int32_t i = 0; i < count; ++i) offer(lerp(a, b, (i + 0.5) / count));
        }
    });
}

void FormerGround::thin_out(double spacing) {
    std::ranges::sort(exits_, {}, [](const Exit& exit) {
        return std::tuple(exit.walk, exit.spot.at.x, exit.spot.at.z, exit.spot.position.y,
                          exit.spot.place.polygon);
    });
    std::size_t kept = 0;
    for (const Exit& exit : exits_) {
        const auto is_near = [&](const Exit& other) {
            return length(other.spot.position - exit.spot.position) < spacing;
        };
        if (kept < most_exits && std::ranges::none_of(std::span(exits_).first(kept), is_near))
            exits_[kept++] = exit;
    }
    exits_.resize(kept);
}

/// Whether new ground has lost a position because something stands on it or beside it, and not because its
/// floor is gone. The exits have been listed.
bool FormerGround::is_built_over(Vec3 position) const {
    const Layout& layout = mesh_.layout;
    const Walker& walker = layout.settings.walker;
    const double girth = walker.radius + layout.settings.cell / 2;
    if (exits_.front().walk <= girth || is_under_solid(position, layout.cell_quanta)) return true;
    const Vec3 chest = position + Vec3{0, walker.height / 2, 0};
    if (nearest_spot({mesh_, mesh_.filters().anywhere()}, chest, {0, walker.height / 2 - walker.climb / 2})
            .place.tile != nullptr)
        return true;
    // The nearest face that is in a walker's way must touch it, or be seen from behind.
    const double reach = exits_.front().walk + girth;
    const Cut body{position.y + walker.climb, position.y + walker.height, position.y + walker.climb,
                   Backs::all};
    double least = infinity;
    bool behind = false;
    BarriersNear(mesh_, position, reach).for_each(Rect::around({}, reach), body, [&](const Hurdle& hurdle) {
        const double gap = length(nearest_on_segment({}, hurdle.from, hurdle.to));
        if (gap < least) behind = !hurdle.faces_point();
        least = std::min(least, gap);
    });
    return behind || least <= girth;
}

std::span<const FormerGround::Exit> FormerGround::exits(const Spot& lost, const QueryFilter& filter,
                                                        double metres, double spacing) {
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
    thin_out(spacing);
    if (!exits_.empty() && !only_cuts_ && !is_built_over(lost.position)) exits_.clear();
    return exits_;
}

}  // namespace wend::detail
