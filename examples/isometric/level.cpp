#include "level.hpp"

#include <wend/io/grid_file.hpp>

namespace {

constexpr Colour stone{196, 190, 178};
constexpr Colour slate{120, 140, 165};
constexpr Colour wood{205, 155, 90};
constexpr Colour leaf{95, 150, 95};

void add_crates(std::vector<Thing>& things, double gx, double gy, int count) {
    for (int i = 0; i < count; ++i) {
        const double inset = 0.06 * i;
        things.push_back(
            {"crate", wood, {gx + inset, gy + inset, 1 - 2 * inset, 1 - 2 * inset}, 24, 24.0 * i});
    }
}

/// Flare's collision tiles are 1 for a wall, 2 for what can be shot over, and 3 and 4 for the unseen.
double obstacle_height(const wend::io::GridFile& map, wend::TilePos tile) {
    if (!map.weights.has(tile) || map.weights.get(tile) > 0) return 0;
    const wend::TileValue kind = map.layers.empty() ? 1 : map.layers[0].get(tile);
    if (kind == 3 || kind == 4) return 0;
    return kind == 2 ? 10 : 44;
}

/// One box for each run of like tiles, along gx or else along gy.
std::vector<Thing> obstacles(const wend::io::GridFile& map) {
    const wend::TileRange range = map.weights.range();
    std::vector<bool> taken(range.width() * range.height());
    const auto flag = [&](int x, int y) { return taken[(y - range.y0) * range.width() + (x - range.x0)]; };
    std::vector<Thing> things;
    map.weights.for_each(range, [&](wend::TilePos tile, wend::TileValue /*weight*/) {
        const double height = obstacle_height(map, tile);
        if (height == 0 || flag(tile.x, tile.y)) return;
        const auto joins = [&](int x, int y) {
            return obstacle_height(map, {x, y}) == height && !flag(x, y);
        };
        int w = 1;
        int d = 1;
        while (joins(tile.x + w, tile.y)) ++w;
        while (w == 1 && joins(tile.x, tile.y + d)) ++d;
        const wend::iso::Footprint footprint{1.0 * tile.x, 1.0 * tile.y, 1.0 * w, 1.0 * d};
        footprint.for_each_tile([&](wend::TilePos part) { flag(part.x, part.y) = true; });
        things.push_back(height > 10 ? Thing{"wall", stone, footprint, height}
                                     : Thing{"low obstacle", slate, footprint, height});
    });
    return things;
}

}  // namespace

Level make_level() {
    std::vector<Thing> things{{"wall", stone, {0, 0, 18, 1}, 56},
                              {"wall", stone, {0, 1, 1, 17}, 56},
                              {"wall", stone, {1, 8, 7, 1}, 32},
                              {"wall", stone, {12, 8, 4, 1}, 32},
                              {"post", stone, {8, 8, 1, 1}, 64},
                              {"post", stone, {11, 8, 1, 1}, 64},
                              {"lintel", slate, {8, 8, 4, 1}, 16, 64},
                              {"tower", stone, {4, 3, 2, 2}, 120},
                              {"roof", slate, {3.75, 2.75, 2.5, 2.5}, 14, 120},
                              {"hedge", leaf, {6, 11, 1, 6}, 22},
                              {"hedge", leaf, {10, 13, 6, 1}, 22},
                              {"dais", slate, {12, 2, 3, 3}, 12},
                              {"statue", wood, {13.2, 3.2, 0.6, 0.6}, 60, 12}};
    add_crates(things, 2, 11, 4);
    add_crates(things, 3, 11, 2);
    add_crates(things, 2, 12, 1);
    add_crates(things, 13, 16, 3);
    wend::TileGrid ground = wend::TileGrid::create({.width = 18, .height = 18, .initial = 1}).value();
    for (const Thing& thing : things) {
        if (thing.base_px == 0)
            thing.footprint.for_each_tile([&](wend::TilePos tile) { ground.set(tile, 0).value(); });
    }
    return {std::move(ground), std::move(things)};
}

wend::Result<Level> load_level(const std::filesystem::path& file) {
    wend::Result<wend::io::GridFile> map = wend::io::load_grid(file, {.layers = {"collision"}});
    if (!map) map = wend::io::load_grid(file);
    if (!map) return map.error();
    if (map->weights.layout().shape != wend::GridLayout::Shape::square) {
        return wend::Error(wend::ErrorCode::unsupported, file.string(), " is ",
                           to_string(map->look.orientation), "; only a square grid can be drawn as boxes");
    }
    if (map->weights.passable_count() == 0)
        return wend::Error(wend::ErrorCode::no_ground, file.string(), " has no tile to walk on");
    std::vector<Thing> things = obstacles(*map);
    return Level{std::move(map->weights), std::move(things)};
}
