// Searches and flow fields on a grid.
#include <wend/grid.hpp>

#include "grid.hpp"
#include "route.hpp"

using namespace wend;
using namespace wend::c;

namespace {

struct HeldGridQuery : GridQuery {
    HeldGridQuery(const TileSource& weights, Memory* memory)
        : GridQuery(weights, memory), loan(memory), reached(memory) {}

    RouteLoan loan;
    Vector<ReachedTile> reached;
};

}  // namespace

template <>
struct c::Named<wend_grid_query> {
    using Object = HeldGridQuery;
    static constexpr const char* noun = "grid query";
};

template <>
struct c::Named<wend_flow_field> {
    using Object = FlowField;
    static constexpr const char* noun = "flow field";
};

wend_status wend_grid_query_create(wend_grid grid, wend_grid_query* query) {
    if (!valid(grid, query)) return rejection();
    return create(query, grid, source_of(grid), memory_of(grid));
}

wend_status wend_grid_query_destroy(wend_grid_query query) { return destroy(query); }

wend_status wend_grid_find_path(wend_grid_query query, wend_tile start, wend_tile goal, wend_route route,
                                const wend_grid_options* options) {
    if (!valid(query, route, options)) return rejection();
    object(query).find_path(as<TilePos>(start), as<TilePos>(goal), object(route), grid_options_of(options));
    return report_search(object(route));
}

wend_status wend_grid_find_path_to_any(wend_grid_query query, wend_tile start, const wend_tile* goals,
                                       size_t goal_count, wend_route route,
                                       const wend_grid_options* options) {
    if (!valid(query, Array{goals, goal_count}, route, options)) return rejection();
    object(query).find_path_to_any(as<TilePos>(start), span_of<TilePos>(goals, goal_count), object(route),
                                   grid_options_of(options));
    return report_search(object(route));
}

wend_status wend_grid_find_paths(wend_grid_query query, const wend_grid_trip* trips, const wend_route* routes,
                                 size_t trip_count, const wend_grid_options* options, const wend_jobs* jobs) {
    if (!valid(query, Array{trips, trip_count}, Array{routes, trip_count}, options, jobs)) return rejection();
    return object(query).loan.during(routes, trip_count, [&](std::span<Route> lent) {
        return object(query).find_paths(span_of<Trip<TilePos>>(trips, trip_count), lent,
                                        grid_options_of(options), jobs_of(jobs));
    });
}

wend_status wend_grid_resume(wend_grid_query query, wend_route route, uint64_t budget) {
    if (!valid(query, route)) return rejection();
    object(query).resume(object(route), budget_of(budget));
    return report_search(object(route));
}

wend_status wend_grid_reach(wend_grid_query query, wend_tile start, int64_t max_cost,
                            const wend_grid_options* options, wend_reached_tile* out, size_t capacity,
                            size_t* count) {
    if (!valid(query, options, Array{out, capacity}, count)) return rejection();
    HeldGridQuery& held = object(query);
    const Result<> listed = held.reach(as<TilePos>(start), max_cost, held.reached, grid_options_of(options));
    return listed ? give_list(held.reached, out, capacity, count) : report(listed);
}

wend_status wend_grid_line_of_sight(wend_grid_query query, wend_tile from, wend_tile to,
                                    const wend_grid_options* options, wend_bool* clear) {
    if (!valid(query, options, clear)) return rejection();
    return give(object(query).line_of_sight(as<TilePos>(from), as<TilePos>(to), grid_options_of(options)),
                clear);
}

wend_status wend_grid_simplify(wend_grid_query query, wend_route route, const wend_grid_options* options) {
    if (!valid(query, route, options)) return rejection();
    return report(object(query).simplify(object(route), grid_options_of(options)));
}

wend_status wend_flow_field_create(wend_context* context, wend_tile_range range, wend_flow_field* field) {
    if (!valid(context, field)) return rejection();
    return adopt(field, context, FlowField::create(as<TileRange>(range), memory_of(context)));
}

wend_status wend_flow_field_destroy(wend_flow_field field) { return destroy(field); }

wend_status wend_flow_field_build(wend_flow_field field, wend_grid weights, const wend_tile* goals,
                                  size_t goal_count, const wend_grid_options* options) {
    if (!valid(field, weights, Array{goals, goal_count}, options)) return rejection();
    FlowField& held = object(field);
    held.clear_goals();
    for (const wend_tile goal : std::span(goals, goal_count)) held.add_goal(as<TilePos>(goal));
    return report(held.build(source_of(weights), grid_options_of(options)));
}

wend_status wend_flow_field_at(wend_flow_field field, wend_tile tile, wend_flow* flow) {
    if (!valid(field, flow)) return rejection();
    const FlowField& held = object(field);
    const auto at = as<TilePos>(tile);
    *flow = {held.cost_at(at), as<wend_tile>(held.step(at).value_or(at)), held.dir_at(at)};
    return WEND_OK;
}
