#include <wend/mesh/settings.hpp>

#include <wend/mesh/filter.hpp>

#include "base/checks.hpp"
#include "mesh/tile/layout.hpp"

namespace wend {

using namespace detail;

namespace {

constexpr double default_tile_cells = 128;
constexpr double max_radius_cells = 128;

Result<> check_numbers(const MeshSettings& settings) {
    const Walker& walker = settings.walker;
    const Result<> ranges = check_ranges(
        {{"radius", walker.radius, 0, 1e4, " m"},
         {"height", walker.height, 1e-3, 1e4, " m"},
         {"climb", walker.climb, 0, 1e4, " m"},
         {"slope", walker.slope, 0, 89, " degrees"},
         {"cell", settings.cell, 1e-3, 1e3, " m"},
         {"cell height", settings.cell_height, 1e-4, 10, " m"},
         {"height error", settings.height_error, 0, 1e3, " m"},
         {"smallest island", settings.min_island, 0, 1e12, " square metres"},
         {"max_drop", settings.max_drop, 0, 100, " m"},
         {"max_jump", settings.max_jump, 0, 30, " m"},
         {"link_area", static_cast<double>(settings.link_area), 1, max_area},
         {"origin x", settings.origin.x, -1e7, 1e7, " m"},
         {"origin z", settings.origin.z, -1e7, 1e7, " m"},
         {"max_tiles", static_cast<double>(settings.max_tiles), 0, max_index_count},
         {"max_tile_polygons", static_cast<double>(settings.max_tile_polygons), 0, max_index_count}});
    if (!ranges) return ranges;
    if (walker.climb >= walker.height) {
        return Error(ErrorCode::bad_argument, "climb ", walker.climb, " m must be less than the height, ",
                     walker.height, " m");
    }
    if (walker.radius > max_radius_cells * settings.cell) {
        return Error(ErrorCode::bad_argument, "radius ", walker.radius, " m is over ", max_radius_cells,
                     " cells of ", settings.cell, " m (try a cell of ", walker.radius / 4, ")");
    }
    return {};
}

Result<> check_tile_size(double size, double cell) {
    const double cells = size / cell;
    const bool in_range = cells > min_tile_cells - 1e-6 && cells < max_tile_cells + 1e-6;
    if (!in_range) {
        return Error(ErrorCode::bad_argument, "tile size ", size, " m is not from ", min_tile_cells, " to ",
                     max_tile_cells, " cells of ", cell, " m (", min_tile_cells * cell, " to ",
                     max_tile_cells * cell, " m)");
    }
    if (std::abs(cells - round_to_int(cells)) > 1e-6) {
        return Error(ErrorCode::bad_argument, "tile size ", size, " m is ", cells, " cells of ", cell,
                     " m; seams join only on whole cells (try ", floor_to_int(cells) * cell, " or ",
                     ceil_to_int(cells) * cell, ")");
    }
    return {};
}

}  // namespace

Result<> detail::order_heights(MeshSettings& settings) {
    auto& heights = settings.more_heights;
    for (double& height : heights) {
        if (height == 0 || height == settings.walker.height) {
            height = infinity;
            continue;
        }
        const bool in_range = height > settings.walker.height && height <= 1e4;
        if (!in_range) {
            return Error(ErrorCode::bad_argument, "more_heights has ", height,
                         " m, which is not from the walker's height, ", settings.walker.height, " m, to ",
                         1e4, " m");
        }
    }
    std::ranges::sort(heights);
    std::ranges::fill(std::ranges::unique(heights), 0.0);
    std::ranges::replace(heights, infinity, 0.0);
    return {};
}

Result<MeshSettings> resolve(const MeshSettings& settings) {
    MeshSettings resolved = settings;
    if (resolved.cell == 0) resolved.cell = default_cell(settings.walker);
    if (resolved.tile_size == 0) resolved.tile_size = default_tile_cells * resolved.cell;
    if (auto numbers = check_numbers(resolved); !numbers) return numbers.error();
    if (auto size = check_tile_size(resolved.tile_size, resolved.cell); !size) return size.error();
    if (auto heights = order_heights(resolved); !heights) return heights.error();
    return resolved;
}

}  // namespace wend
