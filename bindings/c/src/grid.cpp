// Tiles, stored or from a function.
#include "grid.hpp"

#include <wend/grid/grid_query.hpp>

#include "route.hpp"

using namespace wend;
using namespace wend::c;

namespace {

static_assert(static_cast<int>(GridLayout::Shape::hexagonal) == WEND_GRID_HEXAGONAL);

Result<GridLayout> layout_of(wend_grid_layout given) {
    if (given.shape < WEND_GRID_SQUARE || given.shape > WEND_GRID_HEXAGONAL)
        return Error(ErrorCode::bad_argument, "shape ", given.shape,
                     " is not square, staggered or hexagonal");
    return GridLayout{as<GridLayout::Shape>(given.shape), given.columns != 0, given.even != 0};
}

wend_grid_settings grid_defaults() { return {.bits = GridSettings{}.bits}; }

wend_grid_options grid_option_defaults() {
    const GridOptions plain;
    return {.min_weight = plain.min_weight,
            .diagonals = as<wend_bool>(plain.diagonals),
            .unit_size = plain.unit_size};
}

/// Null, with the cause reported, unless the handle names stored tiles.
TileGrid* stored_tiles(wend_grid grid) {
    if (!valid(grid)) return nullptr;
    auto* stored = std::get_if<TileGrid>(&object(grid));
    if (stored == nullptr)
        report(Error(ErrorCode::unsupported, "the grid is a function, and stores no tiles"));
    return stored;
}

}  // namespace

const TileSource& c::source_of(wend_grid grid) {
    return *std::visit([](const TileSource& source) { return &source; }, object(grid));
}

GridOptions c::grid_options_of(const wend_grid_options* options) {
    const wend_grid_options given = filled(options, grid_option_defaults());
    return {.diagonals = given.diagonals != 0,
            .cut_corners = given.cut_corners != 0,
            .precise = given.precise != 0,
            .unit_size = given.unit_size,
            .bounds = given.bounded != 0 ? std::optional(as<TileRange>(given.bounds)) : std::nullopt,
            .min_weight = given.min_weight,
            .budget = budget_of(given.budget),
            .partial = given.partial != 0,
            .max_points = given.max_points};
}

wend_status wend_grid_settings_init(wend_grid_settings* settings, size_t size) {
    return write_struct(settings, size, grid_defaults());
}

wend_status wend_grid_options_init(wend_grid_options* options, size_t size) {
    return write_struct(options, size, grid_option_defaults());
}

wend_status wend_grid_create(wend_context* context, const wend_grid_settings* settings, wend_grid* grid) {
    if (!valid(context, settings, grid)) return rejection();
    const wend_grid_settings given = filled(settings, grid_defaults());
    const Result<GridLayout> layout = layout_of(given.layout);
    if (!layout) return report(layout.error());
    const GridSettings twin{.width = given.width,
                            .height = given.height,
                            .origin = as<TilePos>(given.origin),
                            .bits = given.bits,
                            .initial = given.initial,
                            .outside = given.outside,
                            .layout = *layout};
    return adopt(grid, context, TileGrid::create(twin, memory_of(context)));
}

wend_status wend_grid_from_function(wend_context* context, wend_tile_function function, void* user,
                                    wend_grid_layout layout, wend_grid* grid) {
    if (!valid(context, function, grid)) return rejection();
    const Result<GridLayout> given = layout_of(layout);
    return given ? create(grid, context, CallersTiles(function, user, *given)) : report(given.error());
}

wend_status wend_grid_function_changed(wend_grid grid) {
    if (!valid(grid)) return rejection();
    auto* function = std::get_if<CallersTiles>(&object(grid));
    if (function == nullptr)
        return report(Error(ErrorCode::unsupported, "the grid is stored, and not a function"));
    function->move_version();
    return WEND_OK;
}

wend_status wend_grid_destroy(wend_grid grid) { return destroy(grid); }

wend_status wend_grid_get(wend_grid grid, wend_tile tile, int64_t* value) {
    if (!valid(grid, value)) return rejection();
    return give_value(source_of(grid).get(as<TilePos>(tile)), value);
}

wend_status wend_grid_set(wend_grid grid, wend_tile tile, int64_t value) {
    TileGrid* stored = stored_tiles(grid);
    return stored != nullptr ? report(stored->set(as<TilePos>(tile), value)) : rejection();
}

wend_status wend_grid_fill(wend_grid grid, wend_tile_range part, int64_t value) {
    TileGrid* stored = stored_tiles(grid);
    return stored != nullptr ? report(stored->fill(as<TileRange>(part), value)) : rejection();
}

wend_status wend_grid_storage(wend_grid grid, void* out, size_t capacity, size_t* count) {
    if (!valid(Array{out, capacity}, count)) return rejection();
    const TileGrid* stored = stored_tiles(grid);
    return stored != nullptr ? give_bytes(stored->storage(), out, capacity, count) : rejection();
}

wend_status wend_grid_assign(wend_grid grid, const void* storage, size_t size) {
    if (!valid(Array{storage, size})) return rejection();
    TileGrid* stored = stored_tiles(grid);
    return stored != nullptr ? report(stored->assign(bytes_of(storage, size))) : rejection();
}

wend_status wend_grid_version(wend_grid grid, uint64_t* version) {
    if (!valid(grid, version)) return rejection();
    return give_value(source_of(grid).version(), version);
}

wend_status wend_grid_prepare(wend_grid grid, const wend_grid_options* options) {
    if (!valid(options)) return rejection();
    TileGrid* stored = stored_tiles(grid);
    return stored != nullptr ? report(stored->prepare(grid_options_of(options))) : rejection();
}

wend_status wend_grid_position(wend_grid grid, wend_tile tile, wend_vec3* position) {
    if (!valid(grid, position)) return rejection();
    return give_value(source_of(grid).layout().position(as<TilePos>(tile)), position);
}

wend_status wend_grid_tile_at(wend_grid grid, wend_vec3 position, wend_tile* tile) {
    if (!valid(grid, position, tile)) return rejection();
    return give_value(source_of(grid).layout().tile_at(vec(position)), tile);
}

wend_status wend_grid_metric(wend_grid grid, wend_transform* metric) {
    if (!valid(grid, metric)) return rejection();
    return give_value(source_of(grid).layout().metric(), metric);
}

wend_status wend_grid_direction_at(wend_grid grid, wend_route route, double along, int32_t* direction) {
    if (!valid(grid, route, along, direction)) return rejection();
    return give_value(direction_at(object(route), along, source_of(grid).layout()), direction);
}
