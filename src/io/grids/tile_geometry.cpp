#include "io/grids/tile_geometry.hpp"

#include <algorithm>

#include "base/geometry.hpp"

namespace wend::io::detail {
namespace {

std::int32_t line_before(double position) {
    return wend::detail::floor_within(position, INT32_MIN + 2, INT32_MAX - 2);
}

}  // namespace

bool is_flattened(const GridLook& look) {
    return std::int64_t{look.skew_x} * look.skew_y == std::int64_t{look.tile_width} * look.tile_height;
}

TileGeometry::TileGeometry(const GridLayout& layout, const GridLook& look)
    : layout_(layout),
      isometric_(layout.shape == GridLayout::Shape::square && look.orientation == Orientation::isometric),
      size_{1.0 * look.tile_width, 1.0 * look.tile_height},
      pitch_(size_),
      corners_{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}} {
    if (layout.shape == GridLayout::Shape::square) {
        if (look.orientation == Orientation::oblique && !is_flattened(look))
            shear_ = {look.skew_x / size_.z, look.skew_y / size_.x};
        return;
    }
    double& pitch = layout.columns ? pitch_.x : pitch_.z;
    const double span = pitch;
    double side = 0;
    if (layout.shape == GridLayout::Shape::hexagonal)
        side = look.orientation == Orientation::hexagonal ? std::clamp(1.0 * look.hex_side, 0.0, span)
                                                          : span / 2;
    pitch = (span + side) / 2;
    tip_ = span / 2 / pitch;
    shoulder_ = side / 2 / pitch;
    corners_ = {{-0.5, -shoulder_}, {0, -tip_}, {0.5, -shoulder_},
                {0.5, shoulder_},   {0, tip_},  {-0.5, shoulder_}};
    if (side == 0) corners_ = {{-0.5, 0}, {0, -tip_}, {0.5, 0}, {0, tip_}};
    if (!layout.columns) return;
    for (VecXZ& corner : corners_) corner = {-corner.z, corner.x};
}

VecXZ TileGeometry::centre(TilePos tile) const { return wend::detail::plan(layout_.position(tile)); }

TilePos TileGeometry::tile_at(VecXZ position) const {
    if (layout_.shape == GridLayout::Shape::square)
        return {line_before(position.x + 0.5), line_before(position.z + 0.5)};
    const double along = layout_.columns ? position.z : position.x;
    const double across = layout_.columns ? position.x : position.z;
    const auto shift = [&](std::int32_t line) { return (line % 2 == 0) == layout_.even ? 0.5 : 0.0; };
    // It is in the nearest tile of the line before it, unless it lies past that tile's sloping sides.
    std::int32_t line = line_before(across);
    const double aside = std::abs(along - shift(line) - line_before(along - shift(line) + 0.5));
    if (across - line > tip_ - 2 * aside * (tip_ - shoulder_)) ++line;
    const std::int32_t place = line_before(along - shift(line) + 0.5);
    return layout_.columns ? TilePos{line, place} : TilePos{place, line};
}

VecXZ TileGeometry::to_pixel(VecXZ position) const {
    const auto [x, z] = position;
    if (isometric_) return {(x - z) * size_.x / 2, (x + z + 1) * size_.z / 2};
    return project({x * pitch_.x + size_.x / 2, z * pitch_.z + size_.z / 2});
}

VecXZ TileGeometry::project(VecXZ along) const {
    const auto [x, z] = along;
    if (isometric_) return {(x - z) * size_.x / size_.z / 2, (x + z) / 2};
    return {x + z * shear_.x, z + x * shear_.z};
}

VecXZ TileGeometry::to_position(VecXZ pixel) const {
    if (skewed())
        pixel = VecXZ{pixel.x - pixel.z * shear_.x, pixel.z - pixel.x * shear_.z} *
                (1 / (1 - shear_.x * shear_.z));
    if (!isometric_) return {(pixel.x - size_.x / 2) / pitch_.x, (pixel.z - size_.z / 2) / pitch_.z};
    const double right = pixel.x / size_.x;
    const double down = pixel.z / size_.z - 0.5;
    return {down + right, down - right};
}

}  // namespace wend::io::detail
