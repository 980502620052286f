#pragma once

#include "mesh/search/goal_set.hpp"
#include "mesh/search/held_heap.hpp"
#include "mesh/search/leg.hpp"
#include "mesh/tile/marks.hpp"

namespace wend::detail {

struct SearchPlan {
    LinkUse links = LinkUse::forwards;
    bool nearest = false;     ///< It ends with the path to one goal, and not to each.
    bool thorough = false;    ///< Plain A*, with no extra weight on the heuristic.
    double limit = infinity;  ///< Paths that would cost this much are of no use.
};

/// Weighted A* over portals. Each node carries its funnel, so a cost is the length of the taut string and not
/// of a zigzag through midpoints. A portal keeps the path that looks best for the goal, and any that is
/// clearly the best to one of its ends, since the path may have to turn there.
class PortalSearch {
public:
    explicit PortalSearch(Memory* memory)
        : nodes_(memory),
          records_(memory),
          open_(memory),
          marks_(memory),
          arrivals_(memory),
          goal_set_(memory) {}

    void reserve(std::size_t slots, std::size_t nodes, std::size_t goals = 1);

    /// There is at least one goal, and they must last as long as the search.
    void begin(const MeshView& view, const Spot& start, std::span<const Spot> goals, TurnTree& tree,
               const SearchPlan& plan);
    /// Expands at most `budget` nodes. True once the search has ended; any slices give the same paths.
    bool advance(const MeshView& view, TurnTree& tree, std::uint64_t budget);
    /// After that, fills `legs` for one of the goals. False if there is no path to it.
    bool legs_to(const MeshView& view, std::size_t goal, Vector<Leg>& legs) const;

    [[nodiscard]] std::size_t nearest_goal() const;

    /// Nodes expanded since the search began.
    [[nodiscard]] std::uint64_t expanded() const { return expanded_; }
    /// Those of the tiles that it has gone through.
    [[nodiscard]] std::span<const std::uint32_t> slots() const { return marks_.slots(); }

private:
    struct Node {
        const Edge* portal;
        Funnel funnel;
        std::uint32_t before;
        bool settled = false;  ///< Expanded, or beaten everywhere by another.
        const LinkArc* link = nullptr;
    };

    /// Costs to a portal's two ends, the lesser point first, and the estimate through it.
    struct Costs {
        double first;
        double second;
        double estimate;
    };

    /// What is known of a portal.
    struct Record {
        Costs least;         ///< Each over all of its nodes.
        std::uint32_t node;  ///< The one with the least estimate.
    };

    /// What one expansion works from.
    struct Expansion {
        std::uint32_t node;
        Funnel funnel;
        double rate;
        const Tile& tile;
        std::uint32_t first_mark;  ///< The tile's portals have one each, and then its links.
    };

    [[nodiscard]] Place place_of(const MeshView& view, const Node& node) const {
        if (node.portal != nullptr) return view.mesh.tiles().beyond(*node.portal);
        return node.link != nullptr ? beyond(*node.link) : start_.place;
    }
    void arrive(const MeshView& view, Place place, std::uint32_t index, const TurnTree& tree);
    void consult_landmarks(const MeshView& view);
    [[nodiscard]] double estimate(const Funnel& funnel, const Edge& edge, double rate, VecXZ target,
                                  const TurnTree& tree) const;
    [[nodiscard]] VecXZ apparent_goal(const Tile& tile, const Edge& edge) const;
    [[nodiscard]] VecXZ target_beyond(const Tile& tile, const Edge& edge) const {
        return goal_set_.landmarks.enabled() ? apparent_goal(tile, edge) : goal_set_.centre;
    }
    [[nodiscard]] double estimate_for_many(const Expansion& from, const Node& node,
                                           const TurnTree& tree) const;
    void offer(const Expansion& from, std::uint32_t mark, const Node& node, const TurnTree& tree);
    void take_links(const MeshView& view, const Expansion& from, Place place, TurnTree& tree);
    void cross_at_points(const Expansion& from, const Edge& edge, TurnTree& tree);
    void expand(const MeshView& view, std::uint32_t index, Place place, TurnTree& tree);

    Vector<Node> nodes_;
    Vector<Record> records_;
    HeldHeap open_;
    Marks marks_;
    std::span<const Spot> goals_;
    Vector<Heap::Entry> arrivals_;  ///< For each goal, the least cost so far and its node.
    GoalSet goal_set_;
    SearchPlan plan_;
    Spot start_;
    std::size_t unreached_ = 0;
    double enough_ = 0;   ///< No node with this estimate or more can better a path.
    Heap::Entry next_{};  ///< The node to expand next.
    double cheapest_ = 1;
    double extra_weight_ = 0;  ///< The heuristic's weight, less 1.
    std::uint64_t expanded_ = 0;
};

}  // namespace wend::detail
