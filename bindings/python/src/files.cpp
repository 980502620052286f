// Each loader gives its warnings last.
#include "scope.hpp"

namespace wend::python {
namespace {

using Path = std::filesystem::path;

auto ground_file(const Path& file, io::GroundOptions options) {
    std::vector<std::string> warnings;
    options.warnings = &warnings;
    options.caller = io::detail::Caller::python;
    Ground ground = need(io::load_ground(file, options));
    return std::tuple(std::move(ground), warnings);
}

auto polygon_file(const Path& file, io::GroundOptions reading, PolygonOptions options) {
    std::vector<std::string> warnings;
    List<std::pmr::string> doubts;
    reading.warnings = &warnings;
    reading.caller = io::detail::Caller::python;
    options.warnings = &doubts;
    NavMesh mesh = need(io::load_polygon_mesh(file, reading, options));
    for (const std::string_view doubt : doubts) warnings.emplace_back(doubt);
    return std::tuple(std::move(mesh), warnings);
}

auto grid_file(const Path& file, io::GridFileOptions options) {
    std::vector<std::string> warnings;
    options.warnings = &warnings;
    io::GridFile grid = need(io::load_grid(file, options));
    return std::tuple(std::move(grid.weights), grid.look, grid.layer_names, std::move(grid.layers),
                      grid.weight_scale, warnings);
}

auto graph_file(const Path& file, io::GraphFileOptions options) {
    std::vector<std::string> warnings;
    options.warnings = &warnings;
    io::GraphFile roads = need(io::load_graph(file, options));
    List<double> coordinates;
    for (const auto& [first, second] : roads.coordinates)
        coordinates.insert(coordinates.end(), {first, second});
    const auto center = roads.projection ? std::optional(roads.projection->center) : std::nullopt;
    return std::tuple(std::move(roads.graph), std::move(coordinates), center, warnings);
}

/// Five numbers a row.
List<double> scenario_file(const Path& file) {
    List<double> rows;
    for (const io::Scenario& row : need(io::load_scenarios(file))) {
        rows.insert(rows.end(),
                    {row.exact_start.x, row.exact_start.z, row.exact_goal.x, row.exact_goal.z, row.length});
    }
    return rows;
}

}  // namespace

void define_files(const Scope& module) {
    module.def("load_ground", ground_file)
        .def("load_polygon_mesh", polygon_file)
        .def("load_grid", grid_file)
        .def("load_graph", graph_file)
        .def("load_scenarios", scenario_file)
        .def("load_mesh", [](const Path& file) { return io::load_mesh(file); })
        .def("open_mesh", [](const Path& file) { return io::open_mesh(file); })
        .def("save_mesh", io::save_mesh)
        .def("export_mesh", io::export_mesh)
        .def("to_position",
             [](io::LonLat center, io::LonLat place) { return io::GeoProjection{center}.to_position(place); })
        .def("to_lon_lat",
             [](io::LonLat center, Vec3 position) { return io::GeoProjection{center}.to_lon_lat(position); });
}

}  // namespace wend::python
