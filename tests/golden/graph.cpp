#include "scenes/roads.hpp"
#include "tests/golden/cases.hpp"

namespace wend::golden {
namespace {

using detail::ByteWriter;

void write_trips(ByteWriter& out, const Graph& graph) {
    Random random(4);
    GraphQuery query(graph);
    Route route;
    for (int trip = 0; trip < 40; ++trip) {
        const Vec3 from{random.between(0, 2000), 0, random.between(0, 2000)};
        const Vec3 to{random.between(0, 2000), 0, random.between(0, 2000)};
        const EdgePoint beside = graph.nearest_on_edge(to).value();
        write(out, beside.position);
        query.find_path(graph.nearest_node(from).value(), graph.edges()[beside.edge].to, route,
                        {.partial = true});
        for (const double value : {route.cost(), route.length(), static_cast<double>(query.expanded())})
            out.f64(value);
        for (const EdgeIndex edge : query.edges()) out.f64(edge);
        query.find_path(graph.nearest_on_edge(from).value(), beside, route, {.partial = true});
        for (const double value : {route.cost(), route.length(), static_cast<double>(query.expanded())})
            out.f64(value);
    }
}

template <bool Prepared>
void write_searches(ByteWriter& out) {
    scenes::Roads roads = scenes::country_roads(20);
    for (std::size_t i = 0; i < roads.edges.size(); i += 2) roads.edges[i].cost = 60;  // For ties.
    Graph graph = Graph::create(roads.nodes, roads.edges).value();
    if (Prepared) graph.prepare();
    write_trips(out, graph);
    for (EdgeIndex edge = 0; edge < graph.edge_count(); edge += 61) graph.set_open(edge, false).value();
    write_trips(out, graph);
}

/// It is too dense to contract, so it gets landmarks.
void write_tangle(ByteWriter& out) {
    Random random(5);
    std::vector<Vec3> nodes(2500);
    for (Vec3& node : nodes) node = {random.between(0, 2000), 0, random.between(0, 2000)};
    std::vector<GraphEdge> edges(15000);
    for (GraphEdge& edge : edges) edge = {random.below(2500), random.below(2500), {}, false};
    Graph graph = Graph::create(nodes, edges).value();
    graph.prepare();
    write_trips(out, graph);
}

}  // namespace

std::vector<Case> graph_cases() {
    return {{"graph", write_searches<false>, 0x2dd7f3f0c8ec318b},
            {"graph-prepared", write_searches<true>, 0x2e6cabd456275f1b},
            {"graph-landmarks", write_tangle, 0xf5bed6c3b27273ea}};
}

}  // namespace wend::golden
