#include "frame.hpp"

namespace wend::js {
namespace {

class CallbackTiles final : public TileSource {
public:
    CallbackTiles(std::int32_t id, GridLayout layout) : id_(id), layout_(layout) {}

    /// A function that failed gives more than a tile may weigh, so that the work is refused.
    [[nodiscard]] TileValue get(TilePos tile) const override {
        const double value = callback(id_, tile.x, tile.y, 0);
        return std::isnan(value) ? TileValue{1} << 32U : static_cast<TileValue>(value);
    }
    [[nodiscard]] GridLayout layout() const override { return layout_; }
    [[nodiscard]] std::uint64_t version() const override { return version_; }
    void changed() { ++version_; }

private:
    std::int32_t id_;
    GridLayout layout_;
    std::uint64_t version_ = 0;
};

}  // namespace

WEND_FIELDS(GridLayout, v.shape, v.columns, v.even)
WEND_FIELDS(GridSettings, v.width, v.height, v.origin, v.bits, v.initial, v.outside, v.layout)
WEND_FIELDS(GridOptions, v.diagonals, v.cut_corners, v.precise, v.unit_size, v.bounds, v.min_weight, v.budget,
            v.partial, v.max_points)
WEND_FIELDS(ReachedTile, v.tile, v.cost)

WEND_EXPORT(tiles_dispose, dispose<TileSource>)
WEND_EXPORT(tiles_get, &TileSource::get)
WEND_EXPORT(tiles_version, &TileSource::version)
WEND_EXPORT(tiles_position,
            [](const TileSource& tiles, TilePos tile) { return tiles.layout().position(tile); })
WEND_EXPORT(tiles_tile_at, [](const TileSource& tiles, Vec3 point) { return tiles.layout().tile_at(point); })
WEND_EXPORT(tiles_neighbor, [](const TileSource& tiles, TilePos tile, Direction direction) {
    return tiles.layout().neighbor(tile, direction);
})
WEND_EXPORT(tiles_metric, [](const TileSource& tiles) { return tiles.layout().metric(); })
WEND_EXPORT(tiles_direction_at, [](const TileSource& tiles, const Route& route, double along) {
    return direction_at(route, along, tiles.layout());
})
WEND_EXPORT(function_create, [](std::int32_t id, GridLayout layout) { return CallbackTiles(id, layout); })
WEND_EXPORT(function_changed, &CallbackTiles::changed)

WEND_EXPORT(grid_create, [](const GridSettings& settings) { return TileGrid::create(settings); })
WEND_EXPORT(grid_range, &TileGrid::range)
WEND_EXPORT(grid_passable_count, &TileGrid::passable_count)
WEND_EXPORT(grid_set, &TileGrid::set)
WEND_EXPORT(grid_fill, [](TileGrid& grid, TileValue value, std::optional<TileRange> part) {
    return part ? grid.fill(*part, value) : grid.fill(value);
})
WEND_EXPORT(grid_storage, &TileGrid::storage)
WEND_EXPORT(grid_assign, &TileGrid::assign)
WEND_EXPORT(grid_prepare, &TileGrid::prepare)
WEND_EXPORT(grid_prepared, &TileGrid::prepared)

WEND_EXPORT(grid_query_create, [](const TileSource& weights) { return GridQuery(weights); })
WEND_EXPORT(grid_query_dispose, dispose<GridQuery>)
WEND_EXPORT(grid_query_expanded, &GridQuery::expanded)
WEND_EXPORT(grid_find_path,
            [](GridQuery& query, TilePos start, TilePos goal, Route& route, const GridOptions& options) {
                return searched(query.find_path(start, goal, route, options), route);
            })
WEND_EXPORT(grid_find_path_to_any, [](GridQuery& query, TilePos start, const std::vector<TilePos>& goals,
                                      Route& route, const GridOptions& options) {
    return searched(query.find_path_to_any(start, goals, route, options), route);
})
WEND_EXPORT(grid_resume, [](GridQuery& query, Route& route, Budget budget) {
    return searched(query.resume(route, budget), route);
})
WEND_EXPORT(grid_reach, [](GridQuery& query, TilePos start, std::int64_t max_cost,
                           const GridOptions& options) {
    return listed<ReachedTile>([&](auto& out) { return query.reach(start, max_cost, out, options); });
})
WEND_EXPORT(grid_line_of_sight, &GridQuery::line_of_sight)
WEND_EXPORT(grid_simplify, &GridQuery::simplify)
WEND_EXPORT(route_simplify, simplify)

WEND_EXPORT(flow_create, [](const TileRange& range) { return FlowField::create(range); })
WEND_EXPORT(flow_dispose, dispose<FlowField>)
WEND_EXPORT(flow_build, [](FlowField& field, const TileSource& weights, const std::vector<TilePos>& goals,
                           const GridOptions& options) {
    field.clear_goals();
    for (const TilePos goal : goals) field.add_goal(goal);
    return field.build(weights, options);
})
WEND_EXPORT(flow_built_version, &FlowField::built_version)
WEND_EXPORT(flow_dir_at, &FlowField::dir_at)
WEND_EXPORT(flow_cost_at, &FlowField::cost_at)
WEND_EXPORT(flow_step, &FlowField::step)
WEND_EXPORT(flow_all, [](const FlowField& field, bool costs) {
    return listed<std::int64_t>([&](auto& out) {
        const TileRange range = field.range();
        out.clear();
        for (std::int32_t y = range.y0; y < range.y1; ++y) {
            for (std::int32_t x = range.x0; x < range.x1; ++x)
                out.push_back(costs ? field.cost_at({x, y}) : field.dir_at({x, y}));
        }
    });
})

}  // namespace wend::js
