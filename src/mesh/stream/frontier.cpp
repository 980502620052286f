#include "mesh/stream/frontier.hpp"

namespace wend::detail {
namespace {

/// Metres above or below a node's heights.
double height_gap(const Atlas::Node& node, double y, const Layout& layout) {
    const double unit = layout.settings.cell_height;
    return std::max({node.low * unit - y, y - node.high * unit, 0.0});
}

}  // namespace

bool is_arc_target(const MeshData& mesh, std::uint32_t node, const Atlas::Arc& arc, Place place, VecXZ at) {
    const Stream& stream = *stream_of(mesh);
    const Atlas& atlas = stream.file().atlas();
    const std::uint32_t entry = atlas.node(arc.target).entry;
    if (stream.file().coord(entry) != place.tile->shape.coord) return false;
    if (stream.is_pinned(entry))
        return height_gap(atlas.node(node), place.height(at, mesh.layout), mesh.layout) <=
               mesh.layout.cell_rise;
    return *atlas.nodes_of(entry).begin() + stream.baked_group(entry, place) == arc.target;
}

double distance_to_node(const MeshData& mesh, const Atlas::Node& node, Vec3 position, Reach reach) {
    const Layout& layout = mesh.layout;
    const double rise = height_gap(node, position.y, layout);
    if (rise > reach.vertical) return infinity;
    const MeshTilePos tile = stream_of(mesh)->file().coord(node.entry);
    const VecXZ at =
        (layout.to_lattice(position) * (1.0 / layout.tile_quanta) - Point{tile.x, tile.z}.vec()) *
        Atlas::cover_side;
    double least = infinity;
    for (std::uint64_t rest = node.cover; rest != 0; rest &= rest - 1) {
        const int square = std::countr_zero(rest);
        const VecXZ corner = Point{square % Atlas::cover_side, square / Atlas::cover_side}.vec();
        least = std::min(least, length_squared(Rect{corner, corner + VecXZ{1, 1}}.nearest(at) - at));
    }
    const double across = std::sqrt(least) * layout.settings.tile_size / Atlas::cover_side;
    return across <= reach.across ? std::sqrt(across * across + rise * rise) : infinity;
}

bool is_near_absent_tile(const MeshData& mesh, VecXZ at, double quanta) {
    const Stream* const stream = stream_of(mesh);
    if (stream == nullptr) return false;
    bool found = false;
    stream->file().for_each_run(mesh.layout.to_world(at, 0), quanta * mesh.layout.quantum,
                                [&](std::uint32_t first, std::uint32_t end) {
                                    for (std::uint32_t entry = first; entry < end && !found; ++entry)
                                        found = stream->is_absent(entry);
                                });
    return found;
}

bool may_be_absent(const MeshView& view, Vec3 position, Reach reach, const MeantSpot& found) {
    double nearest = infinity;
    if (found.place.tile != nullptr && !found.walled_off) {
        if (length_squared(found.at - view.layout().to_lattice(position)) <= touch * touch) return false;
        nearest = length(found.position - position);
        reach.across = std::min(reach.across, nearest);
    }
    bool nearer = false;
    for_each_node_near(view, position, reach,
                       [&](std::uint32_t, double metres) { nearer = nearer || metres < nearest; });
    return nearer;
}

/// The island is small, so its tiles are found in squares that grow until one adds none of it.
bool Stream::island_goes_on(const Tile& tile, std::uint32_t group) const {
    const Islands& islands = mesh_.connectivity().unfiltered();
    const std::uint32_t island = islands.island_of(tile, group);
    const MeshTilePos centre = tile.shape.coord;
    bool goes_on = false;
    bool grew = true;
    for (std::int32_t radius = 0; grew && !goes_on; ++radius) {
        grew = false;
        const auto search = [&](const Tile& other) {
            const MeshTilePos at = other.shape.coord;
            const auto on_island = [&](std::uint32_t one) { return islands.island_of(other, one) == island; };
            if (std::max(std::abs(at.x - centre.x), std::abs(at.z - centre.z)) != radius ||
                std::ranges::none_of(Indices(0, count_of(other.groups)), on_island))
                return;
            grew = true;
            for_each_crossing(mesh_, other, [&](const SeamCrossing& crossing) {
                goes_on = goes_on ||
                          (on_island(crossing.place.face().group) && file_.atlas().node(crossing.node).kept);
            });
        };
        mesh_.tiles().for_each_in(TileSpan::around(centre, radius), search);
    }
    return goes_on;
}

}  // namespace wend::detail
