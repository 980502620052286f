#pragma once

#include "mesh/tile/layout.hpp"

namespace wend::detail {

/// The tiles from `low` to `high` inclusive.
struct TileSpan {
    /// In a list by tile, this stands for all the tiles of something that has many.
    static constexpr MeshTilePos everywhere{INT32_MIN, INT32_MIN};

    static TileSpan under(const Rect& rect, const Layout& layout) {
        return {layout.tile_at(rect.min), layout.tile_at(rect.max)};
    }

    static TileSpan around(MeshTilePos centre, std::int32_t radius) {
        return {{centre.x - radius, centre.z - radius}, {centre.x + radius, centre.z + radius}};
    }

    [[nodiscard]] bool holds(MeshTilePos tile) const {
        return tile.x >= low.x && tile.x <= high.x && tile.z >= low.z && tile.z <= high.z;
    }
    [[nodiscard]] bool meets(const TileSpan& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.z <= other.high.z &&
               other.low.z <= high.z;
    }
    void include(MeshTilePos tile) {
        low = {std::min(low.x, tile.x), std::min(low.z, tile.z)};
        high = {std::max(high.x, tile.x), std::max(high.z, tile.z)};
    }

    /// Calls `visit` with each tile, or once with `everywhere`.
    template <class Visit>
    void for_each_listing(Visit visit) const {
        constexpr std::int64_t most_listings = 64;
        if ((std::int64_t{high.x} - low.x + 1) * (std::int64_t{high.z} - low.z + 1) > most_listings) {
            visit(everywhere);
            return;
        }
        for (std::int32_t x = low.x; x <= high.x; ++x) {
            for (std::int32_t z = low.z; z <= high.z; ++z) visit(MeshTilePos{x, z});
        }
    }

    MeshTilePos low;
    MeshTilePos high;
};

}  // namespace wend::detail
