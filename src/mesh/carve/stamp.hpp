#pragma once

#include <wend/mesh/volumes.hpp>

#include "mesh/tile/tile.hpp"
#include "mesh/tile/tile_span.hpp"

namespace wend::detail {

/// An obstacle as it is carved out of the mesh: solid ones are already widened by the walker.
struct Stamp {
    Vector<VecXZ> ring;  ///< Convex, on the lattice.
    HeightRange floors;  ///< The heights of the ground that it affects.
    std::uint8_t area = 0;
    PolygonFlags flags = 0;  ///< Of what it paints.
    // Both are set by `seal`.
    Rect bounds{};
    std::uint64_t hash = 0;  ///< Of how it cuts.

    void seal();
    /// Whether it affects ground at a height, at a point of the lattice or within some quanta of it.
    [[nodiscard]] bool covers(VecXZ at, double height, double margin = 0) const;

    /// The lowest ground that it affects for a body of some height. Only a solid takes headroom.
    [[nodiscard]] double lowest_floor_for(double height, const Layout& layout) const {
        return area == 0 ? floors.low - (height - layout.settings.walker.height) : floors.low;
    }

    /// Whether they cut alike, whatever their flags.
    friend bool operator==(const Stamp& a, const Stamp& b) {
        return a.ring == b.ring && a.floors.low == b.floors.low && a.floors.high == b.floors.high &&
               a.area == b.area;
    }
};

/// Or what is wrong with it.
Result<Stamp> stamp_of(const Obstacle& obstacle, const Layout& layout, Memory* memory);

inline TileSpan tiles_under(const Stamp& stamp, const Layout& layout) {
    return TileSpan::under(stamp.bounds, layout);
}

/// A stamp, and its obstacle's serial.
struct PlacedStamp {
    std::uint64_t serial;
    const Stamp* stamp;
};

}  // namespace wend::detail
