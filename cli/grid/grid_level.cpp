#include "cli/grid/grid_level.hpp"

#include <fmt/core.h>

#include <cmath>

#include "cli/output.hpp"
#include "cli/text.hpp"

namespace wend::cli {

Result<GridLevel> load_grid_level(const Path& file, const MapOptions& options) {
    std::vector<std::string> warnings;
    io::GridFileOptions reading = options.grid;
    reading.warnings = &warnings;
    Result<io::GridFile> read = io::load_grid(file, reading);
    if (!read) return read.error();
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

Result<GridOptions> checked_moves(const io::GridFile& file, GridOptions moves) {
    const TileGrid& grid = file.weights;
    const TileRange range = grid.range().within(moves.bounds.value_or(grid.range()));
    if (range.empty()) {
        return Error(ErrorCode::bad_argument, "--bounds holds none of the map's tiles, which are ",
                     first_to_last(grid.range()));
    }
    if (moves.min_weight == 1 && file.weight_scale == 1) return moves;
    TilePos lightest;
    TileValue least = 0;
    grid.for_each(range, [&](TilePos tile, TileValue weight) {
        if (weight <= 0 || (least != 0 && weight >= least)) return;
        least = weight;
        lightest = tile;
    });
    if (least == 0) return moves;
    if (moves.min_weight > 1 && least < moves.min_weight * file.weight_scale) {
        return Error(ErrorCode::bad_argument, "--min-weight is ", moves.min_weight, ", but tile ",
                     typed(lightest), " weighs ", in_file_units(file, least));
    }
    // Scaling the weights should not slow the search.
    if (file.weight_scale > 1) moves.min_weight = least;
    return moves;
}

double in_file_units(const io::GridFile& file, TileValue weight) {
    return static_cast<double>(weight) / static_cast<double>(file.weight_scale);
}

double entry_cost(const io::GridFile& file, TilePos tile, int unit_size) {
    TileValue most = 0;
    for (int dy = 0; dy < unit_size; ++dy) {
        for (int dx = 0; dx < unit_size; ++dx) {
            const TileValue weight = file.weights.get({tile.x + dx, tile.y + dy});
            if (weight <= 0) return 0;
            most = std::max(most, weight);
        }
    }
    return in_file_units(file, most);
}

void draw_grid(const io::GridFile& file, io::Picture& picture) {
    const TileRange range = file.weights.range();
    picture.add_caption(fmt::format("{} by {} {} tiles, {} passable", range.width(), range.height(),
                                    to_string(file.look.orientation), file.weights.passable_count()));
    picture.show_grid(file.weights, file.look, file.weight_scale);
}

}  // namespace wend::cli
