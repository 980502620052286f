#pragma once

#include <wend/grid/tile_grid.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace wend::io {

enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal };

/// The orientation as it is spelled above.
std::string_view to_string(Orientation orientation);

/// How a grid looks on screen. Which rows or columns are shifted is in its `GridLayout`.
struct GridLook {
    Orientation orientation = Orientation::orthogonal;
    int tile_width = 1;  ///< Pixels across the box round a tile.
    int tile_height = 1;
    int hex_side = 0;  ///< Pixels along the two sides of a hexagon that are upright, or level.

    friend bool operator==(const GridLook&, const GridLook&) = default;
};

struct GridFile {
    static constexpr std::int64_t max_tiles = std::int64_t{1} << 26;

    TileGrid weights;  ///< 0 where blocked, in as few bits as fit.
    GridLook look;
    /// Of a Tiled map's tile and object layers, from the bottom up. One in a group is `group/layer`.
    std::vector<std::string> layer_names;
    /// One for each name in `GridFileOptions::layers`, over the range of `weights`. It holds Tiled's global
    /// tile ids without their flip bits, and 0 where it is empty.
    std::vector<TileGrid> layers;
};

/// A layer is named by its own name, by its path or by a group that holds it. Case is ignored unless some
/// name matches exactly. A name that the file does not have is an error.
struct GridFileOptions {
    /// The layers whose tiles and objects block. With none, those named `collision` do.
    std::vector<std::string> blocked{};
    /// The tile layers to keep. Where a name covers several, the topmost tile is kept.
    std::vector<std::string> layers{};
    std::vector<std::string>* warnings = nullptr;  ///< Receives what was odd but readable.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
};

/// Reads a Moving AI `.map`, a `.png` mask (light is passable), or a Tiled `.tmx`, `.tmj` or `.json`.
Result<GridFile> load_grid(const std::filesystem::path& file, const GridFileOptions& options = {});

/// One row of a Moving AI scenario file.
struct Scenario {
    TilePos start;
    TilePos goal;
    double length = 0;  ///< Of the shortest way, as published. On a grid a diagonal is the root of 2.
    /// The ends before they were rounded down to tiles. Scenarios for meshes have fractions.
    VecXZ exact_start;
    VecXZ exact_goal;
    /// Of the map that it was made for.
    std::int32_t map_width = 0;
    std::int32_t map_height = 0;
};

/// Reads a `.scen` of at most 256 MiB.
Result<std::vector<Scenario>> load_scenarios(const std::filesystem::path& file);

}  // namespace wend::io
