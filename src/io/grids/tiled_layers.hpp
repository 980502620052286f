#pragma once

#include <wend/grid/tiles.hpp>

#include "io/grids/tiled_node.hpp"

namespace wend::io::detail {

/// A rectangle of a tile layer whose ids are stored together: the whole layer, or a chunk.
struct TileBlock {
    TiledNode::Pointer node;
    TileRange range;
};

/// A tile layer or an object layer.
struct TiledLayer {
    TiledNode::Pointer node;
    std::vector<std::string> path;  ///< The names of the groups that hold it, and then its own.
    VecXZ offset;                   ///< Pixels, with those of its groups.
    bool holds_objects = false;
    std::vector<TileBlock> blocks;

    /// The path with slashes between.
    [[nodiscard]] std::string name() const;
};

/// From the bottom up, out of their groups. No tile is decoded. Refuses too many layers or tiles.
std::vector<TiledLayer> list_layers(const TiledNode& map, bool infinite);

enum class NameCase : std::uint8_t { exact, any };

/// The indices of the layers that have the name or path, or are in a group that has.
std::vector<std::size_t> layers_named(const std::vector<TiledLayer>& layers, std::string_view name,
                                      NameCase match);

}  // namespace wend::io::detail
