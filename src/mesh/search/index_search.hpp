#pragma once

#include "mesh/index/tile_flood.hpp"
#include "mesh/search/leg.hpp"
#include "mesh/tile/marks.hpp"
#include "motion/cells/block_search.hpp"

namespace wend::detail {

/// Searches the mesh's index from one spot to another, for the walker that the mesh was baked for. It gives
/// the polygons of that walker's path, or guides the search for another body.
class IndexSearch {
public:
    using Outcome = BlockSearch::Outcome;

    explicit IndexSearch(Memory* memory)
        : from_start_(memory),
          to_goal_(memory),
          blocks_(memory),
          hops_(memory),
          names_(memory),
          tile_marks_(memory),
          guides_(memory),
          guide_costs_(memory) {}

    void reserve(std::size_t slots, std::size_t nodes);

    /// It has then read nothing.
    void forget() { names_.clear(); }
    /// For a path that costs under `limit`. False if the index cannot serve.
    bool begin(const MeshView& view, const Spot& start, const Spot& goal, double limit);
    /// After that search, starts it again as one that goes on a while longer, for `cost_from`.
    void begin_guide(const MeshView& view);
    /// Expands nodes, taking each from `budget`.
    Outcome advance(const MeshView& view, std::uint64_t& budget);
    /// Call it after each edit. False if a part of the index that it has read has changed, or is gone.
    bool survives_edit(const MeshView& view);

    /// After the end, replaces `legs`, which have no funnels yet. False if there is no path.
    bool list_legs(const MeshView& view, Vector<Leg>& legs);
    /// After a guide's end: about what the way to the goal costs from a vertex, or less. 0 if it is unknown.
    double cost_from(const MeshView& view, const Tile& tile, std::uint32_t vertex);

private:
    class Source;

    /// What is known of one tile. Its costs in `guide_costs_` are those of its vertices, and then its gates.
    struct Guide {
        const TileCell* cell;
        std::uint32_t first;
    };

    bool measure_ends(const MeshView& view, double tolerance);
    Guide guide_to(const MeshView& view, const Tile& tile);

    Spot start_;
    Spot goal_;
    float limit_ = no_way;
    BlockSearch::Plan plan_;
    TileFlood from_start_;
    TileFlood to_goal_;
    BlockSearch blocks_;
    Vector<Hop> hops_;
    bool stays_in_tile_ = false;   ///< Some way does, under the limit.
    std::uint64_t owed_ = 0;       ///< Nodes of the floods that the budget has yet to pay for.
    Vector<std::uint64_t> names_;  ///< Of the blocks that it has asked for.
    std::uint64_t version_ = 0;    ///< The index's, when those were last known to be current.
    Marks tile_marks_;
    Vector<Guide> guides_;
    Vector<float> guide_costs_;
};

}  // namespace wend::detail
