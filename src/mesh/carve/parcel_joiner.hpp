#pragma once

#include "mesh/tile/layout.hpp"
#include "mesh/tile/parcel.hpp"

namespace wend::detail {

/// Makes the polygons of a tile from those of its parcels. Sides that face each other across a parcel's edge
/// are split to match and joined, and the rest of that edge is wall. `shape` comes with the baked tile's
/// surfaces and heights, and no polygons.
void join_parcels(std::span<const Parcel* const> leaves, const Layout& layout, TileShape& shape,
                  Vector<Piece>& pieces);

}  // namespace wend::detail
