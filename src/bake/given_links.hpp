// Decides which tile holds each of the ground's own links.
#pragma once

#include <wend/bake/bake.hpp>

#include "bake/tile_baker.hpp"

namespace wend::detail {

/// The tiles within a link's reach of one of its ends.
CellRange tiles_in_reach(Vec3 end, const Link& link, const Layout& layout);

/// Adds each link to the tile under its start or, if that has no polygons, to the first in reach that has.
/// `shapes` are all that have polygons in `range`, in order. A tile outside it is baked when that decides an
/// owner, so that every part of a world agrees.
Result<> place_given_links(const GroundData& ground, const Layout& layout, const CellRange& range,
                           std::span<TileShape* const> shapes, BakeObserver* observer, Memory* memory);

}  // namespace wend::detail
