// What is under the pointer.
#pragma once

#include <wend/iso/camera.hpp>
#include <wend/iso/height_field.hpp>

#include <span>

namespace wend::iso {

/// On level ground at height 0.
TilePos screen_to_tile(const Camera& camera, double sx, double sy);
/// The nearest tile whose surface is drawn at the point. Nothing if the ray misses the map, comes in under
/// its edge, or has crossed 2^20 tiles.
std::optional<TilePos> world_to_tile_on_heights(const HeightField& heights, double wx, double wy,
                                                TileSize tile = {});
std::optional<TilePos> screen_to_tile_on_heights(const Camera& camera, const HeightField& heights, double sx,
                                                 double sy);

/// A box, placed relative to the object that it belongs to.
struct Volume {
    double offset_x = 0;  ///< Tiles along gx.
    double offset_y = 0;
    double w = 1;  ///< Tiles along gx.
    double d = 1;
    double base_px = 0;    ///< The height of its underside.
    double height_px = 0;  ///< From there to its top.

    friend bool operator==(const Volume&, const Volume&) = default;
};

/// The outline on screen of a volume whose object is at (gx, gy), clockwise from its top's north corner.
std::array<Point, 6> box_silhouette(const Camera& camera, double gx, double gy, const Volume& volume);
/// By the even-odd rule. A point on a side that two polygons share is in just one of them.
bool point_in_polygon(double x, double y, std::span<const Point> polygon);
/// Whether a screen point is in the diamond of the tile at (gx, gy), raised by `height_px`.
bool point_in_tile(const Camera& camera, double sx, double sy, double gx, double gy, double height_px = 0);

}  // namespace wend::iso
