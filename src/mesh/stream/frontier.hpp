// Where resident ground meets the ground of absent tiles, which only the atlas knows.
#pragma once

#include "mesh/stream/stream.hpp"
#include "mesh/world/meant_spot.hpp"

namespace wend::detail {

/// A stretch of a resident polygon's side, on the lattice, that leads to a node of an absent tile.
struct SeamCrossing {
    Place place;
    std::uint32_t node;
    VecXZ from;
    VecXZ to;
};

/// Whether a polygon is the ground that an absent node's arc leads to, given that they meet in plan at `at`.
bool is_arc_target(const MeshData& mesh, std::uint32_t node, const Atlas::Arc& arc, Place place, VecXZ at);

/// Calls `visit` with each crossing into a resident tile by an absent node's arc over a seam.
template <class Visit>
void for_each_crossing(const MeshData& mesh, std::uint32_t node, const Atlas::Arc& arc, const Tile& tile,
                       Visit visit) {
    const int side = arc.kind ^ 1;
    for (const SeamSpan& span : tile.seams_on(side)) {
        const std::int32_t low = std::max(span.low, arc.first);
        const std::int32_t high = std::min(span.high, arc.second);
        if (low >= high) continue;
        const SeamCrossing crossing{{&tile, tile.shape.corners[span.corner].polygon},
                                    node,
                                    on_side(tile.origin, side, low, mesh.layout).vec(),
                                    on_side(tile.origin, side, high, mesh.layout).vec()};
        if (is_arc_target(mesh, node, arc, crossing.place, crossing.from)) visit(crossing);
    }
}

/// Calls `visit` with each crossing between a resident tile of a streamed mesh and its absent neighbours.
template <class Visit>
void for_each_crossing(const MeshData& mesh, const Tile& tile, Visit visit) {
    const MeshFile& file = stream_of(mesh)->file();
    for (int side = 0; side < side_count; ++side) {
        const MeshTilePos beyond = beside(tile.shape.coord, side);
        if (tile.seams_on(side).empty() || mesh.tiles().find(beyond) != nullptr) continue;
        const std::uint32_t entry = file.find(beyond);
        if (entry == none || !stream_of(mesh)->is_absent(entry)) continue;
        for (const std::uint32_t node : file.atlas().nodes_of(entry)) {
            for (const std::uint32_t index : file.atlas().arcs_of(node)) {
                const Atlas::Arc arc = file.atlas().arc(index);
                if (arc.kind == (side ^ 1)) for_each_crossing(mesh, node, arc, tile, visit);
            }
        }
    }
}

/// Metres from a position to the nearest that a node's ground could be; infinite if that is out of reach.
double distance_to_node(const MeshData& mesh, const Atlas::Node& node, Vec3 position, Reach reach);

/// Calls `visit(node, metres)` with each node of an absent tile that may have walkable ground in reach.
template <class Visit>
void for_each_node_near(const MeshView& view, Vec3 position, Reach reach, Visit visit) {
    const Stream& stream = *stream_of(view.mesh);
    const Atlas& atlas = stream.file().atlas();
    stream.file().for_each_run(position, reach.across, [&](std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t entry = first; entry < end; ++entry) {
            if (!stream.is_absent(entry)) continue;
            for (const std::uint32_t index : atlas.nodes_of(entry)) {
                const Atlas::Node node = atlas.node(index);
                if (!view.filter.allows_area(node.area) || !(node.kept || view.filter.on_any_island))
                    continue;
                const double metres = distance_to_node(view.mesh, node, position, reach);
                if (metres < infinity) visit(index, metres);
            }
        }
    });
}

/// Whether a tile that is not loaded is within so many quanta of a point. Its seams count as walls meanwhile.
bool is_near_absent_tile(const MeshData& mesh, VecXZ at, double quanta);

/// Whether an absent tile may have ground nearer a position than `found`, which is what `meant_spot` gave.
bool may_be_absent(const MeshView& view, Vec3 position, Reach reach, const MeantSpot& found);

}  // namespace wend::detail
