// What the commands share in working on a grid.
#pragma once

#include "cli/map.hpp"

namespace wend::cli {

struct GridLevel {
    io::GridFile file;
    std::vector<std::string> warnings;
};

/// Prints the warnings too.
Result<GridLevel> load_grid_level(const Path& file, const MapOptions& options);

/// Nothing unless both are whole numbers that fit.
std::optional<TilePos> whole_tile(double x, double y);
Result<TilePos> parse_tile(std::string_view flag, std::string_view text);
/// As it would be typed: `X,Y`.
std::string typed(TilePos tile);
Json tile_json(TilePos tile);
/// As `0,0 to 9,9`.
std::string first_to_last(const TileRange& range);

/// The options to search the weights with. Refuses, before any search, those that the grid contradicts.
Result<GridOptions> checked_moves(const io::GridFile& file, GridOptions moves);

double in_file_units(const io::GridFile& file, TileValue weight);
/// What a unit pays to enter a tile, in the file's units: the most of those it covers, or 0 if one is
/// blocked.
double entry_cost(const io::GridFile& file, TilePos tile, int unit_size);

/// The grid, and a line of caption.
void draw_grid(const io::GridFile& file, io::Picture& picture);

Report describe_grid(const GridLevel& level, const Path& file);
Report describe_tile(const GridLevel& level, TilePos tile);

}  // namespace wend::cli
