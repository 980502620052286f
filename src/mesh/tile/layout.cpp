#include "mesh/tile/layout.hpp"

#include <wend/base/maths.hpp>

namespace wend::detail {
namespace {

/// The least power of two that is no less than either number, of which `least` is one.
double power_of_two(double value, double least) {
    while (least < value) least *= 2;
    return least;
}

/// As fine as the tile allows, but so much coarser than a double that metres convert to within `touch`.
double polygon_quantum(const MeshSettings& settings) {
    const double furthest = std::max(std::abs(settings.origin.x), std::abs(settings.origin.z));
    return power_of_two(furthest * 0x1p-36, settings.tile_size / max_polygon_tile_quanta);
}

}  // namespace

Layout::Layout(const MeshSettings& resolved)
    : settings(resolved),
      steepest(maths::sin(radians(resolved.walker.slope)) / maths::cos(radians(resolved.walker.slope))),
      cell_rise(resolved.walker.climb + 2 * resolved.cell * steepest) {
    if (is_baked()) {
        quantum = resolved.cell / quanta_per_cell;
        quanta_per_metre = quanta_per_cell / resolved.cell;
        tile_cells = round_to_int(resolved.tile_size / resolved.cell);
        tile_quanta = tile_cells * quanta_per_cell;
    } else {
        quantum = polygon_quantum(resolved);
        quanta_per_metre = 1 / quantum;
        cell_quanta = default_cell(resolved.walker) * quanta_per_metre;
        tile_quanta = round_to_int(resolved.tile_size * quanta_per_metre);
    }
    max_tile = max_lattice / tile_quanta - 1;
}

MeshSettings settings_for_polygons(const Walker& walker, const Box& bounds) {
    const VecXZ origin{static_cast<double>(floor_to_int(bounds.min.x)),
                       static_cast<double>(floor_to_int(bounds.min.z))};
    return {.walker = walker,
            .cell_height = power_of_two(std::max(-bounds.min.y, bounds.max.y) * 0x1p-30, finest_height),
            .tile_size = power_of_two(std::max(bounds.max.x - origin.x, bounds.max.z - origin.z), 1),
            .min_island = 0,
            .origin = origin};
}

Result<> check_resolved(const MeshSettings& settings) {
    MeshSettings baked = settings;
    bool complete = true;
    if (settings.cell == 0) {
        const auto is_power = [](double value, double least, double most) {
            return value <= most && value == power_of_two(value, least);
        };
        complete =
            is_power(settings.tile_size, 1, 0x1p25) && is_power(settings.cell_height, finest_height, 1);
        baked.cell = 1;
        baked.tile_size = min_tile_cells;
        baked.cell_height = 1;
    }
    const Result<MeshSettings> resolved = resolve(baked);
    if (!resolved) return resolved.error();
    if (resolved->more_heights != settings.more_heights)
        return Error(ErrorCode::bad_data, "more_heights do not rise from the walker's height");
    if (complete && *resolved == baked) return {};
    return Error(ErrorCode::bad_data, "the tile size or the cell height is not one that a mesh can have");
}

}  // namespace wend::detail
