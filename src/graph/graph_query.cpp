// A hierarchy is asked first. Its way is the best unless an edge on it has been edited; its costs then guide
// A* round the edit. Landmarks guide A* from the start. Plain A* does the rest.
#include <wend/graph/graph_query.hpp>

#include "graph/node_search.hpp"
#include "motion/meter.hpp"
#include "motion/projection.hpp"
#include "motion/route_access.hpp"

namespace wend {

using namespace detail;

struct detail::GraphQueryData {
    /// The last three end a search.
    enum class Stage : std::uint8_t { hierarchy, potentials, guided, plain, found, no_way, idle };

    GraphQueryData(const GraphData& source, Memory* memory)
        : graph(source), search(source, memory), hierarchy(memory), traced(memory) {}

    const GraphData& graph;
    NodeSearch search;
    HierarchyQuery hierarchy;
    Walk traced;
    std::span<const NodeIndex> nodes;
    std::span<const EdgeIndex> edges;

    NodeIndex start = 0;
    NodeIndex goal = 0;
    GraphOptions options;
    Stage stage = Stage::idle;
    std::uint64_t version = 0;  ///< The graph's, when the search began.
    std::uint64_t expanded = 0;
    Meter meter;
};

namespace {

using Stage = GraphQueryData::Stage;

void take_way(GraphQueryData& query, const Walk& walk) {
    query.nodes = walk.nodes;
    query.edges = walk.labels;
}

void take_way_to(GraphQueryData& query, NodeIndex end) {
    query.search.trace(end, query.traced);
    take_way(query, query.traced);
}

Stage begin_plain(GraphQueryData& query) {
    query.search.start(query.start, query.goal, {}, query.options.partial);
    return Stage::plain;
}

Stage begin_guided(GraphQueryData& query, const Guide& guide) {
    query.search.start(query.start, query.goal, guide, query.options.partial);
    return Stage::guided;
}

/// Only a search of all that can be reached finds the nearest node.
Stage give_up(GraphQueryData& query) { return query.options.partial ? begin_plain(query) : Stage::no_way; }

Stage first_stage(GraphQueryData& query) {
    const GraphData& graph = query.graph;
    if (graph.components[query.start] != graph.components[query.goal]) return give_up(query);
    if (graph.landmarks) return begin_guided(query, {.landmarks = &*graph.landmarks});
    if (!graph.hierarchy || query.start == query.goal) return begin_plain(query);
    query.hierarchy.start(*graph.hierarchy, std::array{Terminal{query.start}},
                          std::array{Terminal{query.goal}});
    return Stage::hierarchy;
}

Stage after_hierarchy(GraphQueryData& query) {
    const GraphData& graph = query.graph;
    if (query.hierarchy.cost() == infinity) return give_up(query);
    const Walk& walk = query.hierarchy.walk();
    const auto is_edited = [&](EdgeIndex edge) { return graph.is_edited(edge); };
    if (graph.edited_edges == 0 || std::ranges::none_of(walk.labels, is_edited)) {
        take_way(query, walk);
        return Stage::found;
    }
    query.hierarchy.start_potentials();
    return Stage::potentials;
}

/// Runs the present stage, and gives the next; or the same, if the budget ran out.
Stage run_stage(GraphQueryData& query, std::uint64_t& budget) {
    if (query.stage == Stage::hierarchy || query.stage == Stage::potentials) {
        if (!query.hierarchy.run(budget)) return query.stage;
        return query.stage == Stage::hierarchy ? after_hierarchy(query)
                                               : begin_guided(query, {&query.hierarchy});
    }
    const NodeSearch::Outcome outcome = query.search.run(budget);
    if (outcome == NodeSearch::Outcome::paused) return query.stage;
    if (outcome == NodeSearch::Outcome::exhausted)
        return query.stage == Stage::guided ? give_up(query) : Stage::no_way;
    take_way_to(query, query.goal);
    return Stage::found;
}

/// The cost is summed along the way, so it does not depend on which search found it.
PathStatus write_route(GraphQueryData& query, PathStatus status, Route& route) {
    const std::size_t most = query.options.max_points;
    if (most != 0 && query.nodes.size() > most) {
        query.nodes = query.nodes.first(most);
        query.edges = query.edges.first(most - 1);
        if (status != PathStatus::budget_spent) status = PathStatus::buffer_full;
    }
    const GraphData& graph = query.graph;
    const Metric metric = route.metric();
    Vector<RoutePoint>& points = RouteAccess::points(route);
    points.clear();
    points.resize(query.nodes.size());
    Vec3 last = graph.positions[query.nodes[0]];
    points[0].position = last;
    double arc_length = 0;
    double cost = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec3 position = graph.positions[query.nodes[i]];
        arc_length += length(image(metric, position - last));
        cost += graph.costs[query.edges[i - 1]];
        points[i].position = position;
        points[i].along = arc_length;
        last = position;
    }
    return route.finish(status, cost);
}

PathStatus report(GraphQueryData& query, Route& route) {
    if (query.stage == Stage::found) return write_route(query, PathStatus::complete, route);
    const bool paused = query.stage != Stage::no_way;
    if (query.options.partial) {
        if (query.stage == Stage::hierarchy || query.stage == Stage::potentials) {
            query.nodes = {&query.start, 1};
        } else {
            take_way_to(query, query.search.nearest());
        }
        return write_route(query, paused ? PathStatus::budget_spent : PathStatus::partial, route);
    }
    if (paused) {
        return route.fail(PathStatus::budget_spent,
                          Error(ErrorCode::over_limit, "the budget was spent after ", query.expanded,
                                " nodes; resume the search to go on"));
    }
    return route.fail(PathStatus::unreachable,
                      Error(ErrorCode::bad_data, "no way from node ", query.start, " to node ", query.goal));
}

PathStatus run_slice(GraphQueryData& query, Route& route, std::uint64_t budget) {
    std::uint64_t left = budget;
    for (Stage ran = Stage::idle; query.stage < Stage::found && query.stage != ran;) {
        ran = query.stage;
        query.stage = run_stage(query, left);
    }
    query.expanded += budget - left;
    query.meter.counters.expanded += budget - left;
    return report(query, route);
}

PathStatus abandon(GraphQueryData& query, Route& route, PathStatus status, const Error& why) {
    query.stage = Stage::idle;
    return route.fail(status, why);
}

}  // namespace

GraphQuery::GraphQuery(const Graph& graph, Memory* memory) {
    const GraphData& data = Access::data(graph);
    if (memory == nullptr) memory = data.memory;
    data_ = make_owned<GraphQueryData>(memory, data, memory);
}

GraphQuery::GraphQuery(GraphQuery&& other) noexcept = default;
GraphQuery& GraphQuery::operator=(GraphQuery&& other) noexcept = default;
GraphQuery::~GraphQuery() = default;

PathStatus GraphQuery::find_path(NodeIndex start, NodeIndex goal, Route& route, const GraphOptions& options) {
    GraphQueryData& query = *data_;
    return query.meter.count([&] {
        query.nodes = {};
        query.edges = {};
        query.expanded = 0;
        const std::size_t count = query.graph.positions.size();
        if (std::max(start, goal) >= count) {
            return abandon(
                query, route, PathStatus::off_map,
                Error(ErrorCode::off_map, start >= count ? "the start is node " : "the goal is node ",
                      start >= count ? start : goal, ", but the last is ", count - 1));
        }
        query.start = start;
        query.goal = goal;
        query.options = options;
        query.version = query.graph.version;
        query.stage = first_stage(query);
        return run_slice(query, route, options.budget.value_or(unlimited));
    });
}

PathStatus GraphQuery::resume(Route& route, Budget budget) {
    GraphQueryData& query = *data_;
    return query.meter.count([&] {
        query.nodes = {};
        query.edges = {};
        if (query.stage >= Stage::found) {
            return abandon(query, route, PathStatus::refused,
                           Error(ErrorCode::bad_argument, "there is no unfinished search to resume"));
        }
        if (query.version != query.graph.version) {
            return abandon(query, route, PathStatus::stale,
                           Error(ErrorCode::stale, "the graph has changed since the search began"));
        }
        return run_slice(query, route, budget.value_or(query.options.budget.value_or(unlimited)));
    });
}

std::span<const NodeIndex> GraphQuery::nodes() const { return data_->nodes; }
std::span<const EdgeIndex> GraphQuery::edges() const { return data_->edges; }
std::uint64_t GraphQuery::expanded() const { return data_->expanded; }
const QueryCounters& GraphQuery::counters() const { return data_->meter.counters; }
void GraphQuery::reset_counters() { data_->meter.counters = {}; }
void GraphQuery::set_timing(bool on) { data_->meter.timing = on; }

}  // namespace wend
