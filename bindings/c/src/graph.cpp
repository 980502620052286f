#include <wend/c/graph.h>
#include <wend/graph.hpp>

#include "route.hpp"

using namespace wend;
using namespace wend::c;

namespace {

struct HeldGraphQuery : GraphQuery {
    HeldGraphQuery(const Graph& graph, Memory* memory) : GraphQuery(graph, memory), loan(memory) {}

    RouteLoan loan;
};

wend_graph_settings graph_defaults() {
    return {.min_cost_per_metre = GraphSettings{}.min_cost_per_metre.value_or(WEND_AUTO)};
}

GraphOptions graph_options_of(const wend_graph_options* options) {
    const wend_graph_options given = filled(options, {});
    return {.budget = budget_of(given.budget), .partial = given.partial != 0, .max_points = given.max_points};
}

}  // namespace

template <>
struct c::Named<wend_graph> {
    using Object = Graph;
    static constexpr const char* noun = "graph";
};

template <>
struct c::Named<wend_graph_query> {
    using Object = HeldGraphQuery;
    static constexpr const char* noun = "graph query";
};

wend_status wend_graph_settings_init(wend_graph_settings* settings, size_t size) {
    return write_struct(settings, size, graph_defaults());
}

wend_status wend_graph_options_init(wend_graph_options* options, size_t size) {
    return write_struct(options, size, {});
}

wend_status wend_graph_create(wend_context* context, const wend_vec3* nodes, size_t node_count,
                              const wend_graph_edge* edges, size_t edge_count,
                              const wend_graph_settings* settings, wend_graph* graph) {
    if (!valid(context, Array{nodes, node_count}, Array{edges, edge_count}, settings, graph))
        return rejection();
    if (edge_count > GraphSettings::max_edges)
        return report(Error(ErrorCode::over_limit, edge_count, " edges are too many; a graph holds ",
                            GraphSettings::max_edges));
    Vector<GraphEdge> twins(memory_of(context));
    twins.reserve(edge_count);
    for (const wend_graph_edge& edge : std::span(edges, edge_count))
        twins.push_back({edge.from, edge.to, unless_auto(edge.cost), edge.two_way != 0});
    const GraphSettings given{unless_auto(filled(settings, graph_defaults()).min_cost_per_metre)};
    return adopt(graph, context,
                 Graph::create(span_of<Vec3>(nodes, node_count), twins, given, memory_of(context)));
}

wend_status wend_graph_destroy(wend_graph graph) { return destroy(graph); }

wend_status wend_graph_prepare(wend_graph graph) {
    if (!valid(graph)) return rejection();
    object(graph).prepare();
    return WEND_OK;
}

wend_status wend_graph_set_open(wend_graph graph, uint32_t edge, wend_bool open) {
    if (!valid(graph)) return rejection();
    return report(object(graph).set_open(edge, open != 0));
}

wend_status wend_graph_set_cost(wend_graph graph, uint32_t edge, double cost) {
    if (!valid(graph)) return rejection();
    return report(object(graph).set_cost(edge, cost));
}

wend_status wend_graph_cost(wend_graph graph, uint32_t edge, double* cost) {
    if (!valid(graph, cost)) return rejection();
    return give(object(graph).cost(edge), cost);
}

wend_status wend_graph_nearest_node(wend_graph graph, wend_vec3 position, double max_distance,
                                    uint32_t* node) {
    if (!valid(graph, node)) return rejection();
    return give(object(graph).nearest_node(vec(position), unless_auto(max_distance)), node);
}

wend_status wend_graph_nearest_on_edge(wend_graph graph, wend_vec3 position, double max_distance,
                                       wend_edge_point* point) {
    if (!valid(graph, point)) return rejection();
    return give(object(graph).nearest_on_edge(vec(position), unless_auto(max_distance)), point,
                [](const EdgePoint& nearest) {
                    return wend_edge_point{as<wend_vec3>(nearest.position), nearest.fraction, nearest.edge};
                });
}

wend_status wend_graph_draw(wend_graph graph, wend_draw draw, void* user) {
    if (!valid(graph, draw)) return rejection();
    CallersDraw out(draw, user);
    wend::draw(object(graph), out);
    return WEND_OK;
}

wend_status wend_graph_query_create(wend_graph graph, wend_graph_query* query) {
    if (!valid(graph, query)) return rejection();
    return create(query, graph, object(graph), memory_of(graph));
}

wend_status wend_graph_query_destroy(wend_graph_query query) { return destroy(query); }

wend_status wend_graph_find_path(wend_graph_query query, uint32_t start, uint32_t goal, wend_route route,
                                 const wend_graph_options* options) {
    return wend_graph_find_path_to_any(query, start, &goal, 1, route, options);
}

wend_status wend_graph_find_path_to_any(wend_graph_query query, uint32_t start, const uint32_t* goals,
                                        size_t goal_count, wend_route route,
                                        const wend_graph_options* options) {
    if (!valid(query, Array{goals, goal_count}, route, options)) return rejection();
    object(query).find_path_to_any(start, {goals, goal_count}, object(route), graph_options_of(options));
    return report_search(object(route));
}

wend_status wend_graph_find_paths(wend_graph_query query, const wend_graph_trip* trips,
                                  const wend_route* routes, size_t trip_count,
                                  const wend_graph_options* options, const wend_jobs* jobs) {
    if (!valid(query, Array{trips, trip_count}, Array{routes, trip_count}, options, jobs)) return rejection();
    return object(query).loan.during(routes, trip_count, [&](std::span<Route> lent) {
        return object(query).find_paths(span_of<Trip<NodeIndex>>(trips, trip_count), lent,
                                        graph_options_of(options), jobs_of(jobs));
    });
}

wend_status wend_graph_resume(wend_graph_query query, wend_route route, uint64_t budget) {
    if (!valid(query, route)) return rejection();
    object(query).resume(object(route), budget_of(budget));
    return report_search(object(route));
}

wend_status wend_graph_query_nodes(wend_graph_query query, uint32_t* out, size_t capacity, size_t* count) {
    if (!valid(query, Array{out, capacity}, count)) return rejection();
    return give_list(object(query).nodes(), out, capacity, count);
}

wend_status wend_graph_query_edges(wend_graph_query query, uint32_t* out, size_t capacity, size_t* count) {
    if (!valid(query, Array{out, capacity}, count)) return rejection();
    return give_list(object(query).edges(), out, capacity, count);
}
