#pragma once

#include "base/cost_heap.hpp"
#include "graph/graph_data.hpp"
#include "graph/hierarchy_query.hpp"

namespace wend::detail {

/// What estimates come from, besides the straight line. With either, a node that cannot lead to the goal is
/// left out.
struct Guide {
    HierarchyQuery* potentials = nullptr;
    const Landmarks* landmarks = nullptr;
};

/// A* over a graph's own arcs, at their present costs.
class NodeSearch {
public:
    enum class Outcome : std::uint8_t { found, exhausted, paused };

    NodeSearch(const GraphData& graph, Memory* memory);

    /// `goals` must rise, and last as long as the search. `nearest` is kept up unless `watched` is `none`.
    void start(NodeIndex start, std::span<const NodeIndex> goals, const Guide& guide, NodeIndex watched);
    /// Expands nodes, taking each from `budget`. Slices do not change the result.
    Outcome run(std::uint64_t& budget);
    /// The goal that was found.
    [[nodiscard]] NodeIndex found() const { return frontier_.top().item; }
    /// Of the nodes reached, the nearest to the watched one; a tie goes to the lower.
    [[nodiscard]] NodeIndex nearest() const { return nearest_.item; }
    /// The way to a node that has been reached, labelled with its edges.
    void trace(NodeIndex end, Walk& walk) const;

private:
    struct Label {
        double cost = 0;
        NodeIndex parent = none;
        std::uint32_t stamp = 0;  ///< `stamp_` while it waits, one more once expanded, and less if stale.
    };

    [[nodiscard]] bool is_goal(NodeIndex node) const;
    bool improve(NodeIndex node, NodeIndex parent, double cost);
    [[nodiscard]] double estimate(NodeIndex node) const;
    void enqueue(NodeIndex node, double cost);
    void expand_first();
    void run_through_bends(std::uint64_t& budget);

    const GraphData& graph_;
    Vector<Label> labels_;
    CostHeap frontier_;
    Vector<NodeIndex> bends_;  ///< Reached by the last expansion, and not yet run through.
    Guide guide_;
    Landmarks::Heights aim_{};
    std::span<const NodeIndex> goals_;
    NodeIndex goal_ = none;  ///< The only one, or `none` if there are several.
    Box goal_box_;
    std::uint32_t stamp_ = 0;
    std::uint64_t dequeued_ = 0;
    std::uint64_t bends_allowed_ = 0;
    NodeIndex watched_ = none;
    NearestItem nearest_;
};

}  // namespace wend::detail
