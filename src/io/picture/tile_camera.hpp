#pragma once

#include "io/grids/tile_geometry.hpp"
#include "io/grids/tile_index.hpp"
#include "io/picture/polyline.hpp"

namespace wend::io::drawing {

using io::detail::for_each_in;
using io::detail::TileGeometry;

/// Fits a range of tiles, in their own projection, into the map's frame.
class TileCamera {
public:
    /// The frame's top left corner is at `corner`, and its longer side is at most `size` pixels.
    TileCamera(TileGeometry geometry, const TileRange& range, int size, Pixel corner);

    [[nodiscard]] const TileGeometry& geometry() const { return geometry_; }
    [[nodiscard]] const TileRange& range() const { return range_; }
    [[nodiscard]] Pixel corner() const { return corner_; }
    /// Of the frame, in whole pixels.
    [[nodiscard]] Pixel size() const { return size_; }
    /// Pixels across the largest disc that fits in a tile.
    [[nodiscard]] double tile_pixels() const { return tile_pixels_; }
    /// Whether each pixel lies within one tile.
    [[nodiscard]] bool aligned() const { return aligned_; }

    [[nodiscard]] Pixel project(VecXZ position) const;
    [[nodiscard]] Pixel centre(TilePos tile) const { return project(geometry_.centre(tile)); }
    [[nodiscard]] Polyline outline(TilePos tile) const;
    /// It may be outside the range.
    [[nodiscard]] TilePos tile_at(Pixel pixel) const;

private:
    TileGeometry geometry_;
    TileRange range_;
    Pixel corner_;
    Pixel size_;
    VecXZ low_;         ///< The map's own pixel that is at the corner.
    double scale_ = 1;  ///< The page's pixels for each of the map's own.
    double tile_pixels_ = 0;
    bool aligned_ = false;
};

}  // namespace wend::io::drawing
