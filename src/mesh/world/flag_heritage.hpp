// Which flags a tile that is baked again takes over from the one before it.
#pragma once

#include "mesh/carve/overlay.hpp"

namespace wend::detail {

struct Inheritance {
    Vector<PolygonFlags> flags;  ///< For each new polygon; empty if none has any.
    Vector<FlagRule> rules;      ///< To flag marked ground that is gone, should it come back.
};

/// A polygon takes the flags of the latest rule that reaches it. But where the game has since flagged an old
/// polygon otherwise, one of the same area that shares half of its ground or of that one's takes those, as
/// does new marked ground beside it. `old` may be null.
Inheritance inherit_flags(const Overlay& overlay, const TileShape* old, const TileShape& fresh,
                          const Layout& layout, Memory* memory);

/// The numbers of a shape's polygons that a rule reaches.
Vector<std::uint32_t> polygons_reached(const FlagRule& rule, const TileShape& shape, const Layout& layout,
                                       Memory* memory);
/// Whether it reaches what an obstacle paints.
bool reaches(const FlagRule& rule, const Stamp& paint, const Layout& layout, Memory* memory);

}  // namespace wend::detail
