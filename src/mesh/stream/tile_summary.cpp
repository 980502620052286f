#include "mesh/stream/tile_summary.hpp"

#include <tuple>

namespace wend::detail {
namespace {

/// Stands for the baked node of a group that was cut from several.
constexpr std::uint32_t several = none - 1;

}  // namespace

TileSummary::TileSummary(const Preview& preview, const Tile& tile, Memory* memory) : TileSummary(memory) {
    groups.reserve(tile.groups.size());
    for (std::uint32_t group = 0; group < tile.groups.size(); ++group)
        groups.push_back({tile.centre_of(group), none, tile.groups[group].area, tile.groups[group].flags});
    for (std::uint32_t polygon = 0; polygon < tile.faces.size(); ++polygon) {
        // Without paint or flags, no group is cut from more than one baked node.
        std::uint32_t& node = groups[tile.faces[polygon].group].baked_node;
        if (tile.piece(polygon).painter != 0) node = several;
        if (node == none) node = preview.baked_node({&tile, polygon});
    }
    add_seams(preview, tile);
    add_borders(tile);
}

void TileSummary::add_seams(const Preview& preview, const Tile& tile) {
    const Layout& layout = preview.ground().layout;
    for (int side = 0; side < side_count; ++side) {
        for (const SeamSpan& span : tile.seams_on(side)) {
            const Place place{&tile, tile.shape.corners[span.corner].polygon};
            const Rect stretch{on_side(tile.origin, side, span.low, layout).vec(),
                               on_side(tile.origin, side, span.high, layout).vec()};
            const Seam seam{place.face().group, preview.baked_node(place),     side, span.low,
                            span.high,          place.heights(stretch, layout)};
            Seam* const last = seams.empty() ? nullptr : &seams.back();
            if (last == nullptr || seam.baked_node == none ||
                std::tuple(last->group, last->baked_node, last->side, last->high) !=
                    std::tuple(seam.group, seam.baked_node, side, seam.low)) {
                seams.push_back(seam);
                continue;
            }
            last->high = seam.high;
            last->heights = {std::min(last->heights.low, seam.heights.low),
                             std::max(last->heights.high, seam.heights.high)};
        }
    }
}

void TileSummary::add_borders(const Tile& tile) {
    for (const Face& face : tile.faces) {
        for (const Edge& edge : tile.edges_of(face)) {
            if (edge.area != 0 && edge.tile == tile.slot && tile.faces[edge.polygon].group != face.group)
                borders.push_back({face.group, tile.faces[edge.polygon].group, edge.from, (&edge + 1)->from});
        }
    }
    std::ranges::sort(borders, {}, [](const Border& border) {
        return std::tuple(border.group, border.other, -dot_from(border.from, border.to, border.to),
                          border.from.x, border.from.z, border.to.x, border.to.z);
    });
    const auto pair_of = [](const Border& border) { return std::pair(border.group, border.other); };
    borders.erase(std::ranges::unique(borders, {}, pair_of).begin(), borders.end());
}

bool TileSummary::has_arc(std::uint32_t node, const Atlas::Arc& arc) const {
    if (arc.kind == Atlas::link_arc) return true;
    if (arc.kind == Atlas::inner_arc) {
        return std::ranges::any_of(borders, [&](const Border& border) {
            return groups[border.group].baked_node == node && groups[border.other].baked_node == arc.target;
        });
    }
    // An arc may span ground that leads nowhere, but its two ends are where it can be crossed.
    const auto is_open_at = [&](std::int32_t along) {
        return std::ranges::any_of(seams, [&](const Seam& seam) {
            return seam.baked_node == node && seam.side == arc.kind && seam.low <= along && along < seam.high;
        });
    };
    return is_open_at(arc.first) || is_open_at(arc.second - 1);
}

bool TileSummary::matches(const Atlas& atlas, std::uint32_t entry) const {
    const Indices nodes = atlas.nodes_of(entry);
    const auto is_whole = [&](std::uint32_t node) {
        const auto group = std::ranges::find(groups, node, &Group::baked_node);
        return group != groups.end() && group->flags == 0 &&
               std::ranges::all_of(atlas.arcs_of(node),
                                   [&](std::uint32_t arc) { return has_arc(node, atlas.arc(arc)); });
    };
    return groups.size() == nodes.size() && std::ranges::all_of(nodes, is_whole);
}

std::uint64_t TileSummary::wiring() const {
    std::uint64_t hash = 1;
    const auto add = [&](auto... values) {
        ((hash = mix(hash + 1 + static_cast<std::uint64_t>(values))), ...);
    };
    for (const Group& group : groups) add(group.area, group.flags);
    for (const Border& border : borders) add(border.group, border.other);
    for (const Seam& seam : seams) add(seam.group, seam.baked_node, seam.side, seam.low, seam.high);
    return hash;
}

}  // namespace wend::detail
