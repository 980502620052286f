#include "tests/golden/cases.hpp"

namespace wend::golden {
namespace {

/// Open, cluttered, weighted, hexagonal or staggered, by `kind`.
TileGrid grid_of_kind(int kind, Random& random) {
    const GridLayout layout{static_cast<GridLayout::Shape>(std::max(kind - 2, 0))};
    TileGrid grid =
        TileGrid::create({.width = 90, .height = 70, .origin = {-20, -9}, .layout = layout}).value();
    grid.fill_from([&](int /*x*/, int /*y*/) {
            if (random.below(100) < (kind == 0 ? 3U : 25U)) return 0U;
            return kind < 2 ? 1 : 1 + random.below(8);
        })
        .value();
    return grid;
}

TilePos any_tile(Random& random) {
    return {static_cast<std::int32_t>(random.below(90)) - 20,
            static_cast<std::int32_t>(random.below(70)) - 9};
}

void grid_paths(detail::ByteWriter& out) {
    Random random(3);
    for (int kind = 0; kind < 5; ++kind) {
        TileGrid grid = grid_of_kind(kind, random);
        if (kind == 0) grid.prepare({.precise = true}).value();
        GridQuery query(grid);
        Route route(Metric::isometric());
        for (int i = 0; i < 60; ++i) {
            const TilePos from = any_tile(random);
            const GridOptions options{.cut_corners = i % 5 == 0, .precise = i % 2 == 0, .partial = true};
            out.u8(static_cast<std::uint8_t>(query.find_path(from, any_tile(random), route, options)));
            if (i % 3 == 0) query.simplify(route).value();
            out.f64(route.cost());
            out.f64(route.length());
            for (const RoutePoint& point : route.points()) write(out, point.position);
        }
    }
}

void flow_fields(detail::ByteWriter& out) {
    Random random(4);
    for (int kind = 0; kind < 5; ++kind) {
        const TileGrid grid = grid_of_kind(kind, random);
        FlowField field = FlowField::create(grid.range()).value();
        for (int i = 0; i < 4; ++i) field.add_goal(any_tile(random));
        field.build(grid).value();
        grid.for_each(grid.range(), [&](TilePos tile, TileValue /*weight*/) {
            out.u8(field.dir_at(tile));
            out.f64(static_cast<double>(field.cost_at(tile)));
        });
    }
}

}  // namespace

std::vector<Case> grid_cases() {
    return {
        {"grid-paths", grid_paths, 0xcc05eb0951914e80},
        {"flow-fields", flow_fields, 0xafed7a56d54641a},
    };
}

}  // namespace wend::golden
