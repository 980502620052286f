#pragma once

#include <wend/base/result.hpp>

#include <array>
#include <compare>
#include <cstdint>

namespace wend {

/// The agent size (agent type) that a mesh is baked for. It serves any larger radius too.
struct Walker {
    double radius = 0.35;  ///< Metres kept from walls and ledges, by erosion.
    double height = 1.8;   ///< Metres of headroom needed.
    double climb = 0.55;   ///< Step height: the tallest step, in metres. Less than `height`.
    double slope = 45;     ///< Steepest ground, in degrees. Under 90.

    static constexpr Walker person() { return {}; }
    static constexpr Walker large_creature() {
        return {.radius = 0.8, .height = 2.2, .climb = 0.7, .slope = 40};
    }
    static constexpr Walker small_creature() {
        return {.radius = 0.15, .height = 0.5, .climb = 0.3, .slope = 55};
    }

    friend bool operator==(const Walker&, const Walker&) = default;
};

/// What a mesh is baked for and how it is tiled. A mesh keeps these, and so does its file.
struct MeshSettings {
    Walker walker{};
    /// The voxel size: metres a side of the columns that ground is sampled in. Walls are placed eight
    /// times finer. 0 chooses: 0.25, or half the radius (at least 0.025) for a walker slimmer than that.
    double cell = 0;
    double cell_height = 0.01;  ///< Metres between the heights that can be stored.
    double height_error = 0.1;  ///< Metres that stored heights may stray from the ground at a cell.
    double tile_size = 0;       ///< Metres; a whole number of cells, from 8 to 2,048. 0 chooses 128 cells.
    double min_island = 1;      ///< Square metres of the smallest unconnected piece that is kept.
    double max_drop = 0;        ///< Metres of the tallest ledge given a one-way off-mesh link. 0 makes none.
    double max_jump = 0;        ///< Metres of the widest gap given an off-mesh link across. 0 makes none.
    int link_area = 1;          ///< The area of those links.
    VecXZ origin{};             ///< The low corner of tile (0, 0).
    std::uint32_t max_tiles = 0;          ///< Capacity in tiles; 0 is the format's limit, 4,194,304.
    std::uint32_t max_tile_polygons = 0;  ///< Capacity of each tile; 0 is the format's limit, 4,194,304.
    /// Metres: heights above the walker's that queries and agents can then keep headroom for. Those that
    /// are not needed stay 0. A mesh keeps them in rising order.
    std::array<double, 7> more_heights{};

    friend bool operator==(const MeshSettings&, const MeshSettings&) = default;
};

/// The settings with `cell` and `tile_size` chosen, or what is wrong with them.
Result<MeshSettings> resolve(const MeshSettings& settings);

/// A tile's place: tile (x, z) starts x and z tile sizes from the origin.
struct MeshTilePos {
    std::int32_t x = 0;
    std::int32_t z = 0;

    friend auto operator<=>(const MeshTilePos&, const MeshTilePos&) = default;
};

}  // namespace wend
