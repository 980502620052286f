#pragma once

#include "mesh/mesh_data.hpp"

namespace wend::detail {

/// Appends the resident tiles that a stamp may touch.
void append_tiles_under(const MeshData& mesh, const Stamp& stamp, Vector<TileCoord>& out);

/// Cuts those tiles again as the obstacles now stand. Each must be resident, and named once.
void cut_again(MeshData& mesh, std::span<const TileCoord> tiles);

inline void sort_and_drop_repeats(Vector<TileCoord>& tiles) {
    std::ranges::sort(tiles);
    tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
}

}  // namespace wend::detail
