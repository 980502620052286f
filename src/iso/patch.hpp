#pragma once

#include <wend/iso/height_field.hpp>

namespace wend::detail {

inline double vertex_height(const iso::HeightField& heights, TilePos vertex) {
    return heights.units_to_pixels(static_cast<double>(heights.vertices().get(vertex)));
}

/// One tile's bilinear surface: the heights of its corners, in pixels.
struct Patch {
    double top;
    double right;
    double left;
    double bottom;

    Patch(const iso::HeightField& heights, TilePos tile)
        : top(vertex_height(heights, tile)),
          right(vertex_height(heights, {tile.x + 1, tile.y})),
          left(vertex_height(heights, {tile.x, tile.y + 1})),
          bottom(vertex_height(heights, {tile.x + 1, tile.y + 1})) {}

    /// The factor of x times y.
    [[nodiscard]] double twist() const { return (bottom - left) - (right - top); }
    /// x and y run from 0 to 1 across the tile.
    [[nodiscard]] double at(double x, double y) const {
        return top + (right - top) * x + (left - top) * y + twist() * x * y;
    }
};

}  // namespace wend::detail
