// Between the grid (gx, gy), in tiles, and the world (wx, wy), in pixels with y downward. A whole grid
// coordinate is a tile's top vertex. +gx runs down to the right, +gy down to the left, and height up.
#pragma once

#include <wend/base/result.hpp>
#include <wend/grid/tiles.hpp>
#include <wend/iso/rect.hpp>

#include <array>

namespace wend::iso {

/// Of the default tile, in world pixels.
inline constexpr double tile_width = 64;
inline constexpr double tile_height = 32;
inline constexpr double half_tile_width = tile_width / 2;
inline constexpr double half_tile_height = tile_height / 2;

/// World pixels across and down a tile's diamond.
class TileSize {
public:
    constexpr TileSize() = default;
    /// Refuses a size that is not finite and positive.
    static Result<TileSize> create(double width, double height);

    [[nodiscard]] constexpr double width() const { return width_; }
    [[nodiscard]] constexpr double height() const { return height_; }

    friend bool operator==(const TileSize&, const TileSize&) = default;

private:
    double width_ = tile_width;
    double height_ = tile_height;
};

/// A place on the grid, in tiles.
struct GridPoint {
    double gx = 0;
    double gy = 0;

    friend bool operator==(const GridPoint&, const GridPoint&) = default;
};

double grid_to_world_x(double gx, double gy, TileSize tile = {});
double grid_to_world_y(double gx, double gy, double height_px = 0, TileSize tile = {});
Point grid_to_world(double gx, double gy, double height_px = 0, TileSize tile = {});

// These four look at the ground, at height 0.
double world_to_grid_x(double wx, double wy, TileSize tile = {});
double world_to_grid_y(double wx, double wy, TileSize tile = {});
GridPoint world_to_grid(double wx, double wy, TileSize tile = {});
/// Rounds down. A coordinate stops at the ends of 32 bits, and NaN counts as 0.
TilePos world_to_tile(double wx, double wy, TileSize tile = {});

/// Of a footprint's nearest corner. No single number orders footprints of all shapes; `DepthSorter` does.
double depth_of(double gx, double gy, double w = 0, double d = 0);
/// The segment is vertical on screen, to a billionth of a tile, so a wall along it has no width.
bool is_edge_on(double gx0, double gy0, double gx1, double gy1);

/// A tile's top, right, bottom and left corners in the world.
std::array<Point, 4> tile_diamond(double gx, double gy, TileSize tile = {});
/// The world rectangle round a box that is `w` tiles along gx and `d` along gy, and stands on the ground.
Rect footprint_bounds(double gx, double gy, double w, double d, double height_px = 0, TileSize tile = {});
/// The same for one tile.
Rect tile_bounds(double gx, double gy, double height_px = 0, TileSize tile = {});

}  // namespace wend::iso
