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
    /// A side that lies on a line between parcels, and may have ground beyond it.
    struct Rim {
        std::int32_t line;  ///< Twice its x, or one more than twice its z.
        std::int32_t low;
        std::int32_t high;
        std::uint32_t corner;
        bool rising;  ///< Those that face each other run in opposite directions.
    };

    explicit Parcel(Memory* memory)
        : polygons(memory), corners(memory), pieces(memory), surfaces(memory), rims(memory) {}

    std::uint64_t hash = 0;        ///< Of the obstacles over it; 0 until it has been cut.
    std::uint64_t shown_hash = 0;  ///< Of those that no other hides.
    std::array<Owned<Parcel>, 4> quarters;

    Point low;
    Point high;

    // A leaf's.
    Vector<Polygon> polygons;
    Vector<Corner> corners;
    Vector<Piece> pieces;
    Vector<Surface> surfaces;  ///< The painted ones, which are numbered after the baked tile's.
    Vector<Rim> rims;          ///< By corner. Each is a wall until it is joined.
};

/// Whether one of them can stand for the other, among those that obstacles make.
inline bool are_painted_alike(const Surface& one, const Surface& other) {
    return one.shares_heights_with(other) && one.area == other.area && one.lowness == other.lowness &&
           one.flags == other.flags;
}

}  // namespace wend::detail
