// The values that meshes, bakes, queries and crowds share.
#pragma once

#include "frame.hpp"

namespace wend::js {

WEND_FIELDS(Walker, v.radius, v.height, v.climb, v.slope)
using MoreHeights = decltype(MeshSettings::more_heights);
WEND_FIELDS(MoreHeights, v[0], v[1], v[2], v[3], v[4], v[5], v[6])
WEND_FIELDS(MeshSettings, v.walker, v.cell, v.cell_height, v.height_error, v.tile_size, v.min_island,
            v.max_drop, v.max_jump, v.link_area, v.origin, v.max_tiles, v.max_tile_polygons, v.more_heights)
WEND_FIELDS(MeshTilePos, v.x, v.z)
WEND_FIELDS(PolygonRef, v.bits)
WEND_FIELDS(Reach, v.across, v.vertical)
WEND_FIELDS(Link, v.from, v.to, v.id, v.two_way, v.cost, v.area, v.reach)
WEND_FIELDS(Cylinder, v.base, v.radius, v.height, v.area)
WEND_FIELDS(Block, v.base, v.size, v.angle, v.area)
WEND_FIELDS(Footprint, v.points, v.y_min, v.y_max, v.area)

}  // namespace wend::js
