#pragma once

#include "base/access.hpp"
#include "graph/dijkstra.hpp"
#include "graph/graph_data.hpp"
#include "scenes/roads.hpp"

namespace wend::testing {

/// On a coarse lattice, so that ties and edges of no length abound; with chains, loops and twin edges.
inline Graph random_graph(Random& random) {
    std::vector<Vec3> nodes(1 + random.below(90));
    const auto count = static_cast<std::uint32_t>(nodes.size());
    for (Vec3& node : nodes) node = {1.0 * random.below(5), 1.0 * random.below(2), 1.0 * random.below(5)};
    const std::uint32_t one_way_tenths = random.below(3) * 3;
    const double rate = random.below(2) == 0 ? 1 : 0.125;
    std::vector<GraphEdge> edges;
    const auto join = [&](NodeIndex from, NodeIndex to) {
        GraphEdge edge{.from = from, .to = to, .two_way = random.below(10) >= one_way_tenths};
        if (random.below(2) == 0)
            edge.cost = rate * std::ceil(distance(nodes[from], nodes[to]) + random.below(2));
        edges.push_back(edge);
    };
    for (NodeIndex node = 1; node < count; ++node) {
        if (random.below(8) > 0) join(node - 1, node);
    }
    for (std::uint32_t left = random.below(random.below(2) == 0 ? count / 3 : 2 * count); left > 0; --left) {
        const NodeIndex from = random.below(count);
        join(from, random.below(count));
    }
    return Graph::create(nodes, edges, {random.below(2) == 0 ? GraphSettings::derived : rate}).value();
}

inline Graph country(std::uint32_t side,
                     std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
    const scenes::Roads roads = scenes::country_roads(side);
    return Graph::create(roads.nodes, roads.edges, {}, memory).value();
}

/// What `prepare` does only for a large graph that resists contraction.
inline void give_landmarks(Graph& graph) {
    detail::GraphData& data = detail::Access::data(graph);
    data.landmarks.emplace(data);
}

inline void prepare_at_random(Graph& graph, Random& random) {
    const std::uint32_t kind = random.below(3);
    if (kind == 0) graph.prepare();
    if (kind == 1) give_landmarks(graph);
}

}  // namespace wend::testing
