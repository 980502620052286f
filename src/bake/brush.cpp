#include "bake/brush.hpp"

namespace wend::detail {
namespace {

/// Everything within a radius of a segment. Positions are relative to the segment's start.
class Capsule {
public:
    Capsule(VecXZ span, double radius)
        : x_(splat(static_cast<float>(span.x))),
          z_(splat(static_cast<float>(span.z))),
          inverse_(splat(static_cast<float>(1 / std::max(length_squared(span), 1e-12)))),
          squared_(splat(static_cast<float>(radius * radius))) {}

    [[nodiscard]] unsigned pixels_inside(VecXZ cell_corner) const {
        const Float4 x = splat(static_cast<float>(cell_corner.x)) + pixel_centres();
        const Float4 rows = splat(static_cast<float>(cell_corner.z)) + pixel_centres();
        unsigned pixels = 0;
        for (int row = 0; row < cell_pixels; ++row) {
            const Float4 z = splat(rows[row]);
            const Float4 part = min(max((x * x_ + z * z_) * inverse_, splat(0.0F)), splat(1.0F));
            const Float4 away_x = x - part * x_;
            const Float4 away_z = z - part * z_;
            pixels |= bits(away_x * away_x + away_z * away_z < squared_) << (cell_pixels * row);
        }
        return pixels;
    }

private:
    Float4 x_;
    Float4 z_;
    Float4 inverse_;
    Float4 squared_;
};

}  // namespace

void Brush::stroke(VecXZ a, VecXZ b, double radius, Levels levels) {
    Rect bounds{a, a};
    bounds.include(b);
    // No pixel's centre is nearer its cell's edge than half a pixel.
    const CellRange cells = cells_.under(bounds.grown(radius - 0.5 / cell_pixels));
    const Capsule capsule(b - a, radius);
    for (Point cell = cells.low; cell.z <= cells.high.z; ++cell.z) {
        std::uint32_t column = frame_.column({cells.low.x, cell.z});
        for (cell.x = cells.low.x; cell.x <= cells.high.x; ++cell.x, ++column) {
            floors_.for_each(column, [&](std::uint32_t floor) {
                if (floors_.pixels[floor] == 0 || !levels.holds(floors_.y[floor])) return;
                floors_.pixels[floor] &= static_cast<Pixels>(~capsule.pixels_inside(cell.vec() - a));
            });
        }
    }
}

}  // namespace wend::detail
