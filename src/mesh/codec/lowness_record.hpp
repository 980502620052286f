// The extension of a tile's record that says which polygons are too low for which heights.
#pragma once

#include "base/bytes.hpp"
#include "mesh/tile/layout.hpp"
#include "mesh/tile/tile_shape.hpp"

namespace wend::detail {

/// With its tag and size. Nothing if no ground is low.
void write_lowness(const TileShape& shape, ByteWriter& out);
/// Divides the surfaces of a shape that has just been read. False if the content is damaged.
bool read_lowness(std::span<const std::byte> content, const Layout& layout, TileShape& shape);

}  // namespace wend::detail
