// Checks, reads and writes the samples of a heightmap.
#pragma once

#include "bake/input/ground_data.hpp"

namespace wend::detail {

/// For a heightmap whose spacing and sizes are sound. Gives the bounds of some of its samples, which are
/// empty if they are all holes, or what is wrong with one.
Result<Box> measure(const HeightGrid& grid, const HeightmapPart& part);
/// For a part that has been measured, and lies within the heightmap.
void write_heights(GroundData& ground, const HeightmapPart& part, const Box& bounds);

/// All of its samples.
inline HeightmapPart whole_of(const HeightGrid& grid) {
    const auto size = [](std::int32_t count) { return static_cast<std::size_t>(count); };
    return {grid.heights,       size(grid.columns), size(grid.rows),
            size(grid.first.x), size(grid.first.z), grid.areas};
}

/// In metres.
inline VecXZ position_of(const HeightGrid& grid, VecXZ sample) {
    return plan(grid.origin) + VecXZ{grid.spacing.x * sample.x, grid.spacing.z * sample.z};
}

}  // namespace wend::detail
