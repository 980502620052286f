#include "cli/grid/grid_level.hpp"

#include <fmt/core.h>

#include <cmath>

#include "cli/output.hpp"
#include "cli/text.hpp"

namespace wend::cli {

Result<GridLevel> load_grid_level(const Path& file, const MapOptions& options) {
    std::vector<std::string> warnings;
    Result<io::GridFile> read = io::load_grid(file, {.blocked = options.grid.blocked, .warnings = &warnings});
    if (!read) return read.error();
    const TileRange range = read->weights.range();
    const bool all_open =
        static_cast<std::int64_t>(read->weights.passable_count()) == range.width() * range.height();
    if (all_open && options.grid.blocked.empty() && !read->layer_names.empty())
        warnings.back() += "; name one with --blocked LAYER";
    print_warnings(warnings);
    return GridLevel{std::move(*read), std::move(warnings)};
}

std::optional<TilePos> whole_tile(double x, double y) {
    if (x != std::floor(x) || y != std::floor(y) || std::abs(x) > INT32_MAX || std::abs(y) > INT32_MAX)
        return std::nullopt;
    return TilePos{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
}

Result<TilePos> parse_tile(std::string_view flag, std::string_view text) {
    const std::vector<double> numbers = parse_numbers(text);
    const std::optional<TilePos> tile =
        numbers.size() == 2 ? whole_tile(numbers[0], numbers[1]) : std::nullopt;
    if (tile) return *tile;
    return Error(ErrorCode::bad_argument, flag, ": ", in_quotes(text),
                 " is not a tile; on a grid that is two whole numbers, X,Y, the column and the row");
}

std::string typed(TilePos tile) { return fmt::format("{},{}", tile.x, tile.y); }

Json tile_json(TilePos tile) { return Json::array({tile.x, tile.y}); }

std::string first_to_last(const TileRange& range) {
    return fmt::format("{} to {}", typed({range.x0, range.y0}), typed({range.x1 - 1, range.y1 - 1}));
}

Result<> check_moves(const TileGrid& grid, const GridOptions& moves) {
    const TileRange range = grid.range().within(moves.bounds.value_or(grid.range()));
    if (range.empty()) {
        return Error(ErrorCode::bad_argument, "--bounds holds none of the map's tiles, which are ",
                     first_to_last(grid.range()));
    }
    Result<> outcome;
    if (moves.min_weight == 1) return outcome;
    grid.for_each(range, [&](TilePos tile, TileValue weight) {
        if (!outcome || weight <= 0 || weight >= moves.min_weight) return;
        outcome = Error(ErrorCode::bad_argument, "--min-weight is ", moves.min_weight, ", but tile ",
                        typed(tile), " weighs ", weight);
    });
    return outcome;
}

TileValue entry_weight(const TileGrid& grid, TilePos tile, int unit_size) {
    TileValue most = 0;
    for (int dy = 0; dy < unit_size; ++dy) {
        for (int dx = 0; dx < unit_size; ++dx) {
            const TileValue weight = grid.get({tile.x + dx, tile.y + dy});
            if (weight <= 0) return 0;
            most = std::max(most, weight);
        }
    }
    return most;
}

void draw_grid(const io::GridFile& file, io::Picture& picture) {
    const TileRange range = file.weights.range();
    picture.add_caption(fmt::format("{} by {} {} tiles, {} passable", range.width(), range.height(),
                                    to_string(file.look.orientation), file.weights.passable_count()));
    picture.show_grid(file.weights, file.look);
}

}  // namespace wend::cli
