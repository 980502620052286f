#pragma once

#include "mesh/store/filter_table.hpp"
#include "mesh/store/tile_store.hpp"
#include "motion/cells/cell.hpp"

namespace wend::detail {

/// Tiles along a block's side, as a power of 2.
inline constexpr std::uint32_t block_shift = 3;
inline constexpr std::uint32_t block_members = 1U << 2 * block_shift;

inline CellName cell_name(MeshTilePos tile) {
    constexpr std::uint32_t mask = (1U << block_shift) - 1;
    const std::uint32_t x = static_cast<std::uint32_t>(tile.x) ^ 1U << 31U;
    const std::uint32_t z = static_cast<std::uint32_t>(tile.z) ^ 1U << 31U;
    return {std::uint64_t{x >> block_shift} << 32U | z >> block_shift,
            (x & mask) << block_shift | (z & mask)};
}

/// The mesh as the index sees it: under one filter, for the walker that it was baked for.
struct PricedGround {
    const MeshTileStore& tiles;
    const Layout& layout;
    const QueryFilter& filter;

    [[nodiscard]] bool allows(const LinkArc& link) const {
        const Walker& walker = layout.settings.walker;
        return filter.allows(link) && walker.radius <= link.max_radius && walker.height <= link.max_height;
    }
};

/// A way out of a polygon: the index of one of its tile's edges, or else of a link arc after those.
using TileExit = std::uint16_t;

class GatePlanner;
class TileFlood;

/// A tile as a cell of the overlay. Its gates are points of its seams, and the middles of the links to other
/// tiles.
struct TileCell : Cell {
    /// A gate, on the ground.
    struct Site {
        VecXZ at;
        float toll;  ///< Half of a link's cost.
        std::uint16_t gate;
        bool leaves = true;   ///< It leads out of the tile.
        bool arrives = true;  ///< It leads in.
    };
    /// Of the trails to one gate, which form a tree.
    struct Step {
        static constexpr std::uint16_t last = UINT16_MAX;

        TileExit exit;
        std::uint16_t next;
    };

    explicit TileCell(Memory* memory)
        : Cell(memory),
          exits(memory),
          sites(memory),
          first_sites(memory),
          first_steps(memory),
          steps(memory),
          vertex_costs(memory) {}

    /// Null if the tile is too intricate for the index.
    static Owned<TileCell> make(const PricedGround& ground, const Tile& tile, TileFlood& flood,
                                Memory* memory);
    /// For a tile that is still in the mesh: whether it would be made just the same now.
    [[nodiscard]] bool is_current(const PricedGround& ground, GatePlanner& planner) const;

    [[nodiscard]] std::span<const Site> sites_in(std::uint32_t polygon) const {
        return {sites.data() + first_sites[polygon], sites.data() + first_sites[polygon + 1]};
    }
    /// From a vertex, given what it costs to go on from each gate.
    [[nodiscard]] float cost_out(std::uint32_t vertex, std::span<const float> onward) const {
        float least = no_way;
        for (std::size_t gate = 0; gate < gates.size(); ++gate)
            least = std::min(least, vertex_costs[vertex * gates.size() + gate] + onward[gate]);
        return least;
    }
    /// Calls `visit` with each exit on the way from one gate's polygon to another's.
    template <class Visit>
    void for_each_step(std::uint32_t from, std::uint32_t to, Visit visit) const {
        for (std::uint16_t at = first_steps[to * gates.size() + from]; at != Step::last; at = steps[at].next)
            visit(steps[at].exit);
    }

    const Tile* tile = nullptr;
    std::uint64_t inputs = 0;    ///< A hash of all that can change while the tile stays.
    bool has_dead_ends = false;  ///< No way between two gates gains by going into a pocket.
    /// Its costs are mixed, so a flood is slow, and the costs of a polygon's vertices tell those of its
    /// points.
    bool is_estimated = false;
    Vector<TileExit> exits;  ///< For each gate.
    Vector<Site> sites;      ///< By polygon.
    Vector<std::uint16_t> first_sites;
    Vector<std::uint16_t> first_steps;  ///< As `costs`.
    Vector<Step> steps;
    Vector<float> vertex_costs;  ///< From each vertex to each gate.
};

}  // namespace wend::detail
