// A tile's barriers as bytes; docs/wend-format.md gives the layout.
#pragma once

#include "base/bytes.hpp"
#include "mesh/tile/barriers.hpp"
#include "mesh/tile/layout.hpp"

namespace wend::detail {

/// Writes the whole extension, with its tag and size.
void write_barriers(const Barriers& barriers, ByteWriter& out);

/// Replaces `barriers` from the extension's content. False if that is damaged.
bool read_barriers(std::span<const std::byte> content, const Layout& layout, Barriers& barriers);

}  // namespace wend::detail
