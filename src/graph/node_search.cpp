// Most nodes of a road are mere bends, where there is nothing to choose. The search runs through them at
// once, without an estimate or a turn in the queue. A bend that is later reached more cheaply from its other
// side is run through again, so the result stays exact.
#include "graph/node_search.hpp"

#include "base/simd.hpp"

namespace wend::detail {
namespace {

/// Bends that one expansion may run through: a few at first, so that a short search stays short.
std::uint64_t bend_allowance(std::uint64_t dequeued) { return std::min<std::uint64_t>(dequeued / 2, 96); }

}  // namespace

NodeSearch::NodeSearch(const GraphData& graph, Memory* memory)
    : graph_(graph), labels_(graph.positions.size(), memory), frontier_(memory), bends_(memory) {}

void NodeSearch::start(NodeIndex start, std::span<const NodeIndex> goals, const Guide& guide,
                       NodeIndex watched) {
    if (stamp_ > none - 4) {
        std::ranges::fill(labels_, Label{});
        stamp_ = 0;
    }
    stamp_ += 2;
    frontier_.clear();
    bends_.clear();
    guide_ = guide;
    if (guide.landmarks != nullptr) aim_ = guide.landmarks->aim_at(goals);
    goals_ = goals;
    goal_ = goals.size() == 1 ? goals[0] : none;
    goal_box_ = {};
    for (const NodeIndex goal : goals) goal_box_.include(graph_.positions[goal]);
    dequeued_ = 0;
    watched_ = watched;
    nearest_ = {};
    improve(start, none, 0);
    enqueue(start, 0);
}

inline bool NodeSearch::is_goal(NodeIndex node) const {
    return goal_ != none ? node == goal_ : std::ranges::binary_search(goals_, node);
}

inline bool NodeSearch::improve(NodeIndex node, NodeIndex parent, double cost) {
    Label& label = labels_[node];
    if (cost >= (label.stamp < stamp_ ? infinity : label.cost)) return false;
    label = {cost, parent, stamp_};
    prefetch(graph_.row(node).data());
    prefetch(&graph_.positions[node]);
    if (watched_ != none) {
        const NearestItem here{node, gap_squared(graph_.positions[node], graph_.positions[watched_])};
        if (here.beats(nearest_)) nearest_ = here;
    }
    return true;
}

inline double NodeSearch::estimate(NodeIndex node) const {
    if (guide_.potentials != nullptr) return guide_.potentials->cost_to_target(node);
    const Vec3 here = graph_.positions[node];
    const Vec3 there = goal_ != none ? goal_box_.min : nearest_in(goal_box_, here);
    const double straight = graph_.estimate_per_metre * length(there - here);
    return guide_.landmarks == nullptr ? straight
                                       : std::max(straight, guide_.landmarks->least_cost(node, aim_));
}

inline void NodeSearch::enqueue(NodeIndex node, double cost) {
    const double total = cost + estimate(node);
    if (total < infinity) frontier_.push({total, node});
}

inline void NodeSearch::expand_first() {
    const NodeIndex node = frontier_.top().item;
    // The neighbours arrive from memory while the queue is mended.
    for (const GraphArc& arc : graph_.row(node)) {
        prefetch(&labels_[arc.to]);
        prefetch(&graph_.row_starts[arc.to]);
    }
    frontier_.pop();
    Label& label = labels_[node];
    ++label.stamp;
    const double reached = label.cost;
    for (const GraphArc& arc : graph_.row(node)) {
        if (!improve(arc.to, node, reached + arc.cost)) continue;
        if (graph_.bends[arc.to] != 0) {
            bends_.push_back(arc.to);
        } else {
            enqueue(arc.to, reached + arc.cost);
        }
    }
}

/// Follows the last of `bends_` to the next junction. If the budget ends first, its place is kept there.
inline void NodeSearch::run_through_bends(std::uint64_t& budget) {
    NodeIndex node = bends_.back();
    bends_.pop_back();
    if (labels_[node].stamp != stamp_) return;
    NodeIndex behind = labels_[node].parent;
    double cost = labels_[node].cost;
    while (bends_allowed_ > 0 && !is_goal(node) && graph_.bends[node] != 0) {
        if (budget == 0) {
            bends_.push_back(node);
            return;
        }
        --budget;
        --bends_allowed_;
        ++labels_[node].stamp;
        const std::span<const GraphArc> row = graph_.row(node);
        if (row.empty()) return;
        const GraphArc& onward = row[static_cast<std::size_t>(row[0].to == behind) & (row.size() - 1)];
        cost += onward.cost;
        if (!improve(onward.to, node, cost)) return;
        behind = node;
        node = onward.to;
    }
    enqueue(node, cost);
}

NodeSearch::Outcome NodeSearch::run(std::uint64_t& budget) {
    std::uint64_t left = budget;
    Outcome outcome = Outcome::paused;
    while (true) {
        if (!bends_.empty()) {
            const std::size_t waiting = bends_.size();
            run_through_bends(left);
            if (bends_.size() == waiting) break;
        } else if (frontier_.empty() || is_goal(frontier_.top().item)) {
            outcome = frontier_.empty() ? Outcome::exhausted : Outcome::found;
            break;
        } else if (labels_[frontier_.top().item].stamp != stamp_) {
            frontier_.pop();
        } else if (left > 0) {
            --left;
            bends_allowed_ = bend_allowance(dequeued_++);
            expand_first();
        } else {
            break;
        }
    }
    budget = left;
    return outcome;
}

void NodeSearch::trace(NodeIndex end, Walk& walk) const {
    walk.nodes.assign(1, end);
    walk.labels.clear();
    for (NodeIndex node = end; labels_[node].parent != none; node = labels_[node].parent) {
        const NodeIndex parent = labels_[node].parent;
        GraphArc cheapest{.cost = infinity};
        for (const GraphArc& arc : graph_.row(parent)) {
            if (arc.to == node && arc.cost < cheapest.cost) cheapest = arc;
        }
        walk.nodes.push_back(parent);
        walk.labels.push_back(cheapest.edge);
    }
    std::ranges::reverse(walk.nodes);
    std::ranges::reverse(walk.labels);
}

}  // namespace wend::detail
