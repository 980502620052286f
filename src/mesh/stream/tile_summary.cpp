#include "mesh/stream/tile_summary.hpp"

#include <tuple>

#include "base/scratch.hpp"

namespace wend::detail {
namespace {

using Border = TileSummary::Border;

/// For each group. It is that of the group's first polygon.
Vector<std::uint32_t> baked_nodes_of(const Preview& preview, const Tile& tile, Memory* memory) {
    Vector<std::uint32_t> nodes(tile.groups.size(), none, memory);
    for (std::uint32_t polygon = 0; polygon < tile.faces.size(); ++polygon) {
        std::uint32_t& node = nodes[tile.faces[polygon].group];
        if (node == none) node = preview.baked_node({&tile, polygon});
    }
    return nodes;
}

Border border_at(const Preview& preview, const Tile& tile, const Face& face, const Edge& edge, Place other) {
    Border border{face.group, Atlas::inner_arc, other.face().group, none, edge.from, (&edge + 1)->from};
    if (other.tile == &tile) return border;
    const Point step{other.tile->shape.coord.x - tile.shape.coord.x,
                     other.tile->shape.coord.z - tile.shape.coord.z};
    border.side = static_cast<int>(std::ranges::find(side_steps, step) - side_steps.begin());
    border.other_baked_node = preview.baked_node(other);
    if (border.from.x + border.from.z > border.to.x + border.to.z) std::swap(border.from, border.to);
    return border;
}

/// Leaves one for each pair of groups.
void merge_borders(Vector<Border>& borders) {
    const auto pair_of = [](const Border& border) {
        return std::tuple(border.group, border.side, border.other);
    };
    std::ranges::sort(borders, {}, [&](const Border& border) {
        const bool is_inner = border.side == Atlas::inner_arc;
        return std::tuple(pair_of(border), is_inner ? -dot_from(border.from, border.to, border.to) : 0,
                          border.from.x, border.from.z, border.to.x, border.to.z, border.other_baked_node);
    });
    std::size_t kept = 0;
    for (const Border& border : borders) {
        if (kept == 0 || pair_of(borders[kept - 1]) != pair_of(border)) {
            borders[kept++] = border;
        } else if (border.side != Atlas::inner_arc) {
            Point& to = borders[kept - 1].to;
            to = {std::max(to.x, border.to.x), std::max(to.z, border.to.z)};
        }
    }
    borders.resize(kept);
}

/// `nodes` are the baked nodes of its groups.
bool has_arc(const Tile& tile, std::span<const std::uint32_t> nodes, std::uint32_t node,
             const Atlas::Arc& arc) {
    if (arc.kind == Atlas::link_arc) return true;
    if (arc.kind == Atlas::inner_arc) {
        return std::ranges::any_of(tile.borders, [&](const GroupBorder& border) {
            return border.other_tile == tile.slot && nodes[border.group] == node &&
                   nodes[border.other_group] == arc.target;
        });
    }
    // An arc may span ground that leads nowhere, but it can be crossed at its ends. The next tile's cut may
    // have been rounded otherwise, so a sliver there is not enough.
    constexpr std::int32_t sliver = 4;
    return std::ranges::any_of(tile.seams_on(arc.kind), [&](const SeamSpan& span) {
        const std::int32_t low = std::max(span.low, arc.first);
        const std::int32_t high = std::min(span.high, arc.second);
        return nodes[tile.faces[tile.shape.corners[span.corner].polygon].group] == node &&
               (low == arc.first || high == arc.second) &&
               high - low >= std::min(sliver, arc.second - arc.first);
    });
}

}  // namespace

TileSummary::TileSummary(const Preview& preview, const Tile& tile, Memory* memory) : TileSummary(memory) {
    Scratch<4096> scratch(memory);
    const Vector<std::uint32_t> nodes = baked_nodes_of(preview, tile, scratch.memory());
    groups.reserve(tile.groups.size());
    for (std::uint32_t group = 0; group < tile.groups.size(); ++group)
        groups.push_back(
            {tile.centre_of(group), nodes[group], tile.groups[group].area, tile.groups[group].flags});
    Vector<Border> portals(scratch.memory());
    for (const Face& face : tile.faces) {
        for (const Edge& edge : tile.edges_of(face)) {
            if (edge.area == 0) continue;
            const Place other = preview.ground().tiles().beyond(edge);
            if (other.tile != &tile || other.face().group != face.group)
                portals.push_back(border_at(preview, tile, face, edge, other));
        }
    }
    merge_borders(portals);
    borders.assign(portals.begin(), portals.end());
}

std::uint64_t TileSummary::wiring() const {
    std::uint64_t hash = 1;
    const auto add = [&](auto... values) {
        ((hash = mix(hash + 1 + static_cast<std::uint64_t>(values))), ...);
    };
    for (const Group& group : groups) add(group.area, group.flags);
    for (const Border& border : borders)
        add(border.group, border.side, border.other, border.other_baked_node);
    return hash;
}

bool is_as_in_atlas(const Preview& preview, const Tile& tile, const Atlas& atlas, std::uint32_t entry) {
    const auto is_painted = [](const Piece& piece) { return piece.painter != 0; };
    if (tile.flags_hash != 0 || (tile.uncut && std::ranges::any_of(tile.uncut->pieces, is_painted)))
        return false;
    if (!tile.uncut) return true;
    Scratch<512> scratch(tile.memory());
    const Vector<std::uint32_t> nodes = baked_nodes_of(preview, tile, scratch.memory());
    const auto is_whole = [&](std::uint32_t node) {
        return std::ranges::count(nodes, node) == 1 &&
               std::ranges::all_of(atlas.arcs_of(node), [&](std::uint32_t arc) {
                   return has_arc(tile, nodes, node, atlas.arc(arc));
               });
    };
    return std::ranges::all_of(atlas.nodes_of(entry), is_whole);
}

}  // namespace wend::detail
