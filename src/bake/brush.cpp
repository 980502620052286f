#include "bake/brush.hpp"

namespace wend::detail {
namespace {

/// Everything within a radius of a segment, measured along it and across it from its middle.
class Capsule {
public:
    Capsule(VecXZ a, VecXZ b, double radius, Point origin)
        : squared_(splat(static_cast<float>(radius * radius))) {
        const double size = length(b - a);
        const VecXZ way = size > 0 ? (b - a) * (1 / size) : VecXZ{1, 0};
        const VecXZ first_pixel = origin.vec() + VecXZ{0.5, 0.5} * (1.0 / cell_pixels) - lerp(a, b, 0.5);
        const Float4 row{0, 0.25F, 0.5F, 0.75F};
        half_ = splat(static_cast<float>(size / 2));
        way_x_ = splat(static_cast<float>(way.x));
        way_z_ = splat(static_cast<float>(way.z));
        along_ = splat(static_cast<float>(dot(way, first_pixel))) + row * way_x_;
        across_ = splat(static_cast<float>(cross(way, first_pixel))) + row * way_z_;
    }

    /// `cell` is counted from the origin.
    [[nodiscard]] unsigned pixels_inside(Point cell) const {
        const Float4 x = splat(static_cast<float>(cell.x));
        const Float4 z = splat(static_cast<float>(cell.z));
        Float4 along = along_ + x * way_x_ + z * way_z_;
        Float4 across = across_ + x * way_z_ - z * way_x_;
        unsigned pixels = 0;
        for (int row = 0; row < cell_pixels; ++row) {
            const Float4 beyond = max(abs(along) - half_, splat(0.0F));
            pixels |= bits(beyond * beyond + across * across < squared_) << (cell_pixels * row);
            along = along + way_z_ * splat(0.25F);
            across = across - way_x_ * splat(0.25F);
        }
        return pixels;
    }

private:
    Float4 squared_;
    Float4 half_{};
    Float4 way_x_{};
    Float4 way_z_{};
    Float4 along_{};
    Float4 across_{};
};

}  // namespace

void Brush::stroke(VecXZ a, VecXZ b, double radius, Levels levels) {
    Rect bounds{a, a};
    bounds.include(b);
    // No pixel's centre is nearer its cell's edge than half a pixel.
    const CellRange cells = cells_.under(bounds.grown(radius - 0.5 / cell_pixels));
    if (cells.empty()) return;
    const Capsule capsule(a, b, radius, cells.low);
    const Point size{cells.high.x - cells.low.x + 1, cells.high.z - cells.low.z + 1};
    const std::int32_t stride = frame_.stride;
    const float* const y = floors_.y.data();
    const std::uint32_t* const below = floors_.below.data();
    Pixels* const pixels = floors_.pixels.data();
    std::uint32_t row = frame_.column(cells.low);
    for (std::int32_t z = 0; z < size.z; ++z, row += stride) {
        for (std::int32_t x = 0; x < size.x; ++x) {
            // A column with no floor has no pixels and nothing below. Floors go downwards.
            for (std::uint32_t floor = row + x; floor != none && y[floor] > levels.low;
                 floor = below[floor]) {
                if (pixels[floor] != 0 && y[floor] < levels.high)
                    pixels[floor] &= static_cast<Pixels>(~capsule.pixels_inside({x, z}));
            }
        }
    }
}

}  // namespace wend::detail
