#include "graph/landmarks.hpp"

#include <numeric>

#include "base/cost_heap.hpp"
#include "graph/graph_data.hpp"

namespace wend::detail {
namespace {

/// Finds every node's cost from one, or to one, by Dijkstra's method.
class CostSweep {
public:
    explicit CostSweep(const GraphData& graph)
        : graph_(graph),
          starts_(graph.positions.size() + 1, graph.memory),
          touching_(2 * graph.edges.size(), graph.memory),
          costs_(graph.memory),
          frontier_(graph.memory) {
        for (const GraphEdge& edge : graph.edges) {
            for (const NodeIndex end : {edge.from, edge.to}) ++starts_[end];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (EdgeIndex index = 0; index < graph.edges.size(); ++index) {
            for (const NodeIndex end : {graph.edges[index].from, graph.edges[index].to})
                touching_[--starts_[end]] = index;
        }
    }

    /// Valid until the next call.
    std::span<const double> run(NodeIndex origin, Heading heading) {
        costs_.assign(graph_.positions.size(), infinity);
        costs_[origin] = 0;
        for (frontier_.push({0, origin}); !frontier_.empty();) {
            const auto [reached, node] = frontier_.pop();
            if (reached == costs_[node]) spread_from(node, heading);
        }
        return costs_;
    }

private:
    void spread_from(NodeIndex node, Heading heading) {
        for (std::uint32_t i = starts_[node]; i < starts_[node + 1]; ++i) {
            const GraphEdge& edge = graph_.edges[touching_[i]];
            if (!edge.two_way && node != (heading == along ? edge.from : edge.to)) continue;
            const NodeIndex other = node == edge.from ? edge.to : edge.from;
            const double cost = costs_[node] + graph_.built_cost(touching_[i]);
            if (cost >= costs_[other]) continue;
            costs_[other] = cost;
            frontier_.push({cost, other});
        }
    }

    const GraphData& graph_;
    Vector<std::uint32_t> starts_;
    Vector<EdgeIndex> touching_;  ///< Each node's edges, in and out.
    Vector<double> costs_;
    CostHeap frontier_;
};

/// Infinite for each node of the largest component, and negative for the others.
Vector<double> unvisited_mainland(const GraphData& graph) {
    Vector<std::uint32_t> sizes(graph.component_count, graph.memory);
    for (const std::uint32_t component : graph.components) ++sizes[component];
    const auto largest = static_cast<std::uint32_t>(std::ranges::max_element(sizes) - sizes.begin());
    Vector<double> marks(graph.memory);
    for (const std::uint32_t component : graph.components)
        marks.push_back(component == largest ? infinity : -1);
    return marks;
}

}  // namespace

// Each landmark is the node of the largest component that lies furthest from those before it.
Landmarks::Landmarks(const GraphData& graph) : heights_(graph.positions.size(), graph.memory) {
    CostSweep sweep(graph);
    Vector<double> remoteness = unvisited_mainland(graph);
    for (std::size_t i = 0; i < Heights().size(); i += 2) {
        const auto landmark =
            static_cast<NodeIndex>(std::ranges::max_element(remoteness) - remoteness.begin());
        for (const Heading heading : {along, against}) {
            const std::span<const double> costs = sweep.run(landmark, heading);
            for (NodeIndex node = 0; node < costs.size(); ++node) {
                heights_[node][i + heading] = heading == along ? costs[node] : -costs[node];
                remoteness[node] = std::min(remoteness[node], costs[node]);
            }
        }
    }
}

Landmarks::Heights Landmarks::aim_at(std::span<const Terminal> targets) const {
    Heights aim;
    aim.fill(infinity);
    for (const Terminal& target : targets) {
        for (std::size_t i = 0; i < aim.size(); ++i) {
            const double height = heights_[target.node][i];
            aim[i] = std::min(aim[i], height * (height > 0 ? 1 - 1e-12 : 1 + 1e-12) + target.cost);
        }
    }
    return aim;
}

}  // namespace wend::detail
