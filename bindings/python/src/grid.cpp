#include "routes.hpp"

namespace wend::python {
namespace {

TileGrid grid_of(const GridSettings& settings, std::span<const std::byte> storage) {
    TileGrid grid = need(TileGrid::create(settings));
    need(grid.assign(storage));
    return grid;
}

auto tiles_in_reach(GridQuery& query, TilePos start, std::int64_t max_cost, const GridOptions& options) {
    List<ReachedTile> reached;
    need(query.reach(start, max_cost, reached, options));
    std::tuple<List<TilePos>, List<std::int64_t>> columns;
    for (const auto& [tile, cost] : reached) {
        std::get<0>(columns).push_back(tile);
        std::get<1>(columns).push_back(cost);
    }
    return columns;
}

FlowField field_of(const TileGrid& grid, std::span<const TilePos> goals, const TileRange& range,
                   const GridOptions& options) {
    FlowField field = need(FlowField::create(range));
    for (const TilePos goal : goals) {
        if (!field.add_goal(goal))
            throw Failure{
                Error(ErrorCode::off_map, "goal (", goal.x, ", ", goal.y, ") is outside the field")};
    }
    need(field.build(grid, options));
    return field;
}

/// Row by row.
template <auto ValueAt>
auto whole_field(const FlowField& field) {
    List<decltype((field.*ValueAt)({}))> values;
    const TileRange range = field.range();
    for (std::int32_t y = range.y0; y < range.y1; ++y) {
        for (std::int32_t x = range.x0; x < range.x1; ++x) values.push_back((field.*ValueAt)({x, y}));
    }
    return values;
}

void define_grid_query(const Scope& query) {
    query.def("expanded", &GridQuery::expanded)
        .def("find_paths", find_paths<TilePos, GridQuery, GridOptions>)
        .def("resume", resume<GridQuery>)
        .def("reach", tiles_in_reach)
        .def("line_of_sight", &GridQuery::line_of_sight)
        .def("find_path",
             [](GridQuery& self, TilePos start, TilePos goal, const GridOptions& options,
                const Metric& metric) {
                 return searched(metric,
                                 [&](Route& route) { return self.find_path(start, goal, route, options); });
             })
        .def("find_path_to_any",
             [](GridQuery& self, TilePos start, std::span<const TilePos> goals, const GridOptions& options,
                const Metric& metric) {
                 return searched(metric, [&](Route& route) {
                     return self.find_path_to_any(start, goals, route, options);
                 });
             })
        .def("simplify", [](GridQuery& self, Route route, const GridOptions& options) {
            need(self.simplify(route, options));
            return Routes(route);
        });
}

}  // namespace

void define_grid(const Scope& module) {
    module.add_class<TileGrid>("TileGrid")
        .def("settings", &TileGrid::settings)
        .def("range", &TileGrid::range)
        .def("passable_count", &TileGrid::passable_count)
        .def("version", &TileGrid::version)
        .def("get", &TileGrid::get)
        .def("set", &TileGrid::set)
        .def("storage", &TileGrid::storage)
        .def("assign", &TileGrid::assign)
        .def("prepare", &TileGrid::prepare)
        .def("prepared", &TileGrid::prepared)
        .def("metric", [](const TileGrid& self) { return self.layout().metric(); })
        .def("fill", [](TileGrid& self, TileValue value, const std::optional<TileRange>& part) {
            return part ? self.fill(*part, value) : self.fill(value);
        });
    define_grid_query(module.add_class<GridQuery>("GridQuery"));
    module.add_class<FlowField>("FlowField")
        .def("range", &FlowField::range)
        .def("dir_at", &FlowField::dir_at)
        .def("cost_at", &FlowField::cost_at)
        .def("step", &FlowField::step)
        .def("costs", whole_field<&FlowField::cost_at>)
        .def("directions", whole_field<&FlowField::dir_at>);
    module.def("grid", grid_of).def("flow_field", field_of).def("grid_query", [](const TileGrid& map) {
        return GridQuery(map);
    });
}

}  // namespace wend::python
