#pragma once

#include "mesh/search/index_search.hpp"
#include "mesh/search/portal_search.hpp"

namespace wend::detail {

/// Finds the polygons of an ordinary path, by the quickest search that serves. Paths and corridors both use
/// it.
class LegSearch {
public:
    explicit LegSearch(Memory* memory)
        : portals_(memory),
          index_(memory),
          survey_(memory),
          legs_(memory),
          insides_{Vector<VecXZ>(memory), Vector<VecXZ>(memory)} {}

    void reserve(std::size_t slots, std::size_t nodes, std::size_t goals = 1);

    /// As `PortalSearch`'s.
    void begin(const MeshView& view, const Spot& start, std::span<const Spot> goals, TurnTree& tree,
               const SearchPlan& plan);
    /// Expands at most `budget` nodes. True once the search has ended; any slices give the same paths.
    bool advance(const MeshView& view, TurnTree& tree, std::uint64_t budget);
    /// Nodes expanded since the search began.
    [[nodiscard]] std::uint64_t expanded() const { return expanded_; }

    /// Those of the tiles that it has gone through polygon by polygon.
    [[nodiscard]] std::span<const std::uint32_t> slots() const {
        return is_on_portals() ? portals_.slots() : std::span<const std::uint32_t>();
    }
    /// Call it after each edit. False if what it has read of the index has changed.
    bool survives_edit(const MeshView& view) { return index_.survives_edit(view); }
    /// Lets it go on even so.
    void recover(const MeshView& view, TurnTree& tree);

    // After the end.
    [[nodiscard]] bool has_path() const { return is_on_portals() ? cost_to(0) < infinity : !legs_.empty(); }
    [[nodiscard]] std::size_t nearest_goal() const { return is_on_portals() ? portals_.nearest_goal() : 0; }
    /// 0 if it does not know.
    [[nodiscard]] double cost_to(std::size_t goal) const {
        return is_on_portals() ? portals_.cost_to(goal) : 0;
    }
    /// Fills `legs` for one of the goals. False if there is no path to it.
    bool legs_to(const MeshView& view, std::size_t goal, Vector<Leg>& legs) const;
    /// Those legs have their funnels in the tree.
    [[nodiscard]] bool has_funnels() const { return is_on_portals(); }
    /// An exhaustive search that got to no goal has ended with this.
    PortalSearch& portals() { return portals_; }

private:
    /// In the order that they are tried.
    enum class Stage : std::uint8_t {
        nearby,   ///< A few portals, if the goal is near.
        index,    ///< The walker's path, which may do for a larger body too.
        guide,    ///< The index again, for its costs to the goal.
        portals,  ///< With that guide, if there is one.
    };

    [[nodiscard]] bool is_on_portals() const { return stage_ == Stage::nearby || stage_ == Stage::portals; }
    void begin_index(const MeshView& view, TurnTree& tree);
    void begin_portals(const MeshView& view, TurnTree& tree, IndexSearch* guide);
    bool advance_portals(const MeshView& view, TurnTree& tree, std::uint64_t& budget, std::uint64_t most);
    bool end_index(const MeshView& view, TurnTree& tree);
    bool body_fits(const MeshView& view);

    PortalSearch portals_;
    IndexSearch index_;
    GapSurvey survey_;
    Vector<Leg> legs_;  ///< From the index.
    std::array<Vector<VecXZ>, 2> insides_;
    Spot start_;
    std::span<const Spot> goals_;
    SearchPlan plan_;
    Stage stage_ = Stage::portals;
    std::uint64_t nearby_nodes_ = 0;
    std::uint32_t restarts_ = 0;
    std::uint64_t expanded_ = 0;
};

}  // namespace wend::detail
