#pragma once

#include <wend/base/maths.hpp>
#include <wend/mesh/settings.hpp>

#include "base/geometry.hpp"
#include "mesh/limits.hpp"

namespace wend::detail {

/// Resolved settings and what follows from them. Queries work on the lattice: plan coordinates in quanta
/// from the origin, where every vertex is a whole number and so the same from both sides of a seam.
struct Layout {
    explicit Layout(const MeshSettings& resolved)
        : settings(resolved),
          quantum(resolved.cell / quanta_per_cell),
          quanta_per_metre(quanta_per_cell / resolved.cell),
          steepest(sin(radians(resolved.walker.slope)) / cos(radians(resolved.walker.slope))),
          cell_rise(resolved.walker.climb + 2 * resolved.cell * steepest),
          tile_cells(round_to_int(resolved.tile_size / resolved.cell)),
          tile_quanta(tile_cells * quanta_per_cell),
          max_tile(max_lattice / tile_quanta - 1) {}

    [[nodiscard]] VecXZ to_lattice(Vec3 position) const {
        return (plan(position) - settings.origin) * quanta_per_metre;
    }
    [[nodiscard]] Vec3 to_world(VecXZ at, double y) const {
        return {settings.origin.x + at.x * quantum, y, settings.origin.z + at.z * quantum};
    }
    [[nodiscard]] bool holds(TileCoord tile) const {
        return tile.x >= -max_tile && tile.x <= max_tile && tile.z >= -max_tile && tile.z <= max_tile;
    }
    /// The tile at a lattice position; one that `holds` refuses if the position is too far out.
    [[nodiscard]] TileCoord tile_at(VecXZ at) const {
        return {floor_within(at.x / tile_quanta, -max_tile - 1, max_tile + 1),
                floor_within(at.z / tile_quanta, -max_tile - 1, max_tile + 1)};
    }
    /// Twice the area of the smallest island kept, in square quanta.
    [[nodiscard]] double min_island_size() const {
        return 2 * settings.min_island * quanta_per_metre * quanta_per_metre;
    }

    MeshSettings settings;
    double quantum;  ///< Metres.
    double quanta_per_metre;
    double steepest;   ///< Rise over run at the slope limit.
    double cell_rise;  ///< The most metres by which touching cells of one surface differ in height.
    std::int32_t tile_cells;
    std::int32_t tile_quanta;
    std::int32_t max_tile;
};

}  // namespace wend::detail
