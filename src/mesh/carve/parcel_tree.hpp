// Cuts a tile that has many obstacles in parcels, so that one more costs what it touches.
#pragma once

#include "mesh/carve/stamp.hpp"

namespace wend::detail {

/// Never 0. The stamps are in the order of their serials.
std::uint64_t hash_of(std::span<const PlacedStamp> stamps);

/// Whether so many stamps are better cut in parcels than all together.
bool needs_parcels(std::size_t stamps, const Layout& layout);

/// Brings a tree up to date with the stamps over its tile, and lists its leaves. What it then holds depends
/// on those stamps alone. It must be new, or have been cut from the same baked shape.
void cut_parcels(Parcel& root, const TileShape& baked, std::span<const PlacedStamp> stamps,
                 const Layout& layout, Vector<const Parcel*>& leaves);

}  // namespace wend::detail
