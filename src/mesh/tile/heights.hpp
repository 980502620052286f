// Reads a surface's heights. Positions are in quanta from the tile's low corner.
#pragma once

#include "mesh/tile/layout.hpp"
#include "mesh/tile/tile_shape.hpp"

namespace wend::detail {

struct HeightRange {
    double low = infinity;
    double high = -infinity;
};

/// In metres. Continues past the surface's edge, so any position has one.
double surface_height(const TileShape& shape, const Surface& surface, VecXZ at, const Layout& layout);

inline constexpr std::int32_t uneven = INT32_MIN;

/// The height of a surface that is stored as having just one, in units of the cell height; or `uneven`.
inline std::int32_t level_of(const TileShape& shape, const Surface& surface) {
    if (surface.has_relief()) {
        const Relief& relief = shape.reliefs[surface.first_patch];
        return relief.low == relief.high ? relief.low : uneven;
    }
    const HeightPatch& patch = shape.patches[surface.first_patch];
    return surface.blocks == Point{1, 1} && patch.node_count() == 1 ? shape.heights[patch.first_height]
                                                                    : uneven;
}

/// Bounds every height of the surface in `rect`, by the whole of each block or bent face that it touches.
HeightRange surface_range(const TileShape& shape, const Surface& surface, const Rect& rect,
                          const Layout& layout);

/// The surface's block that is nearest a position in or beside the tile.
inline Point block_near(const Surface& surface, VecXZ at) {
    const Point first = surface.first_block;
    const auto along = [](double quanta, std::int32_t low, std::int32_t count) {
        return std::clamp(static_cast<std::int32_t>(quanta) / block_quanta, low, low + count - 1);
    };
    return {along(at.x, first.x, surface.blocks.x), along(at.z, first.z, surface.blocks.z)};
}

inline const HeightPatch& patch_at(const TileShape& shape, const Surface& surface, Point block) {
    const Point first = surface.first_block;
    return shape.patches[surface.first_patch + (block.z - first.z) * surface.blocks.x + (block.x - first.x)];
}

}  // namespace wend::detail
