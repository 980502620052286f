// The encodings of a layer's tile ids. Each stops soon after `expected` of them, and refusals name `owner`.
#pragma once

#include "io/grids/tiled_node.hpp"

namespace wend::io::detail {

/// The four above it flip or rotate the tile's image.
inline constexpr std::uint32_t tile_id_mask = 0x0FFF'FFFF;

std::vector<std::uint32_t> ids_from_csv(std::string_view text, std::size_t expected, const TiledNode& owner);

/// `compression` is empty, `zlib`, `gzip` or `zstd`.
std::vector<std::uint32_t> ids_from_base64(std::string_view text, std::string_view compression,
                                           std::size_t expected, const TiledNode& owner);

}  // namespace wend::io::detail
