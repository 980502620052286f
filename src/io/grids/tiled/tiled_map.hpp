#pragma once

#include "io/grids/grid_source.hpp"
#include "io/grids/tiled/tiled_node.hpp"

namespace wend::io::detail {

GridFile read_tiled_map(const TiledNode& map, const GridSource& source);

}  // namespace wend::io::detail
