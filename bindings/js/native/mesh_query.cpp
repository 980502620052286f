#include "mesh.hpp"

namespace wend::js {

WEND_FIELDS(MeshPoint, v.position, v.polygon, v.area)
WEND_FIELDS(QueryOptions, v.filter, v.reach)
WEND_FIELDS(MeshOptions, v.filter, v.reach, v.exact, v.follow_ground, v.budget, v.max_points)
WEND_FIELDS(NextCorner, v.position, v.status, v.last, v.link, v.link_end)
WEND_FIELDS(StraightLine, v.clear, v.stop, v.fraction, v.normal)
WEND_FIELDS(WallDistance, v.found, v.distance, v.position, v.normal)
WEND_FIELDS(Wall, v.from, v.to, v.polygon)

namespace {

template <auto draw_point>
Result<std::tuple<std::uint64_t, MeshPoint>> random_point(MeshQuery& query, Vec3 origin, double distance,
                                                          std::uint64_t state, const QueryOptions& options) {
    Random random(state);
    const Result<MeshPoint> point = (query.*draw_point)(origin, distance, random, options);
    if (!point) return point.error();
    return std::tuple(std::bit_cast<std::uint64_t>(random), *point);
}

}  // namespace

WEND_EXPORT(mesh_query_create, [](const NavMesh& mesh) { return MeshQuery(mesh); })
WEND_EXPORT(mesh_query_dispose, dispose<MeshQuery>)
WEND_EXPORT(mesh_query_expanded, &MeshQuery::expanded)
WEND_EXPORT(mesh_find_path,
            [](MeshQuery& query, Vec3 start, Vec3 goal, Route& route, const MeshOptions& options) {
                return searched(query.find_path(start, goal, route, options), route);
            })
WEND_EXPORT(mesh_find_path_to_any, [](MeshQuery& query, Vec3 start, std::span<const Vec3> goals, Route& route,
                                      const MeshOptions& options) {
    const auto points = listed<MeshPoint>([&](auto& out) { out.assign(goals.begin(), goals.end()); });
    return searched(query.find_path_to_any(start, *points, route, options), route);
})
WEND_EXPORT(mesh_resume, [](MeshQuery& query, Route& route, Budget budget) {
    return searched(query.resume(route, budget), route);
})
WEND_EXPORT(mesh_next_corner, [](MeshQuery& query, Vec3 start, Vec3 goal, const QueryOptions& options) {
    return query.next_corner(start, goal, options);
})
WEND_EXPORT(mesh_reachable, [](MeshQuery& query, Vec3 start, Vec3 goal, const QueryOptions& options) {
    return query.reachable(start, goal, options);
})

WEND_EXPORT(mesh_nearest, [](MeshQuery& query, Vec3 position, const QueryOptions& options) {
    return if_on_map(query.nearest(position, options));
})
WEND_EXPORT(mesh_height_at, [](MeshQuery& query, Vec3 position, const QueryOptions& options) {
    return if_on_map(query.height_at(position, options));
})
WEND_EXPORT(mesh_area_at, [](MeshQuery& query, Vec3 position, const QueryOptions& options) {
    return if_on_map(query.area_at(position, options));
})
WEND_EXPORT(mesh_straight, [](MeshQuery& query, Vec3 start, Vec3 end, const QueryOptions& options) {
    return query.straight(start, end, options);
})
WEND_EXPORT(mesh_move_along_surface,
            [](MeshQuery& query, Vec3 start, Vec3 target, const QueryOptions& options) {
                return query.move_along_surface(start, target, options);
            })
WEND_EXPORT(mesh_distance_to_wall,
            [](MeshQuery& query, Vec3 from, double radius, const QueryOptions& options) {
                return query.distance_to_wall(from, radius, options);
            })
WEND_EXPORT(mesh_polygons_in, [](MeshQuery& query, const Box& box, const QueryOptions& options) {
    return listed<PolygonRef>([&](auto& out) { return query.polygons_in(box, out, options); });
})
WEND_EXPORT(mesh_walls_in, [](MeshQuery& query, const Box& box, const QueryOptions& options) {
    return listed<Wall>([&](auto& out) { return query.walls_in(box, out, options); });
})
WEND_EXPORT(mesh_random_point_within, random_point<&MeshQuery::random_point_within>)
WEND_EXPORT(mesh_random_point_around, random_point<&MeshQuery::random_point_around>)

WEND_EXPORT(corridor_create, [] { return Corridor(); })
WEND_EXPORT(corridor_dispose, dispose<Corridor>)
WEND_EXPORT(corridor_plan,
            [](Corridor& corridor, MeshQuery& query, Vec3 start, Vec3 target, const QueryOptions& options) {
                return corridor.plan(query, start, target, options);
            })
WEND_EXPORT(corridor_clear, &Corridor::clear)
WEND_EXPORT(corridor_next_corner, &Corridor::next_corner)
WEND_EXPORT(corridor_move_position, &Corridor::move_position)
WEND_EXPORT(corridor_move_target, [](Corridor& corridor, MeshQuery& query, Vec3 target) {
    return corridor.move_target(query, target);
})
WEND_EXPORT(corridor_cross_link, &Corridor::cross_link)
WEND_EXPORT(corridor_valid, &Corridor::valid)
WEND_EXPORT(corridor_repair, &Corridor::repair)
WEND_EXPORT(corridor_empty, &Corridor::empty)
WEND_EXPORT(corridor_position, &Corridor::position)
WEND_EXPORT(corridor_end, &Corridor::end)

}  // namespace wend::js
