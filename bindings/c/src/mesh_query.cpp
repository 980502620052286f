#include <wend/c/mesh_query.h>
#include <wend/mesh/mesh_query.hpp>

#include "mesh.hpp"
#include "route.hpp"

using namespace wend;
using namespace wend::c;

namespace {

/// With the buffers that let a frame allocate nothing.
struct HeldMeshQuery : MeshQuery {
    HeldMeshQuery(const NavMesh& mesh, Memory* memory)
        : MeshQuery(mesh, memory),
          goals(memory),
          trips(memory),
          loan(memory),
          polygons(memory),
          walls(memory) {}

    Vector<MeshPoint> goals;
    Vector<Trip<MeshPoint>> trips;
    RouteLoan loan;
    Vector<PolygonRef> polygons;
    Vector<Wall> walls;
};

wend_query_options query_defaults() { return {.reach = as<wend_reach>(Reach{})}; }
wend_mesh_options path_defaults() { return {.reach = as<wend_reach>(Reach{})}; }

QueryOptions query_options_of(const wend_query_options* options) {
    const wend_query_options given = filled(options, query_defaults());
    return {.filter = given.filter, .reach = as<Reach>(given.reach)};
}

MeshOptions path_options_of(const wend_mesh_options* options) {
    const wend_mesh_options given = filled(options, path_defaults());
    return {.filter = given.filter,
            .reach = as<Reach>(given.reach),
            .exact = given.exact != 0,
            .follow_ground = given.follow_ground != 0,
            .budget = budget_of(given.budget),
            .max_points = given.max_points};
}

MeshPoint point_of(const wend_mesh_point& given) {
    MeshPoint point(vec(given.position));
    point.polygon = {given.polygon};
    return point;
}

wend_mesh_point point_to_c(const MeshPoint& point) {
    return {as<wend_vec3>(point.position), point.polygon.bits, point.area};
}

}  // namespace

template <>
struct c::Named<wend_mesh_query> {
    using Object = HeldMeshQuery;
    static constexpr const char* noun = "mesh query";
};

wend_status wend_query_options_init(wend_query_options* options, size_t size) {
    return write_struct(options, size, query_defaults());
}

wend_status wend_mesh_options_init(wend_mesh_options* options, size_t size) {
    return write_struct(options, size, path_defaults());
}

wend_status wend_mesh_query_create(wend_mesh mesh, wend_mesh_query* query) {
    if (!valid(mesh, query)) return rejection();
    return create(query, mesh, object(mesh), memory_of(mesh));
}

wend_status wend_mesh_query_destroy(wend_mesh_query query) { return destroy(query); }

wend_status wend_mesh_find_path(wend_mesh_query query, wend_mesh_point start, wend_mesh_point goal,
                                wend_route route, const wend_mesh_options* options) {
    if (!valid(query, route, options)) return rejection();
    object(query).find_path(point_of(start), point_of(goal), object(route), path_options_of(options));
    return report_search(object(route));
}

wend_status wend_mesh_find_path_to_any(wend_mesh_query query, wend_mesh_point start,
                                       const wend_mesh_point* goals, size_t goal_count, wend_route route,
                                       const wend_mesh_options* options) {
    if (!valid(query, Array{goals, goal_count}, route, options)) return rejection();
    HeldMeshQuery& held = object(query);
    held.goals.clear();
    for (const wend_mesh_point& goal : std::span(goals, goal_count)) held.goals.push_back(point_of(goal));
    held.find_path_to_any(point_of(start), held.goals, object(route), path_options_of(options));
    return report_search(object(route));
}

wend_status wend_mesh_find_paths(wend_mesh_query query, const wend_mesh_trip* trips, const wend_route* routes,
                                 size_t trip_count, const wend_mesh_options* options, const wend_jobs* jobs) {
    if (!valid(query, Array{trips, trip_count}, Array{routes, trip_count}, options, jobs)) return rejection();
    HeldMeshQuery& held = object(query);
    held.trips.clear();
    for (const wend_mesh_trip& trip : std::span(trips, trip_count))
        held.trips.push_back({point_of(trip.start), point_of(trip.goal)});
    return held.loan.during(routes, trip_count, [&](std::span<Route> lent) {
        return held.find_paths(held.trips, lent, path_options_of(options), jobs_of(jobs));
    });
}

wend_status wend_mesh_resume(wend_mesh_query query, wend_route route, uint64_t budget) {
    if (!valid(query, route)) return rejection();
    object(query).resume(object(route), budget_of(budget));
    return report_search(object(route));
}

wend_status wend_mesh_nearest(wend_mesh_query query, wend_vec3 position, const wend_query_options* options,
                              wend_mesh_point* point) {
    if (!valid(query, options, point)) return rejection();
    return give(object(query).nearest(vec(position), query_options_of(options)), point, point_to_c);
}

wend_status wend_mesh_height_at(wend_mesh_query query, wend_vec3 position, const wend_query_options* options,
                                double* height) {
    if (!valid(query, options, height)) return rejection();
    return give(object(query).height_at(vec(position), query_options_of(options)), height);
}

wend_status wend_mesh_reachable(wend_mesh_query query, wend_mesh_point start, wend_mesh_point goal,
                                const wend_query_options* options, wend_bool* reachable) {
    if (!valid(query, options, reachable)) return rejection();
    return give(object(query).reachable(point_of(start), point_of(goal), query_options_of(options)),
                reachable);
}

wend_status wend_mesh_straight(wend_mesh_query query, wend_mesh_point start, wend_vec3 end,
                               const wend_query_options* options, wend_straight_line* line) {
    if (!valid(query, options, line)) return rejection();
    return give(object(query).straight(point_of(start), vec(end), query_options_of(options)), line,
                [](const StraightLine& walked) {
                    return wend_straight_line{point_to_c(walked.stop), walked.fraction,
                                              as<wend_vec_xz>(walked.normal), as<wend_bool>(walked.clear)};
                });
}

wend_status wend_mesh_move_along_surface(wend_mesh_query query, wend_mesh_point start, wend_vec3 target,
                                         const wend_query_options* options, wend_mesh_point* point) {
    if (!valid(query, options, point)) return rejection();
    return give(object(query).move_along_surface(point_of(start), vec(target), query_options_of(options)),
                point, point_to_c);
}

wend_status wend_mesh_distance_to_wall(wend_mesh_query query, wend_mesh_point from, double radius,
                                       const wend_query_options* options, wend_wall_distance* wall) {
    if (!valid(query, options, wall)) return rejection();
    return give(object(query).distance_to_wall(point_of(from), radius, query_options_of(options)), wall,
                [](const WallDistance& nearest) {
                    return wend_wall_distance{as<wend_vec3>(nearest.position), nearest.distance,
                                              as<wend_vec_xz>(nearest.normal), as<wend_bool>(nearest.found)};
                });
}

wend_status wend_mesh_polygons_in(wend_mesh_query query, wend_box box, const wend_query_options* options,
                                  wend_polygon* out, size_t capacity, size_t* count) {
    if (!valid(query, options, Array{out, capacity}, count)) return rejection();
    HeldMeshQuery& held = object(query);
    const Result<> listed = held.polygons_in(as<Box>(box), held.polygons, query_options_of(options));
    return listed ? give_list(held.polygons, out, capacity, count) : report(listed);
}

wend_status wend_mesh_walls_in(wend_mesh_query query, wend_box box, const wend_query_options* options,
                               wend_wall* out, size_t capacity, size_t* count) {
    if (!valid(query, options, Array{out, capacity}, count)) return rejection();
    HeldMeshQuery& held = object(query);
    const Result<> listed = held.walls_in(as<Box>(box), held.walls, query_options_of(options));
    return listed ? give_list(held.walls, out, capacity, count) : report(listed);
}

wend_status wend_mesh_random_point_within(wend_mesh_query query, wend_mesh_point origin, double radius,
                                          uint64_t seed, const wend_query_options* options,
                                          wend_mesh_point* point) {
    if (!valid(query, options, point)) return rejection();
    Random random(seed);
    return give(
        object(query).random_point_within(point_of(origin), radius, random, query_options_of(options)), point,
        point_to_c);
}

wend_status wend_mesh_random_point_around(wend_mesh_query query, wend_mesh_point origin, double distance,
                                          uint64_t seed, const wend_query_options* options,
                                          wend_mesh_point* point) {
    if (!valid(query, options, point)) return rejection();
    Random random(seed);
    return give(
        object(query).random_point_around(point_of(origin), distance, random, query_options_of(options)),
        point, point_to_c);
}
