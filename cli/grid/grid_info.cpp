// wend info, on a grid.
#include <fmt/format.h>

#include <algorithm>
#include <queue>

#include "cli/grid/grid_level.hpp"
#include "cli/output.hpp"
#include "cli/text.hpp"
#include "io/grids/tile_index.hpp"

namespace wend::cli {
namespace {

struct Island {
    std::size_t tiles = 0;
    TilePos farthest;  ///< By steps from where it was flooded.
};

/// Finds islands. Where corners are not cut, a diagonal joins no tiles that the sides do not.
class Flood {
public:
    explicit Flood(const TileGrid& grid)
        : range_(grid.range()), by_columns_(grid.layout().columns), dry_(range_.width() * range_.height()) {
        grid.for_each(range_, [&](TilePos tile, TileValue weight) { dry_[index(tile)] = weight > 0; });
        const GridLayout layout = grid.layout();
        const int first_side = layout.shape == GridLayout::Shape::staggered ? 2 : 1;
        const int next_side = layout.shape == GridLayout::Shape::hexagonal ? 1 : 2;
        for (const std::int32_t odd : {0, 1}) {
            for (int side = first_side; side <= 8; side += next_side) {
                const TilePos next = layout.neighbor({odd, odd}, static_cast<Direction>(side));
                steps_[odd].push_back({next.x - odd, next.y - odd});
            }
        }
    }

    /// It has no tiles if `first` is blocked or has been flooded.
    Island from(TilePos first) {
        Island island;
        for (visit(first); !waiting_.empty(); waiting_.pop()) {
            const TilePos tile = waiting_.front();
            island = {island.tiles + 1, tile};
            for (const TilePos step : steps_[(by_columns_ ? tile.x : tile.y) & 1])
                visit({tile.x + step.x, tile.y + step.y});
        }
        return island;
    }

private:
    [[nodiscard]] std::size_t index(TilePos tile) const { return io::detail::tile_index(range_, tile); }

    void visit(TilePos tile) {
        if (!range_.contains(tile) || !dry_[index(tile)]) return;
        dry_[index(tile)] = false;
        waiting_.push(tile);
    }

    TileRange range_;
    bool by_columns_;
    std::array<std::vector<TilePos>, 2> steps_;  ///< From a tile in an even line, and in an odd one.
    std::vector<bool> dry_;                      ///< Passable, and not yet flooded.
    std::queue<TilePos> waiting_;
};

struct Survey {
    std::size_t islands = 0;
    Island largest;
    TileValue lightest = UINT32_MAX;
    TileValue heaviest = 0;
};

Survey survey(const TileGrid& grid) {
    Survey found;
    Flood flood(grid);
    grid.for_each(grid.range(), [&](TilePos tile, TileValue weight) {
        if (weight <= 0) return;
        found.lightest = std::min(found.lightest, weight);
        found.heaviest = std::max(found.heaviest, weight);
        const Island island = flood.from(tile);
        if (island.tiles > 0) ++found.islands;
        if (island.tiles > found.largest.tiles) found.largest = island;
    });
    return found;
}

void add_look(const io::GridFile& file, Report& report) {
    const io::GridLook& look = file.look;
    const GridLayout layout = file.weights.layout();
    std::string text(to_string(look.orientation));
    report.json.set("orientation", text);
    report.json.set("tile_width", look.tile_width);
    report.json.set("tile_height", look.tile_height);
    if (look != io::GridLook{})
        text += fmt::format(", tiles of {} by {} pixels", look.tile_width, look.tile_height);
    if (layout.shape != GridLayout::Shape::square) {
        report.json.set("stagger_axis", layout.columns ? "x" : "y");
        report.json.set("stagger_index", layout.even ? "even" : "odd");
        text +=
            fmt::format(", {} {} shifted", layout.even ? "even" : "odd", layout.columns ? "columns" : "rows");
    }
    if (layout.shape == GridLayout::Shape::hexagonal) report.json.set("hex_side", look.hex_side);
    if (look.orientation == io::Orientation::oblique) {
        report.json.set("skew", Json::array({look.skew_x, look.skew_y}));
        text += fmt::format(", skewed by {},{}", look.skew_x, look.skew_y);
    }
    report.text += report_row("orientation", text);

    report.json.set("layers", Json::array_of(file.layer_names));
    std::vector<std::string> names(file.layer_names.size());
    std::ranges::transform(file.layer_names, names.begin(), in_quotes);
    if (!names.empty()) report.text += report_row("layers", fmt::format("{}", fmt::join(names, ", ")));
}

/// In the file's units, and a whole number where they all are.
Json weight_json(const io::GridFile& file, TileValue weight) {
    return file.weight_scale == 1 ? Json(static_cast<std::size_t>(weight))
                                  : Json(in_file_units(file, weight));
}

void add_survey(const io::GridFile& file, Report& report) {
    const TileGrid& grid = file.weights;
    const Survey found = survey(grid);
    report.json.set("islands", found.islands);
    report.text += report_row("passable", fmt::format("{} in {}", counted(grid.passable_count(), "tile"),
                                                      counted(found.islands, "island")));
    if (found.islands == 0) {
        report.json.set("weights", Json());
        report.json.set("example_path", Json());
        return;
    }
    report.json.set("weights", Json::object({{"min", weight_json(file, found.lightest)},
                                             {"max", weight_json(file, found.heaviest)}}));
    const double lightest = in_file_units(file, found.lightest);
    const double heaviest = in_file_units(file, found.heaviest);
    report.text += report_row("weights", lightest == heaviest ? fmt::format("all {}", lightest)
                                                              : fmt::format("{} to {}", lightest, heaviest));
    const TilePos to = found.largest.farthest;
    const TilePos from = Flood(grid).from(to).farthest;
    report.json.set("example_path", Json::object({{"from", tile_json(from)}, {"to", tile_json(to)}}));
    report.text += report_row("example path", fmt::format("--from {} --to {}", typed(from), typed(to)));
}

}  // namespace

Report describe_grid(const GridLevel& level, const Path& file) {
    const TileGrid& grid = level.file.weights;
    const GridSettings& settings = grid.settings();
    Report report{fmt::format("{}: a grid\n", file.string()),
                  Json::object({{"kind", "grid"},
                                {"width", settings.width},
                                {"height", settings.height},
                                {"passable", grid.passable_count()},
                                {"origin", tile_json(settings.origin)}})};
    report.text += report_row("tiles", fmt::format("{} by {}, from {}", settings.width, settings.height,
                                                   first_to_last(grid.range())));
    add_look(level.file, report);
    add_survey(level.file, report);
    report.json.set("warnings", Json::array_of(level.warnings));
    return report;
}

Report describe_tile(const GridLevel& level, TilePos tile) {
    const TileGrid& grid = level.file.weights;
    const TileValue weight = grid.get(tile);
    const std::size_t island = Flood(grid).from(tile).tiles;
    std::string text = "blocked";
    if (weight > 0)
        text = fmt::format("passable, with weight {}, on an island of {}", in_file_units(level.file, weight),
                           counted(island, "tile"));
    if (!grid.has(tile)) text = "off the map, whose tiles are " + first_to_last(grid.range());
    return {fmt::format("{} is {}\n", typed(tile), text),
            Json::object({{"kind", "grid"},
                          {"at", tile_json(tile)},
                          {"on_map", grid.has(tile)},
                          {"walkable", weight > 0},
                          {"weight", weight_json(level.file, weight)},
                          {"island_tiles", island},
                          {"warnings", Json::array_of(level.warnings)}})};
}

}  // namespace wend::cli
