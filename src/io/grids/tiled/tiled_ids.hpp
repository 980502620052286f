// The encodings of a layer's tile ids. Refusals name `owner`.
#pragma once

#include "io/grids/tiled/tiled_node.hpp"

namespace wend::io::detail {

/// The four above it flip or rotate the tile's image.
inline constexpr std::uint32_t tile_id_mask = 0x0FFF'FFFF;

void read_csv_ids(std::string_view text, const TakeIds& take, const TiledNode& owner);

/// `compression` is empty, `zlib`, `gzip` or `zstd`. No more is unpacked than `take` wants.
void read_base64_ids(std::string_view text, std::string_view compression, const TakeIds& take,
                     const TiledNode& owner);

}  // namespace wend::io::detail
