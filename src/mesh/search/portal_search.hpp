#pragma once

#include "mesh/clearance/fitted_links.hpp"
#include "mesh/search/goal_set.hpp"
#include "mesh/search/held_heap.hpp"
#include "mesh/search/leg.hpp"
#include "mesh/tile/marks.hpp"

namespace wend::detail {

class IndexSearch;

struct SearchPlan {
    LinkUse links = LinkUse::forwards;
    bool nearest = false;     ///< It ends with the path to one goal, and not to each.
    bool thorough = false;    ///< Plain A*, with no extra weight on the heuristic.
    double limit = infinity;  ///< Paths that would cost this much are of no use.
    bool exhaustive = false;  ///< If it gets to no goal, it must have been everywhere that it can get.
};

/// Weighted A* over portals. Each node carries its funnel, so a cost is the length of the taut string and not
/// of a zigzag through midpoints. A portal keeps the path that looks best for the goal, and any that is
/// clearly the best to one of its ends, since the path may have to turn there.
///
/// For a wide body, each opening of a portal counts as a portal of its own.
class PortalSearch {
public:
    explicit PortalSearch(Memory* memory)
        : nodes_(memory),
          records_(memory),
          open_(memory),
          marks_(memory),
          arrivals_(memory),
          goal_set_(memory),
          insides_(memory),
          stretches_(memory),
          link_marks_(memory),
          passed_by_(memory),
          fitter_(memory),
          links_(memory) {}

    void reserve(std::size_t slots, std::size_t nodes, std::size_t goals = 1);

    /// Before the first search of a query. The links of the paths that it finds stay good until the next.
    void forget_links(const MeshView& view) {
        if (view.is_wide()) links_.clear(view);
    }
    /// There is at least one goal, and they must last as long as the search. So must a guide to the only one.
    void begin(const MeshView& view, const Spot& start, std::span<const Spot> goals, TurnTree& tree,
               const SearchPlan& plan, IndexSearch* guide = nullptr);
    bool fits(const MeshView& view, const Spot& spot) { return fitter_.fits(view, spot); }
    /// It goes on by straight lines alone.
    void drop_guide() { guide_ = nullptr; }
    /// Expands at most `budget` nodes. True once the search has ended; any slices give the same paths.
    bool advance(const MeshView& view, TurnTree& tree, std::uint64_t budget);
    /// After that, fills `legs` for one of the goals. False if there is no path to it.
    bool legs_to(const MeshView& view, std::size_t goal, Vector<Leg>& legs) const;

    [[nodiscard]] std::size_t nearest_goal() const;

    // After an exhaustive search that got to no goal.
    [[nodiscard]] std::uint32_t node_count() const { return count_of(nodes_); }
    /// A node's polygon, and for a wide body a point of it that the node gets to.
    [[nodiscard]] Spot reached(const MeshView& view, std::uint32_t node) const {
        return {place_of(view, nodes_[node]), view.is_wide() ? insides_[node] : VecXZ{}};
    }
    /// Takes a spot where the body fits in place of the first goal. False if there is no path to it.
    bool end_at(const MeshView& view, const Spot& spot, const TurnTree& tree);

    [[nodiscard]] double cost_to(std::size_t goal) const { return arrivals_[goal].key; }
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
        const MeshView& view;
        std::uint32_t node;
        Funnel funnel;
        double rate;
        const Tile& tile;
        std::uint32_t first_mark;  ///< The tile's portals have one each, and then its links.
    };

    /// An opening that has a mark. Its ends are parts of the portal, from its lesser point.
    struct Stretch {
        double low;
        double high;
        std::uint32_t mark;
        std::uint32_t next;  ///< Of the same portal.
    };

    [[nodiscard]] Place place_of(const MeshView& view, const Node& node) const {
        if (node.portal != nullptr) return view.mesh.tiles().beyond(*node.portal);
        return node.link != nullptr ? beyond(*node.link) : start_.place;
    }
    void arrive(const MeshView& view, Place place, std::uint32_t index, const TurnTree& tree);
    void consult_landmarks(const MeshView& view);
    [[nodiscard]] double estimate(const Funnel& funnel, const Edge& edge, double rate, double least_rate,
                                  VecXZ target, const TurnTree& tree) const;
    [[nodiscard]] double guided_estimate(const Expansion& from, const Node& node, const TurnTree& tree) const;
    [[nodiscard]] double onward_from(const MeshView& view, const Spot& landing) const;
    [[nodiscard]] VecXZ apparent_goal(const Tile& tile, const Edge& edge) const;
    [[nodiscard]] VecXZ target_beyond(const Tile& tile, const Edge& edge) const {
        return goal_set_.landmarks.enabled() ? apparent_goal(tile, edge) : goal_set_.centre;
    }
    [[nodiscard]] double estimate_for_many(const Expansion& from, const Node& node,
                                           const TurnTree& tree) const;
    [[nodiscard]] double estimate_for(const Expansion& from, const Node& node, const TurnTree& tree) const;
    void offer(const Expansion& from, std::uint32_t mark, const Node& node, const TurnTree& tree);
    void take_link(const MeshView& view, const Expansion& from, const LinkArc& link, std::uint32_t mark,
                   TurnTree& tree);
    void take_links(const MeshView& view, const Expansion& from, Place place, TurnTree& tree);
    void cross_at_points(const Expansion& from, const Edge& edge, TurnTree& tree);
    void expand(const MeshView& view, std::uint32_t index, Place place, TurnTree& tree);
    bool passes_by(const MeshView& view, const Expansion& from, const Edge& edge);
    bool turn_to_pockets();
    bool gets_to(const MeshView& view, std::uint32_t node, const Spot& spot);
    std::uint32_t mark_of(std::uint32_t portal_mark, const Opening& opening);
    void take_fitted_links(const MeshView& view, const Expansion& from, Place place, TurnTree& tree);
    void go_through(const MeshView& view, const Expansion& from, const Opening& opening, TurnTree& tree);
    void expand_wide(const MeshView& view, std::uint32_t index, Place place, TurnTree& tree);

    Vector<Node> nodes_;
    Vector<Record> records_;
    HeldHeap open_;
    Marks marks_;
    std::span<const Spot> goals_;
    Vector<Heap::Entry> arrivals_;  ///< For each goal, the least cost so far and its node.
    GoalSet goal_set_;
    SearchPlan plan_;
    IndexSearch* guide_ = nullptr;
    Spot start_;
    std::size_t unreached_ = 0;
    double enough_ = 0;   ///< No node with this estimate or more can better a path.
    Heap::Entry next_{};  ///< The node to expand next.
    double cheapest_ = 1;
    double extra_weight_ = 0;  ///< The heuristic's weight, less 1.
    std::uint64_t expanded_ = 0;

    Girth girth_;
    Vector<VecXZ> insides_;  ///< For each node of a wide body, a point where it enters its polygon.
    Vector<Stretch> stretches_;
    Vector<std::uint32_t> link_marks_;  ///< For each of `links_`.
    Vector<std::uint32_t> passed_by_;   ///< Nodes of an exhaustive search that have left out a pocket.
    bool enters_pockets_ = false;
    Fitter fitter_;
    FittedLinks links_;
};

}  // namespace wend::detail
