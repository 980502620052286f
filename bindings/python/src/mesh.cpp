#include <cmath>

#include "drawing.hpp"
#include "routes.hpp"

namespace wend::python {
namespace {

using AreaCost = std::tuple<int, double>;

/// An infinite cost bans.
Result<> set_filter(NavMesh& mesh, int index, const std::vector<AreaCost>& costs, PolygonFlags include,
                    PolygonFlags exclude) {
    Filter filter;
    for (const auto& [area, cost] : costs)
        need(cost == HUGE_VAL ? filter.ban(area) : filter.set_cost(area, cost));
    filter.set_include(include);
    filter.set_exclude(exclude);
    return mesh.set_filter(index, filter);
}

auto filter_of(const NavMesh& mesh, int index) {
    const Filter filter = need(mesh.filter(index));
    std::vector<AreaCost> costs;
    for (int area = 1; area <= max_area; ++area) {
        if (filter.cost(area) != 1) costs.emplace_back(area, filter.cost(area));
    }
    return std::tuple(costs, filter.include(), filter.exclude());
}

auto keep_tiles(NavMesh& mesh, std::span<const Vec3> points, double load, double evict, Budget tiles) {
    const TileChanges changes = need(mesh.keep_tiles(points, load, evict, tiles));
    return std::tuple(changes.loaded, changes.evicted, changes.waiting, owned(changes.faults));
}

auto mesh_of_polygons(const Polygons& polygons, PolygonOptions options) {
    List<std::pmr::string> warnings;
    options.warnings = &warnings;
    NavMesh mesh = need(NavMesh::from_polygons(polygons, options));
    return std::tuple(std::move(mesh), warnings);
}

void define_mesh_reads(const Scope& mesh) {
    mesh.def("save", &NavMesh::save)
        .def("settings", &NavMesh::settings)
        .def("version", &NavMesh::version)
        .def("hash", &NavMesh::hash)
        .def("tile_count", &NavMesh::tile_count)
        .def("polygon_count", &NavMesh::polygon_count)
        .def("island_count", &NavMesh::island_count)
        .def("walkable_area", &NavMesh::walkable_area)
        .def("bounds", &NavMesh::bounds)
        .def("tile_at", &NavMesh::tile_at)
        .def("residency", &NavMesh::residency)
        .def("is_resident", &NavMesh::is_resident)
        .def("prepared", &NavMesh::prepared)
        .def("polygon_area", &NavMesh::polygon_area)
        .def("polygon_flags", &NavMesh::polygon_flags)
        .def("filter", filter_of)
        .def("drawn", drawn<NavMesh>)
        .def("polygons", [](const NavMesh& self) { return listed(&NavMesh::polygons, self); })
        .def("links", [](const NavMesh& self) { return listed(&NavMesh::links, self); })
        .def("snapshot", [](const NavMesh& self) { return listed(&NavMesh::snapshot, self); })
        .def("polygon_sides", [](const NavMesh& self, PolygonRef polygon) {
            List<PolygonSide> sides;
            need(self.polygon_sides(polygon, sides));
            return sides;
        });
}

void define_mesh_edits(const Scope& mesh) {
    mesh.def("keep_tiles", keep_tiles)
        .def("set_filter", set_filter)
        .def("remove_tile", &NavMesh::remove_tile)
        .def("add_obstacle", &NavMesh::add_obstacle)
        .def("move_obstacle", &NavMesh::move_obstacle)
        .def("remove_obstacle", &NavMesh::remove_obstacle)
        .def("update", &NavMesh::update)
        .def("add_links", &NavMesh::add_links)
        .def("remove_link", &NavMesh::remove_link)
        .def("set_link_open", &NavMesh::set_link_open)
        .def("restore", &NavMesh::restore)
        .def("set_flags", [](NavMesh& self, PolygonRef polygon,
                             PolygonFlags flags) { return self.set_flags(polygon, flags); })
        .def("set_flags_in", [](NavMesh& self, const Box& box, int area,
                                PolygonFlags flags) { return self.set_flags(box, area, flags); })
        .def("prepare", [](NavMesh& self, std::size_t threads) {
            ThreadPool pool(checked_threads(threads));
            return self.prepare(&pool);
        });
}

void define_mesh_searches(const Scope& query) {
    query.def("expanded", &MeshQuery::expanded)
        .def("find_paths", find_paths<MeshPoint, MeshQuery, MeshOptions, Vec3>)
        .def("resume", resume<MeshQuery>)
        .def("find_path",
             [](MeshQuery& self, Vec3 start, Vec3 goal, const MeshOptions& options) {
                 return searched({},
                                 [&](Route& route) { return self.find_path(start, goal, route, options); });
             })
        .def("find_path_to_any",
             [](MeshQuery& self, Vec3 start, std::span<const Vec3> goals, const MeshOptions& options) {
                 const std::vector<MeshPoint> places(goals.begin(), goals.end());
                 return searched(
                     {}, [&](Route& route) { return self.find_path_to_any(start, places, route, options); });
             });
}

/// NaN where there is none.
List<Vec3> nearest_points(MeshQuery& query, std::span<const Vec3> positions, const QueryOptions& options) {
    List<Vec3> points;
    for (const Vec3 position : positions) {
        const Result<MeshPoint> found = query.nearest(position, options);
        const bool absent = !found && found.error().code() == ErrorCode::off_map;
        points.push_back(absent ? Vec3{NAN, NAN, NAN} : need(found).position);
    }
    return points;
}

void define_mesh_questions(const Scope& query) {
    query.def("nearest", &MeshQuery::nearest)
        .def("nearest_points", nearest_points)
        .def("height_at", &MeshQuery::height_at)
        .def("area_at", &MeshQuery::area_at)
        .def("next_corner", &MeshQuery::next_corner)
        .def("reachable", &MeshQuery::reachable)
        .def("straight", &MeshQuery::straight)
        .def("move_along_surface", &MeshQuery::move_along_surface)
        .def("distance_to_wall", &MeshQuery::distance_to_wall)
        .def("random_point_within", &MeshQuery::random_point_within)
        .def("random_point_around", &MeshQuery::random_point_around)
        .def("polygons_in", [](MeshQuery& self, const Box& box, const QueryOptions& options) {
            List<PolygonRef> polygons;
            need(self.polygons_in(box, polygons, options));
            return polygons;
        });
}

}  // namespace

void define_mesh(const Scope& module) {
    const Scope mesh = module.add_class<NavMesh>("NavMesh");
    define_mesh_reads(mesh);
    define_mesh_edits(mesh);
    const Scope query = module.add_class<MeshQuery>("MeshQuery");
    define_mesh_searches(query);
    define_mesh_questions(query);
    module.add_class<Random>("Random");
    module.def("mesh", [](const MeshSettings& settings) { return NavMesh::create(settings); })
        .def("mesh_from_bytes", [](std::span<const std::byte> file) { return NavMesh::load(file); })
        .def("mesh_from_polygons", mesh_of_polygons)
        .def("mesh_query", [](const NavMesh& map) { return MeshQuery(map); })
        .def("random", [](std::uint64_t seed) { return Random(seed); })
        .def("default_color", [](Feature feature, std::uint8_t area) {
            const Color color = default_color({feature, area});
            return std::tuple(color.red, color.green, color.blue);
        });
}

}  // namespace wend::python
