// A Tiled map's projection and extent.
#pragma once

#include "io/grids/tile_geometry.hpp"
#include "io/grids/tiled/tiled_layers.hpp"

namespace wend::io::detail {

GridLook read_look(const TiledNode& map);
TileGeometry read_geometry(const TiledNode& map, GridLook look);

/// The cell that a tile is drawn nearest, when its layer is drawn at `offset` pixels.
TilePos drawn_cell(const TileGeometry& geometry, TilePos stored, VecXZ offset);

/// The box round an infinite map's chunks, where they are drawn. Empty for any
/// other.
TileRange chunk_range(const TiledNode& map, const std::vector<TiledLayer>& layers,
                      const TileGeometry& geometry);
TileRange stated_range(const TiledNode& map);

/// Old maps may have a layer that sticks out, but one far larger would only be work to unpack.
void check_layer_sizes(const std::vector<TiledLayer>& layers, const TileRange& range);

}  // namespace wend::io::detail
