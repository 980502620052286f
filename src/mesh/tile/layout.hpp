#pragma once

#include <wend/base/maths.hpp>
#include <wend/mesh/settings.hpp>

#include <algorithm>
#include <span>

#include "base/geometry.hpp"
#include "mesh/tile/limits.hpp"

namespace wend::detail {

/// Resolved settings and what follows from them. Queries work on the lattice: plan coordinates in quanta
/// from the origin, where every vertex is a whole number and so the same from both sides of a seam.
struct Layout {
    explicit Layout(const MeshSettings& resolved);

    /// A mesh that is not was made from polygons. It has no cells, and one tile on a far finer lattice.
    [[nodiscard]] bool is_baked() const { return settings.cell != 0; }
    [[nodiscard]] VecXZ to_lattice(Vec3 position) const {
        return (plan(position) - settings.origin) * quanta_per_metre;
    }
    [[nodiscard]] Vec3 to_world(VecXZ at, double y) const {
        return {settings.origin.x + at.x * quantum, y, settings.origin.z + at.z * quantum};
    }
    [[nodiscard]] bool holds(MeshTilePos tile) const {
        return tile.x >= -max_tile && tile.x <= max_tile && tile.z >= -max_tile && tile.z <= max_tile;
    }
    /// The tile at a lattice position; one that `holds` refuses if the position is too far out.
    [[nodiscard]] MeshTilePos tile_at(VecXZ at) const {
        return {floor_within(at.x / tile_quanta, -max_tile - 1, max_tile + 1),
                floor_within(at.z / tile_quanta, -max_tile - 1, max_tile + 1)};
    }
    /// Metres by which two readings of one floor, or of two that are a step apart, may differ.
    [[nodiscard]] double step_height() const { return settings.walker.climb + 2 * settings.height_error; }
    /// Twice the area of the smallest island kept, in square quanta.
    [[nodiscard]] double min_island_size() const {
        return 2 * settings.min_island * quanta_per_metre * quanta_per_metre;
    }

    /// On the lattice.
    [[nodiscard]] Rect extent_of(MeshTilePos tile) const {
        const VecXZ corner = Point{tile.x, tile.z}.vec() * tile_quanta;
        return {corner, corner + Point{tile_quanta, tile_quanta}.vec()};
    }

    /// Those of the settings' `more_heights` that are used.
    [[nodiscard]] std::span<const double> more_heights() const {
        return {settings.more_heights.begin(), std::ranges::find(settings.more_heights, 0.0)};
    }

    /// Metres.
    [[nodiscard]] double tallest() const {
        return std::max(settings.walker.height, std::ranges::max(settings.more_heights));
    }

    MeshSettings settings;
    double quantum = 0;  ///< Metres.
    double quanta_per_metre = 0;
    /// Quanta in a cell, or in the one that a bake would have chosen: a length that is short to a walker.
    double cell_quanta = quanta_per_cell;
    double steepest;   ///< Rise over run at the slope limit.
    double cell_rise;  ///< The most metres by which touching cells of one surface differ in height.
    std::int32_t tile_cells = 0;
    std::int32_t tile_quanta = 0;
    std::int32_t max_tile = 0;
};

/// Metres.
inline double default_cell(const Walker& walker) {
    constexpr double usual = 0.25;
    return walker.radius < usual ? std::max(walker.radius / 2, 0.025) : usual;
}

/// Metres that a generated link always lets through. A link's size is never 0, as a walker's may be.
inline double least_link_radius(const Walker& walker) { return walker.radius > 0 ? walker.radius : 1e-3; }

/// For a mesh of polygons within these bounds, which are in range.
MeshSettings settings_for_polygons(const Walker& walker, const Box& bounds);

/// Checks `more_heights`, and leaves them rising, each once, before the zeros.
Result<> order_heights(MeshSettings& settings);

/// Refuses settings that neither `resolve` nor `settings_for_polygons` would give.
Result<> check_resolved(const MeshSettings& settings);

}  // namespace wend::detail
