#pragma once

#include <wend/grid/tiles.hpp>

namespace wend::io::detail {

/// A tile's place among those of a range that holds it, row by row.
inline std::size_t tile_index(const TileRange& range, TilePos tile) {
    return static_cast<std::size_t>(tile.y - range.y0) * static_cast<std::size_t>(range.x1 - range.x0) +
           static_cast<std::size_t>(tile.x - range.x0);
}

}  // namespace wend::io::detail
