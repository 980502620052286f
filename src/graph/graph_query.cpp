// A hierarchy is asked first. Its way is the best unless an edge on it has been edited; its costs then guide
// A* round the edit. Landmarks guide A* from the start. Plain A* does the rest.
#include <wend/graph/graph_query.hpp>

#include "base/access.hpp"
#include "graph/node_search.hpp"
#include "motion/batch.hpp"
#include "motion/projection.hpp"
#include "motion/route_access.hpp"

namespace wend {

using namespace detail;

struct detail::GraphQueryData {
    /// The last three end a search.
    enum class Stage : std::uint8_t { hierarchy, potentials, guided, plain, found, no_way, idle };

    GraphQueryData(const GraphData& source, Memory* memory)
        : graph(source),
          search(source, memory),
          hierarchy(memory),
          traced(memory),
          batch(memory),
          given_goals(memory),
          goals(memory) {}

    const GraphData& graph;
    NodeSearch search;
    HierarchyQuery hierarchy;
    Walk traced;
    std::span<const NodeIndex> nodes;
    std::span<const EdgeIndex> edges;
    Batch<GraphQuery> batch;

    NodeIndex start = 0;
    Vector<NodeIndex> given_goals;
    Vector<NodeIndex> goals;  ///< Those in the start's component, rising; or else `aim` alone.
    NodeIndex aim = 0;        ///< The goal nearest the start, which a partial way heads for.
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

void start_search(GraphQueryData& query, const Guide& guide) {
    query.search.start(query.start, query.goals, guide, query.options.partial ? query.aim : none);
}

Stage begin_plain(GraphQueryData& query) {
    start_search(query, {});
    return Stage::plain;
}

Stage begin_guided(GraphQueryData& query, const Guide& guide) {
    start_search(query, guide);
    return Stage::guided;
}

/// Only a search of all that can be reached finds the nearest node.
Stage give_up(GraphQueryData& query) { return query.options.partial ? begin_plain(query) : Stage::no_way; }

/// Chooses `aim` and `goals`. At least one of those given must be a node.
void sift_goals(GraphQueryData& query) {
    const GraphData& graph = query.graph;
    NearestItem nearest;
    query.goals.clear();
    for (const NodeIndex goal : query.given_goals) {
        if (goal >= graph.positions.size()) continue;
        const NearestItem here{goal, gap_squared(graph.positions[query.start], graph.positions[goal])};
        if (here.beats(nearest)) nearest = here;
        if (graph.components[goal] == graph.components[query.start]) query.goals.push_back(goal);
    }
    query.aim = nearest.item;
    sort_and_drop_repeats(query.goals);
    if (query.goals.empty()) query.goals.push_back(query.aim);
}

Stage first_stage(GraphQueryData& query) {
    const GraphData& graph = query.graph;
    sift_goals(query);
    if (graph.components[query.start] != graph.components[query.goals[0]]) return give_up(query);
    if (graph.landmarks) return begin_guided(query, {.landmarks = &*graph.landmarks});
    if (!graph.hierarchy || std::ranges::binary_search(query.goals, query.start)) return begin_plain(query);
    query.hierarchy.start(*graph.hierarchy, query.start, query.goals);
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
    take_way_to(query, query.search.found());
    return Stage::found;
}

/// The cost is summed along the way, so it does not depend on which search found it.
PathStatus write_route(GraphQueryData& query, PathStatus status, Route& route) {
    const NodeIndex goal = status == PathStatus::complete ? query.nodes.back() : query.aim;
    const auto goal_index =
        static_cast<std::size_t>(std::ranges::find(query.given_goals, goal) - query.given_goals.begin());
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
    RouteAccess::set_clearance(route, std::nullopt);
    return route.finish(status, cost, {.exact = true, .goal_index = goal_index});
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
                          Error(ErrorCode::budget_spent, "the budget was spent after ", query.expanded,
                                " nodes; resume the search to go on"));
    }
    return route.fail(PathStatus::unreachable,
                      Error(ErrorCode::unreachable, "no way from node ", query.start, " to node ", query.aim,
                            query.given_goals.size() > 1 ? " or another goal" : ""));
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

GraphQuery::GraphQuery(const Graph& graph, Memory* memory)
    : GraphQuery(Access::data(graph), memory != nullptr ? memory : Access::data(graph).memory) {}

GraphQuery::GraphQuery(const GraphData& graph, Memory* memory)
    : data_(make_owned<GraphQueryData>(memory, graph, memory)) {}

GraphQuery::GraphQuery(GraphQuery&& other) noexcept = default;
GraphQuery& GraphQuery::operator=(GraphQuery&& other) noexcept = default;
GraphQuery::~GraphQuery() = default;

PathStatus GraphQuery::find_path(NodeIndex start, NodeIndex goal, Route& route, const GraphOptions& options) {
    return find_path_to_any(start, {&goal, 1}, route, options);
}

PathStatus GraphQuery::find_path_to_any(NodeIndex start, std::span<const NodeIndex> goals, Route& route,
                                        const GraphOptions& options) {
    GraphQueryData& query = *data_;
    return query.meter.count([&] {
        query.nodes = {};
        query.edges = {};
        query.expanded = 0;
        if (goals.empty())
            return abandon(query, route, PathStatus::refused,
                           Error(ErrorCode::bad_argument, "there are no goals"));
        const std::size_t count = query.graph.positions.size();
        if (std::max(start, std::ranges::min(goals)) >= count) {
            return abandon(
                query, route, PathStatus::off_map,
                Error(ErrorCode::off_map, start >= count ? "the start is node " : "the goal is node ",
                      start >= count ? start : goals[0], ", but the last is ", count - 1));
        }
        query.start = start;
        query.given_goals.assign(goals.begin(), goals.end());
        query.options = options;
        query.version = query.graph.version;
        query.stage = first_stage(query);
        return run_slice(query, route, options.budget.value_or(unlimited));
    });
}

Result<> GraphQuery::find_paths(std::span<const Trip<NodeIndex>> trips, std::span<Route> routes,
                                const GraphOptions& options, Jobs* jobs) {
    return data_->batch.run(trips, routes, options, jobs, data_->meter,
                            [&](Memory* memory) { return GraphQuery(data_->graph, memory); });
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
