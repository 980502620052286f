// Finds places on the mesh from positions.
#pragma once

#include <wend/mesh/mesh_query.hpp>

#include "mesh/tile/tile_search.hpp"
#include "mesh/world/checks.hpp"
#include "mesh/world/mesh_data.hpp"

namespace wend::detail {

/// A point on the mesh.
struct Spot {
    Place place;
    VecXZ at;       ///< On the lattice.
    Vec3 position;  ///< The same in metres, with its height.

    [[nodiscard]] MeshPoint to_public() const {
        MeshPoint point(position);
        point.polygon = MeshTileStore::ref_to(place);
        point.area = place.face().area;
        return point;
    }
};

/// A search needs to know exactly when an end is on a vertex, and metres do not convert exactly.
inline Spot on_lattice(Spot spot) {
    const VecXZ whole = Point{round_to_int(spot.at.x), round_to_int(spot.at.z)}.vec();
    if (length_squared(whole - spot.at) <= touch * touch) spot.at = whole;
    return spot;
}

/// A mesh as one filter sees it, for a body of one size.
struct MeshView {
    const MeshData& mesh;
    const QueryFilter& filter;
    BodySize size = mesh.walker_size;

    /// It must keep away from the mesh's walls.
    [[nodiscard]] bool is_wide() const { return size.margin > 0; }
    /// Some ground on its island, or some link, may be too small for it. Only a search can then tell what it
    /// can reach.
    [[nodiscard]] bool is_hindered() const { return size.is_larger || mesh.has_small_links(); }
    /// Whether a body of another size can go just where this one can.
    [[nodiscard]] bool has_same_ways(const BodySize& other) const {
        return size == other || !(is_hindered() || other.is_larger);
    }
    /// For the mesh's own walker.
    [[nodiscard]] MeshView as_baked() const { return {mesh, filter}; }
    /// With nothing in the way but walls.
    [[nodiscard]] MeshView unbanned() const { return {mesh, mesh.filters().anywhere(), size}; }
    [[nodiscard]] double graze() const { return BodySize::graze_of(mesh.layout); }

    /// What a wide body keeps its margin from. It may overhang ground that is only banned.
    [[nodiscard]] bool is_wall(const Edge& edge) const {
        return edge.area == 0 || edge.lowness > size.most_lowness;
    }
    /// Of an edge or a face.
    template <class Ground>
    [[nodiscard]] bool allows(const Ground& ground) const {
        return filter.allows(ground) && ground.lowness <= size.most_lowness;
    }
    [[nodiscard]] bool allows(const LinkArc& link) const {
        return filter.allows(link) && size.radius <= link.max_radius && size.height <= link.max_height &&
               (is_wide() || detail::beyond(link).face().lowness <= size.most_lowness);
    }

    [[nodiscard]] const Layout& layout() const { return mesh.layout; }
    [[nodiscard]] const Islands& islands() const { return mesh.connectivity().islands(filter); }
    [[nodiscard]] std::uint32_t island_of(Place place) const { return islands().island_of(place); }
    [[nodiscard]] bool can_stand_on(Place place) const {
        return allows(place.face()) &&
               (filter.on_any_island || mesh.is_kept(*place.tile, place.face().group));
    }
    [[nodiscard]] Spot spot(Place place, VecXZ at) const { return {place, at, mesh.position(place, at)}; }
    /// The cost of a quantum of walking there.
    [[nodiscard]] double rate(Place place) const { return filter.rate(place.face().area); }

    // What `Fan` asks of the ground.
    [[nodiscard]] static std::span<const Edge> edges(Place place) { return place.edges(); }
    [[nodiscard]] bool is_open(Place /*place*/, const Edge& edge) const { return allows(edge); }
    [[nodiscard]] Place beyond(Place /*place*/, const Edge& edge) const { return mesh.tiles().beyond(edge); }
};

/// Inside the polygon or touching it.
inline bool contains(Place place, VecXZ at) {
    const std::span<const Edge> edges = place.edges();
    VecXZ from = edges.front().start();
    for (const Edge& edge : edges) {
        const VecXZ side = edge.end() - from;
        const double inward = cross(side, at - from);
        if (inward < 0 && inward * inward > touch * touch * length_squared(side)) return false;
        from = edge.end();
    }
    return true;
}

/// The polygon's nearest point, so that errors within `touch` cannot add up over many steps.
VecXZ pull_inside(Place place, VecXZ at);

/// The ground straight above and below a position, within its vertical reach. A tile is null if there is
/// none.
struct Column {
    VecXZ at;  ///< On the lattice.
    Place nearest;
    double height = 0;  ///< Of the nearest, in metres.
    Place beneath;      ///< Some that is below the position by no more than the walker's height.

    /// The position is on the nearest, so nothing beside it need be looked at.
    [[nodiscard]] bool holds(Vec3 position, const Walker& walker) const {
        return nearest.tile != nullptr && std::abs(height - position.y) <= walker.climb / 2;
    }
    /// It keeps the caller's x and z to the bit.
    [[nodiscard]] Spot spot(Vec3 position) const { return {nearest, at, {position.x, height, position.z}}; }
};

/// For a finite position.
Column column_at(const MeshView& view, const Vec3& position, double vertical_reach);

/// The nearest walkable point in reach of a finite position. Its tile is null if there is none.
Spot nearest_spot(const MeshView& view, Vec3 position, Reach reach);
/// The same, given the position's column, except on tiles that know their barriers: there a position in the
/// room that a walker has over some ground gives that ground, whatever else is nearer.
Spot spot_stood_over(const MeshView& view, Vec3 position, Reach reach, const Column& column);

/// The ground that a walker at a position stands on: straight above or below it, within a step.
Spot spot_underfoot(const MeshView& view, Vec3 position);

/// The islands that can be got to from one, by off-mesh links.
class ReachableIslands {
public:
    explicit ReachableIslands(Memory* memory) : members_(memory), is_member_(memory) {}

    /// For a mesh of so many polygons, which has no more islands than that.
    void reserve(std::size_t polygons) {
        members_.reserve(std::min<std::size_t>(polygons, 256));
        is_member_.reserve(polygons);
    }
    void explore(const MeshView& view, Place start);
    [[nodiscard]] bool holds(std::uint32_t island) const { return is_member_[island]; }
    /// Whether there is a path. When there is none, it has explored.
    bool joins(const MeshView& view, Place start, Place goal) {
        if (view.island_of(start) == view.island_of(goal)) return true;
        explore(view, start);
        return holds(view.island_of(goal));
    }

private:
    Vector<std::uint32_t> members_;
    Vector<bool> is_member_;
};

/// The point nearest `goal` among those that can be walked to from `start`, or with `by_links`, which has
/// explored from there, got to at all. The goal needs no polygon.
Spot nearest_reachable(const MeshView& view, const Spot& start, const Spot& goal,
                       const ReachableIslands* by_links = nullptr);

/// Calls `visit` once with each polygon that can be stood on and whose bounds touch `rect`.
template <class Visit>
void for_each_polygon(const MeshView& view, const Rect& rect, Visit visit) {
    const Layout& layout = view.layout();
    const Rect wide = rect.grown(touch);
    const auto search = [&](const Tile& tile) {
        for_each_polygon(tile, wide, [&](Place place) {
            if (view.can_stand_on(place)) visit(place);
        });
    };
    const MeshTilePos first = layout.tile_at(wide.min);
    const VecXZ first_end = Point{first.x + 1, first.z + 1}.vec() * layout.tile_quanta;
    if (wide.max.x >= first_end.x || wide.max.z >= first_end.z) {
        view.mesh.tiles().for_each_in({first, layout.tile_at(wide.max)}, search);
    } else if (const Tile* tile = view.mesh.tiles().find(first)) {
        search(*tile);
    }
}

}  // namespace wend::detail
