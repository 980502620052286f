#pragma once

#include <wend/mesh/settings.hpp>

#include "base/containers.hpp"
#include "base/hash.hpp"

namespace wend::detail {

/// A node of the coarse graph: connected polygons of one tile. Its name is the same whether or not that tile
/// is resident.
struct Cluster {
    /// Marks an index that is a group of the tile's summary. Any other is a node of the atlas.
    static constexpr std::uint32_t summarised = 1U << 31U;

    static Cluster of_group(MeshTilePos tile, std::uint32_t group) { return {tile, summarised | group}; }

    [[nodiscard]] bool exists() const { return index != none; }
    [[nodiscard]] bool is_summarised() const { return (index & summarised) != 0; }
    [[nodiscard]] std::uint32_t group() const { return index & ~summarised; }
    [[nodiscard]] std::uint64_t hash() const {
        const std::uint64_t place = std::uint64_t{static_cast<std::uint32_t>(tile.x)} << 32U;
        return mix((place | static_cast<std::uint32_t>(tile.z)) + std::uint64_t{index} * 0x9e3779b97f4a7c15U);
    }
    friend bool operator==(const Cluster&, const Cluster&) = default;

    MeshTilePos tile;
    std::uint32_t index = none;
};

}  // namespace wend::detail
