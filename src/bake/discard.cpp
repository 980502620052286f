// Takes whole islands out of a mesh's tiles.
#include <wend/bake/world.hpp>

#include <map>

#include "bake/contour/keep_polygons.hpp"
#include "base/access.hpp"
#include "mesh/world/meant_spot.hpp"
#include "mesh/world/mesh_edit.hpp"

namespace wend {

using namespace detail;

namespace {

using Connection = std::pair<std::uint32_t, std::uint32_t>;

/// The islands that some starts lead to. Unlike a search, it passes links that are closed for now.
class KeptIslands {
public:
    explicit KeptIslands(const MeshData& mesh)
        : islands_(mesh.connectivity().unfiltered()),
          connections_(&mesh.memory),
          reached_(islands_.limit(), false, &mesh.memory) {
        for (const AnchoredLink& entry : mesh.links().all()) {
            if (!entry.attached()) continue;
            const std::uint32_t from = islands_.island_of(entry.ends[0].place);
            const std::uint32_t to = islands_.island_of(entry.ends[1].place);
            connections_.emplace_back(from, to);
            if (entry.link.two_way) connections_.emplace_back(to, from);
        }
        std::ranges::sort(connections_);
    }

    void spread_from(Place start) {
        Vector<std::uint32_t> open(1, islands_.island_of(start), connections_.get_allocator());
        while (!open.empty()) {
            const std::uint32_t island = open.back();
            open.pop_back();
            if (reached_[island]) continue;
            reached_[island] = true;
            for (const auto& connection :
                 std::ranges::equal_range(connections_, island, {}, &Connection::first))
                open.push_back(connection.second);
        }
    }

    [[nodiscard]] bool holds(Place place) const { return reached_[islands_.island_of(place)]; }
    [[nodiscard]] std::size_t count_in(const Tile& tile) const {
        std::size_t count = 0;
        for (std::uint32_t polygon = 0; polygon < tile.faces.size(); ++polygon)
            count += holds({&tile, polygon}) ? 1 : 0;
        return count;
    }

private:
    const Islands& islands_;
    Vector<Connection> connections_;
    Vector<bool> reached_;
};

void copy_relief(const TileShape& from, Surface surface, TileShape& to) {
    Relief relief = from.reliefs[std::exchange(surface.first_patch, count_of(to.reliefs))];
    const std::span<const ReliefFacet> facets = from.facets_of(relief);
    relief.first_facet = count_of(to.facets);
    to.surfaces.push_back(surface);
    to.reliefs.push_back(relief);
    to.facets.insert(to.facets.end(), facets.begin(), facets.end());
}

void copy_surface(const TileShape& from, Surface surface, TileShape& to) {
    if (surface.has_relief()) {
        copy_relief(from, surface, to);
        return;
    }
    const auto patches =
        std::span(from.patches)
            .subspan(surface.first_patch, std::size_t{1} * surface.blocks.x * surface.blocks.z);
    surface.first_patch = count_of(to.patches);
    to.surfaces.push_back(surface);
    for (const HeightPatch& patch : patches) {
        to.patches.push_back({count_of(to.heights), patch.x, patch.z});
        if (patch.x.cells == 0) continue;
        const auto nodes = std::span(from.heights).subspan(patch.first_height, patch.node_count());
        to.heights.insert(to.heights.end(), nodes.begin(), nodes.end());
    }
}

/// Replaces `kept` with the tile's reached polygons, and no links.
void copy_reached(const Tile& tile, const KeptIslands& reached, TileShape& kept) {
    const TileShape& shape = tile.shape;
    kept.clear();
    kept.coord = shape.coord;
    kept.polygons = shape.polygons;
    kept.corners = shape.corners;
    kept.barriers = shape.barriers;
    Vector<std::uint32_t> scratch(kept.corners.get_allocator());
    keep_polygons(kept, scratch, [&](std::uint32_t index) { return reached.holds({&tile, index}); });
    std::uint32_t surface = none;
    for (Polygon& polygon : kept.polygons) {
        const std::uint32_t before = std::exchange(surface, polygon.surface);
        if (before == none || !shape.surfaces[surface].shares_heights_with(shape.surfaces[before])) {
            copy_surface(shape, shape.surfaces[surface], kept);
        } else if (before != surface) {
            Surface lower = kept.surfaces.back();
            lower.lowness = shape.surfaces[surface].lowness;
            kept.surfaces.push_back(lower);
        }
        polygon.surface = count_of(kept.surfaces) - 1;
    }
}

using LinksByTile = std::pmr::map<MeshTilePos, Vector<Link>>;

/// The baked links that stay. One whose tile goes passes to the tile that its start stands on.
LinksByTile surviving_links(const MeshData& mesh, const KeptIslands& reached) {
    const auto is_discarded = [&](const LinkAnchor& end) {
        return end.place.tile != nullptr && !reached.holds(end.place);
    };
    LinksByTile links(&mesh.memory);
    for (const Tile* tile : mesh.tiles().in_order()) {
        if (reached.count_in(*tile) != 0) links[tile->shape.coord].clear();
    }
    for (const AnchoredLink* entry : mesh.links().in_order()) {
        if (!entry->owner || std::ranges::any_of(entry->ends, is_discarded)) continue;
        if (links.contains(*entry->owner)) {
            links[*entry->owner].push_back(entry->link);
        } else if (entry->ends[0].place.tile != nullptr) {
            links[entry->ends[0].tile].push_back(entry->link);
        }
    }
    return links;
}

Result<> rewrite_tiles(MeshData& mesh, const KeptIslands& reached) {
    const LinksByTile links = surviving_links(mesh, reached);
    MeshEdit edit(mesh);
    TileShape kept(&mesh.memory);
    for (const Tile* tile : mesh.tiles().in_order()) {
        const auto found = links.find(tile->shape.coord);
        if (found == links.end()) {
            edit.remove_tile(tile->shape.coord);
        } else if (reached.count_in(*tile) != tile->faces.size() || found->second != tile->shape.links) {
            copy_reached(*tile, reached, kept);
            kept.links = found->second;
            if (auto replaced = edit.replace_tile(mesh.make_tile(kept)); !replaced) return replaced;
        }
    }
    edit.forget_originals();
    edit.commit();
    return {};
}

}  // namespace

Result<std::size_t> discard_unreachable(NavMesh& mesh, std::span<const Vec3> points, Reach reach) {
    MeshData& data = Access::data(mesh);
    if (points.empty()) return Error(ErrorCode::bad_argument, "with no points, nothing would be reachable");
    if (data.source)
        return Error(ErrorCode::bad_argument, "the mesh is streamed, and discarding needs it loaded whole");
    if (!data.overlay().stamps().empty()) {
        return Error(ErrorCode::bad_argument,
                     "the mesh has obstacles, which may hide a path; discard ground before adding them");
    }
    if (!is_length(reach.across) || !is_length(reach.vertical))
        return Error(ErrorCode::bad_argument, "the reach is negative or not a number");
    KeptIslands reached(data);
    for (const Vec3 point : points) {
        if (!is_finite(point)) return not_finite(point);
        const Spot start = meant_spot({data, data.filters().unfiltered()}, point, reach);
        if (start.place.tile == nullptr) {
            return Error(ErrorCode::off_map, "no ground is within ", reach.across, " m across and ",
                         reach.vertical, " m up or down of ", point);
        }
        reached.spread_from(start.place);
    }
    const std::size_t before = mesh.polygon_count();
    const auto has_landmarks = [&] { return Access::data(mesh).landmarks().count != 0; };
    const bool had_landmarks = has_landmarks();
    Result<> done = rewrite_tiles(data, reached);
    if (done && had_landmarks && !has_landmarks()) done = mesh.prepare();
    if (!done) return done.error();
    return before - mesh.polygon_count();
}

}  // namespace wend
