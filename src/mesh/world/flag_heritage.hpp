// Which flags a tile that is baked again takes over from the one before it.
#pragma once

#include "mesh/carve/overlay.hpp"

namespace wend::detail {

/// For each polygon of `fresh`; empty if none has any. A polygon takes the flags of the latest rule that
/// reaches it. But where the game has since flagged an old polygon otherwise, one of the same area that
/// shares half of its ground or of that one's takes those. `old` may be null.
Vector<PolygonFlags> inherited_flags(const Overlay& overlay, const TileShape* old, const TileShape& fresh,
                                     const Layout& layout, Memory* memory);

}  // namespace wend::detail
