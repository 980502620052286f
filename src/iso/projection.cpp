#include <wend/iso/projection.hpp>

#include "iso/numbers.hpp"

namespace wend::iso {

Result<TileSize> TileSize::create(double width, double height) {
    if (auto checked = detail::check_positive("the tile's width", width); !checked) return checked.error();
    if (auto checked = detail::check_positive("the tile's height", height); !checked) return checked.error();
    TileSize size;
    size.width_ = width;
    size.height_ = height;
    return size;
}

double grid_to_world_x(double gx, double gy, TileSize tile) { return (gx - gy) * (tile.width() / 2); }

double grid_to_world_y(double gx, double gy, double height_px, TileSize tile) {
    return (gx + gy) * (tile.height() / 2) - height_px;
}

Point grid_to_world(double gx, double gy, double height_px, TileSize tile) {
    return {grid_to_world_x(gx, gy, tile), grid_to_world_y(gx, gy, height_px, tile)};
}

double world_to_grid_x(double wx, double wy, TileSize tile) { return wy / tile.height() + wx / tile.width(); }

double world_to_grid_y(double wx, double wy, TileSize tile) { return wy / tile.height() - wx / tile.width(); }

GridPoint world_to_grid(double wx, double wy, TileSize tile) {
    return {world_to_grid_x(wx, wy, tile), world_to_grid_y(wx, wy, tile)};
}

TilePos world_to_tile(double wx, double wy, TileSize tile) {
    const GridPoint point = world_to_grid(wx, wy, tile);
    return {detail::tile_of(point.gx), detail::tile_of(point.gy)};
}

double depth_of(double gx, double gy, double w, double d) { return gx + gy + w + d; }

bool is_edge_on(double gx0, double gy0, double gx1, double gy1) {
    return std::abs((gx1 - gx0) - (gy1 - gy0)) <= 1e-9;
}

std::array<Point, 4> tile_diamond(double gx, double gy, TileSize tile) {
    return {grid_to_world(gx, gy, 0, tile), grid_to_world(gx + 1, gy, 0, tile),
            grid_to_world(gx + 1, gy + 1, 0, tile), grid_to_world(gx, gy + 1, 0, tile)};
}

Rect footprint_bounds(double gx, double gy, double w, double d, double height_px, TileSize tile) {
    return {grid_to_world_x(gx, gy + d, tile), grid_to_world_y(gx, gy, std::max(height_px, 0.0), tile),
            grid_to_world_x(gx + w, gy, tile),
            grid_to_world_y(gx + w, gy + d, std::min(height_px, 0.0), tile)};
}

Rect tile_bounds(double gx, double gy, double height_px, TileSize tile) {
    return footprint_bounds(gx, gy, 1, 1, height_px, tile);
}

}  // namespace wend::iso
