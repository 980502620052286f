#include "io/picture/tile_camera.hpp"

#include "base/geometry.hpp"

namespace wend::io::drawing {
namespace {

/// In the map's own pixels. Shifted tiles may stand out further than those in the corners.
wend::detail::Rect pixel_extent(const TileGeometry& geometry, const TileRange& range) {
    wend::detail::Rect extent;
    for (const std::int32_t y : {range.y0, range.y0 + 1, range.y1 - 2, range.y1 - 1}) {
        for (const std::int32_t x : {range.x0, range.x0 + 1, range.x1 - 2, range.x1 - 1}) {
            if (!range.contains({x, y})) continue;
            for (const VecXZ corner : geometry.corners())
                extent.include(geometry.to_pixel(geometry.centre({x, y}) + corner));
        }
    }
    return extent;
}

}  // namespace

TileCamera::TileCamera(TileGeometry geometry, const TileRange& range, int size, Pixel corner)
    : geometry_(std::move(geometry)), range_(range), corner_(corner) {
    const wend::detail::Rect extent = pixel_extent(geometry_, range);
    const VecXZ span = extent.max - extent.min;
    low_ = extent.min;
    scale_ = size / std::max(span.x, span.z);

    // Squares are crisp at a whole number of pixels, which is worth a somewhat smaller picture.
    const VecXZ tile = geometry_.tile_size();
    const double whole = std::floor(tile.x * scale_ + 1e-9);
    aligned_ = geometry_.layout().shape == GridLayout::Shape::square && !geometry_.isometric() &&
               !geometry_.skewed() && tile.x == tile.z && whole >= 0.75 * tile.x * scale_;
    if (aligned_) scale_ = whole / tile.x;
    size_ = {std::max(std::ceil(span.x * scale_ - 1e-6), 1.0),
             std::max(std::ceil(span.z * scale_ - 1e-6), 1.0)};

    const TilePos first{range.x0, range.y0};
    const Polyline sides = outline(first);
    tile_pixels_ = size;
    for (std::size_t i = 1; i < sides.size(); ++i)
        tile_pixels_ = std::min(tile_pixels_, 2 * distance_to_segment(centre(first), sides[i - 1], sides[i]));
}

Pixel TileCamera::project(VecXZ position) const {
    const VecXZ offset = (geometry_.to_pixel(position) - low_) * scale_;
    return corner_ + Pixel{offset.x, offset.z};
}

Polyline TileCamera::outline(TilePos tile) const {
    Polyline corners;
    for (const VecXZ corner : geometry_.corners())
        corners.push_back(project(geometry_.centre(tile) + corner));
    corners.push_back(corners.front());
    return corners;
}

TilePos TileCamera::tile_at(Pixel pixel) const {
    const Pixel offset = (pixel - corner_) * (1 / scale_);
    return geometry_.tile_at(geometry_.to_position(low_ + VecXZ{offset.x, offset.y}));
}

}  // namespace wend::io::drawing
