#pragma once

#include "mesh/tile.hpp"

namespace wend::detail {

/// The tile beyond each side, or null.
using Neighbors = std::array<const Tile*, side_count>;

/// Makes a tile's edges from its shape and its neighbours' shapes, whatever order they came in.
class Linker {
public:
    Linker(const Layout& layout, Memory* memory)
        : layout_(layout), joins_(memory), portals_(memory), borders_(memory) {}

    void link(Tile& tile, const Neighbors& neighbors);

private:
    /// A stretch that one of the tile's seam sides shares with a neighbour's.
    struct Join {
        std::uint32_t corner;
        std::uint32_t other_corner;
        std::int32_t low;
        std::int32_t high;
        int side;
        double mismatch;  ///< Metres between the two floors.
    };

    void find_joins(const Tile& tile, const Tile& other, int side);
    void keep_closest_joins(std::size_t first, int side);
    void add_seam_edges(Tile& tile, const Neighbors& neighbors, std::span<const Join> joins);
    void add_portal(Tile& tile, std::uint32_t corner, Point from, Point to, Place beyond);

    const Layout& layout_;
    Vector<Join> joins_;
    Vector<std::uint32_t> portals_;  ///< For each corner.
    Vector<GroupBorder> borders_;
};

}  // namespace wend::detail
