#pragma once

#include "bake/floors.hpp"
#include "base/simd.hpp"

namespace wend::detail {

/// Floors whose height is strictly between these are affected.
struct Levels {
    float low = 0;
    float high = 0;

    [[nodiscard]] bool holds(float y) const { return y > low && y < high; }
    friend bool operator==(const Levels&, const Levels&) = default;
};

/// The pixels of a cell that are left of the line through `from`, which heads along `way`.
inline Pixels pixels_left_of(Point cell, VecXZ from, VecXZ way) {
    const VecXZ normal = left_of(unit(way));
    const Float4 centres{0.125F, 0.375F, 0.625F, 0.875F};
    const Float4 along_row = splat(static_cast<float>(dot(normal, cell.vec() - from))) +
                             centres * splat(static_cast<float>(normal.x));
    unsigned pixels = 0;
    for (int row = 0; row < cell_pixels; ++row) {
        pixels |= bits(along_row + splat(centres[row] * static_cast<float>(normal.z)) > splat(0.0F))
                  << (cell_pixels * row);
    }
    return static_cast<Pixels>(pixels);
}

/// Takes away the pixels that are too near something.
class Brush {
public:
    Brush(const Frame& frame, const CellRange& used, Floors& floors)
        : frame_(frame), cells_(used.within(frame.tile.grown(frame.fringe))), floors_(floors) {}

    /// The cells whose pixels matter: the tile's, and its fringe.
    [[nodiscard]] const CellRange& cells() const { return cells_; }

    /// Clears the pixels whose centres are within `radius` cells of the segment from `a` to `b`.
    void stroke(VecXZ a, VecXZ b, double radius, Levels levels);

private:
    const Frame& frame_;
    CellRange cells_;
    Floors& floors_;
};

}  // namespace wend::detail
