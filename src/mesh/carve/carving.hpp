#pragma once

#include "mesh/carve/stamp.hpp"

namespace wend::detail {

/// Whether a tile is as those stamps would cut it.
bool is_carved_by(const Tile& tile, std::span<const PlacedStamp> stamps);

/// The tile that stamps, in the order of their serials, make of another's baked shape. Null when none changes
/// that. It takes the other's parcels, to cut again only those that differ. Safe from any thread.
Owned<Tile> carve(Tile& tile, std::span<const PlacedStamp> stamps, const Layout& layout);

}  // namespace wend::detail
