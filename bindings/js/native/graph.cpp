#include "frame.hpp"

namespace wend::js {

WEND_FIELDS(GraphEdge, v.from, v.to, v.cost, v.two_way)
WEND_FIELDS(GraphOptions, v.budget, v.partial, v.max_points)
WEND_FIELDS(EdgePoint, v.edge, v.position, v.fraction)

WEND_EXPORT(graph_create, [](std::span<const double> coordinates, const std::vector<GraphEdge>& edges,
                             bool derived, std::optional<double> min_cost_per_metre) {
    GraphSettings settings;
    if (derived || min_cost_per_metre) settings.min_cost_per_metre = min_cost_per_metre;
    return Graph::create(coordinates, edges, settings);
})
WEND_EXPORT(graph_dispose, dispose<Graph>)
WEND_EXPORT(graph_node_count, &Graph::node_count)
WEND_EXPORT(graph_edge_count, &Graph::edge_count)
WEND_EXPORT(graph_positions, &Graph::positions)
WEND_EXPORT(graph_components, &Graph::components)
WEND_EXPORT(graph_version, &Graph::version)
WEND_EXPORT(graph_nearest_node, [](const Graph& graph, Vec3 position, std::optional<double> max_distance) {
    return if_on_map(graph.nearest_node(position, max_distance));
})
WEND_EXPORT(graph_nearest_on_edge, [](const Graph& graph, Vec3 position, std::optional<double> max_distance) {
    return if_on_map(graph.nearest_on_edge(position, max_distance));
})
WEND_EXPORT(graph_set_open, &Graph::set_open)
WEND_EXPORT(graph_set_cost, &Graph::set_cost)
WEND_EXPORT(graph_is_open, &Graph::is_open)
WEND_EXPORT(graph_cost, &Graph::cost)
WEND_EXPORT(graph_prepare, &Graph::prepare)
WEND_EXPORT(graph_prepared, &Graph::prepared)

WEND_EXPORT(graph_query_create, [](const Graph& graph) { return GraphQuery(graph); })
WEND_EXPORT(graph_query_dispose, dispose<GraphQuery>)
WEND_EXPORT(graph_query_expanded, &GraphQuery::expanded)
WEND_EXPORT(graph_query_nodes, &GraphQuery::nodes)
WEND_EXPORT(graph_query_edges, &GraphQuery::edges)
WEND_EXPORT(graph_find_path, [](GraphQuery& query, NodeIndex start, NodeIndex goal, Route& route,
                                const GraphOptions& options) {
    return searched(query.find_path(start, goal, route, options), route);
})
WEND_EXPORT(graph_find_path_to_any, [](GraphQuery& query, NodeIndex start, std::span<const NodeIndex> goals,
                                       Route& route, const GraphOptions& options) {
    return searched(query.find_path_to_any(start, goals, route, options), route);
})
WEND_EXPORT(graph_resume, [](GraphQuery& query, Route& route, Budget budget) {
    return searched(query.resume(route, budget), route);
})

}  // namespace wend::js
