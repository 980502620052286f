// Reads a surface's heights. Positions are in quanta from the tile's low corner.
#pragma once

#include "mesh/layout.hpp"
#include "mesh/tile_shape.hpp"

namespace wend::detail {

struct HeightRange {
    double low = infinity;
    double high = -infinity;
};

/// In metres. Continues past the surface's edge, so any position has one.
double surface_height(const TileShape& shape, const Surface& surface, VecXZ at, const Layout& layout);

/// Bounds every height of the surface in `rect`, by the whole of each block that it touches.
HeightRange surface_range(const TileShape& shape, const Surface& surface, const Rect& rect,
                          const Layout& layout);

/// The surface's block that is nearest a position.
inline Point block_near(const Surface& surface, VecXZ at) {
    const Point first = surface.first_block;
    return {floor_within(at.x / block_quanta, first.x, first.x + surface.blocks.x - 1),
            floor_within(at.z / block_quanta, first.z, first.z + surface.blocks.z - 1)};
}

inline const HeightPatch& patch_at(const TileShape& shape, const Surface& surface, Point block) {
    const Point first = surface.first_block;
    return shape.patches[surface.first_patch + (block.z - first.z) * surface.blocks.x + (block.x - first.x)];
}

}  // namespace wend::detail
