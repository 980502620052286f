#pragma once

#include "mesh/index/tile_cell.hpp"

namespace wend::detail {

/// Quanta between the gates along an open seam: about 11 m with the default cells, but 3 to 12 to a tile's
/// side.
inline double gate_spacing(const Layout& layout) {
    return layout.tile_quanta / std::clamp(layout.tile_cells / 43.0, 3.0, 12.0);
}

/// Whether a link is so long that it bears on the gates of all the seams of its ends' tiles.
inline bool may_move_gates(VecXZ from, VecXZ to, const Layout& layout) {
    return length(to - from) > layout.tile_quanta;
}

/// Chooses where the index lets paths pass from one tile to another. Both tiles choose the same points.
class GatePlanner {
public:
    struct Planned {
        Gate gate;
        std::uint32_t polygon;
        TileExit exit;
        std::uint32_t order = 0;  ///< Among those that lead to one tile.
    };

    explicit GatePlanner(Memory* memory)
        : portals_(memory), alongs_(memory), links_(memory), gates_(memory) {}

    /// In a cell's order. They last until the next call.
    std::span<const Planned> plan(const PricedGround& ground, const Tile& tile);

private:
    /// A portal on a seam, by lengths along that.
    struct Portal {
        std::int32_t low;
        std::int32_t high;
        /// For the tile with the lesser coordinates, and then the other.
        std::array<Place, 2> places;
        double rate;  ///< The lesser of the two sides'.
        std::uint32_t own_polygon;
        TileExit exit;
        std::uint32_t next = none;  ///< That it is one opening with.
        bool is_first = true;
    };

    struct Seam {
        [[nodiscard]] VecXZ at(double along) const {
            return corner + (side < 2 ? VecXZ{0, along} : VecXZ{along, 0});
        }

        const Layout& layout;
        int side;
        VecXZ corner;  ///< Where lengths along it start.
        CellName beyond;
        double least_rate;
        bool is_busy;  ///< It matters just where a path crosses it.
    };

    void list_portals(const PricedGround& ground, const Tile& tile, int side);
    void join_portals(const PricedGround& ground, const Tile& tile, int side);
    [[nodiscard]] double inset_at(const Portal& portal, std::int32_t end, int side,
                                  const Layout& layout) const;
    void space_evenly(const Seam& seam, const Portal& first, const Portal& last);
    void add_beside_turns(const Seam& seam, const Portal& portal);
    void add_opening(const Seam& seam, std::uint32_t first);
    void add_links(const PricedGround& ground, const Tile& tile);

    Vector<Portal> portals_;
    Vector<double> alongs_;  ///< Sorted: where one opening's gates lie.
    Vector<const LinkArc*> links_;
    Vector<Planned> gates_;
};

}  // namespace wend::detail
