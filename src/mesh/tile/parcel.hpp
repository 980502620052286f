#pragma once

#include <wend/base/memory.hpp>

#include <array>

#include "mesh/tile/tile_shape.hpp"

namespace wend::detail {

/// Where a polygon of a cut tile comes from.
struct Piece {
    std::uint32_t source;   ///< The baked polygon.
    std::uint64_t painter;  ///< The serial of the obstacle that paints it, or 0.
};

/// A node of the quadtree that a tile with many obstacles is cut by. A leaf is cut like a small tile, and is
/// kept so that an edit need cut only those that it touches.
struct Parcel {
    explicit Parcel(Memory* memory) : polygons(memory), corners(memory), pieces(memory), surfaces(memory) {}

    std::uint64_t hash = 0;        ///< Of the obstacles over it; 0 until it has been cut.
    std::uint64_t shown_hash = 0;  ///< Of those that no other hides.
    std::array<Owned<Parcel>, 4> quarters;

    // A leaf's. A side on its edge is a seam if ground may go on beyond it.
    Point low;
    Point high;
    Vector<Polygon> polygons;
    Vector<Corner> corners;
    Vector<Piece> pieces;
    Vector<Surface> surfaces;  ///< The painted ones, which are numbered after the baked tile's.
};

}  // namespace wend::detail
