#include "drawing.hpp"
#include "routes.hpp"

namespace wend::python {
namespace {

/// `costs` may be empty.
Result<Graph> graph_of(std::span<const Vec3> nodes, std::span<const Trip<NodeIndex>> ends,
                       std::span<const double> costs, std::span<const std::uint8_t> two_way,
                       std::optional<double> min_cost_per_metre) {
    if (two_way.size() != ends.size() || (!costs.empty() && costs.size() != ends.size()))
        return Error(ErrorCode::bad_argument, "costs and two_way need a value for each of ", ends.size(),
                     " edges");
    std::vector<GraphEdge> edges(ends.size());
    for (std::size_t i = 0; i < edges.size(); ++i) {
        edges[i] = {.from = ends[i].start, .to = ends[i].goal, .two_way = two_way[i] != 0};
        if (!costs.empty()) edges[i].cost = costs[i];
    }
    return Graph::create(nodes, edges, {min_cost_per_metre});
}

auto edge_columns(const Graph& graph) {
    std::tuple<List<Trip<NodeIndex>>, List<double>, List<std::uint8_t>> columns;
    auto& [ends, costs, two_way] = columns;
    for (const GraphEdge& edge : graph.edges()) {
        costs.push_back(need(graph.cost(static_cast<EdgeIndex>(ends.size()))));
        ends.push_back({edge.from, edge.to});
        two_way.push_back(edge.two_way ? 1 : 0);
    }
    return columns;
}

auto with_nodes(Routes route, const GraphQuery& query) {
    return std::tuple(std::move(route), owned(query.nodes()), owned(query.edges()));
}

void define_graph_query(const Scope& query) {
    query.def("expanded", &GraphQuery::expanded)
        .def("find_paths", find_paths<NodeIndex, GraphQuery, GraphOptions>)
        .def("resume",
             [](GraphQuery& self, Budget budget) { return with_nodes(resume(self, budget, {}), self); })
        .def("find_path",
             [](GraphQuery& self, NodeIndex start, NodeIndex goal, const GraphOptions& options) {
                 const auto search = [&](Route& route) {
                     return self.find_path(start, goal, route, options);
                 };
                 return with_nodes(searched({}, search), self);
             })
        .def("find_path_to_any", [](GraphQuery& self, NodeIndex start, std::span<const NodeIndex> goals,
                                    const GraphOptions& options) {
            const auto search = [&](Route& route) {
                return self.find_path_to_any(start, goals, route, options);
            };
            return with_nodes(searched({}, search), self);
        });
}

}  // namespace

void define_graph(const Scope& module) {
    module.add_class<Graph>("Graph")
        .def("node_count", &Graph::node_count)
        .def("edge_count", &Graph::edge_count)
        .def("positions", &Graph::positions)
        .def("edges", edge_columns)
        .def("components", &Graph::components)
        .def("nearest_node", &Graph::nearest_node)
        .def("nearest_on_edge",
             [](const Graph& self, Vec3 position, std::optional<double> max_distance) {
                 return self.nearest_on_edge(position, max_distance);
             })
        .def("set_open", &Graph::set_open)
        .def("set_cost", &Graph::set_cost)
        .def("is_open", &Graph::is_open)
        .def("version", &Graph::version)
        .def("prepare", &Graph::prepare)
        .def("prepared", &Graph::prepared)
        .def("drawn", drawn<Graph>);
    define_graph_query(module.add_class<GraphQuery>("GraphQuery"));
    module.def("graph", graph_of).def("graph_query", [](const Graph& map) { return GraphQuery(map); });
}

}  // namespace wend::python
