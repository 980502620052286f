#pragma once

#include <wend/grid/tiles.hpp>

namespace wend::io::detail {

/// A tile's place among those of a range that holds it, row by row.
inline std::size_t tile_index(const TileRange& range, TilePos tile) {
    return static_cast<std::size_t>(tile.y - range.y0) * static_cast<std::size_t>(range.x1 - range.x0) +
           static_cast<std::size_t>(tile.x - range.x0);
}

template <class Visit>
void for_each_in(const TileRange& range, const Visit& visit) {
    for (std::int32_t y = range.y0; y < range.y1; ++y) {
        for (std::int32_t x = range.x0; x < range.x1; ++x) visit(TilePos{x, y});
    }
}

}  // namespace wend::io::detail
