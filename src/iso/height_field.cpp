#include <wend/iso/height_field.hpp>

#include "iso/numbers.hpp"
#include "iso/patch.hpp"

namespace wend::iso {

Result<HeightField> HeightField::create(const TileSource& vertices, double pixels_per_unit,
                                        double max_height_px) {
    if (auto checked = detail::check_positive("pixels_per_unit", pixels_per_unit); !checked)
        return checked.error();
    if (auto checked = detail::check_not_negative("max_height_px", max_height_px); !checked)
        return checked.error();
    if (vertices.layout().shape != GridLayout::Shape::square)
        return Error(ErrorCode::unsupported,
                     "heights need a square layout, not a staggered or hexagonal one");
    HeightField field;
    field.vertices_ = &vertices;
    field.pixels_per_unit_ = pixels_per_unit;
    field.max_height_px_ = max_height_px;
    return field;
}

std::optional<TileRange> HeightField::tiles() const {
    const std::optional<TileRange> range = vertices_->extent();
    if (!range || range->empty()) return range;
    return TileRange{range->x0, range->y0, range->x1 - 1, range->y1 - 1};
}

double HeightField::units_to_pixels(double units) const { return units * pixels_per_unit_; }

double HeightField::pixels_to_units(double pixels) const { return pixels / pixels_per_unit_; }

double HeightField::height_at(double gx, double gy) const {
    const TilePos tile{detail::tile_of(gx), detail::tile_of(gy)};
    return detail::Patch(*this, tile)
        .at(std::min(std::max(gx - tile.x, 0.0), 1.0), std::min(std::max(gy - tile.y, 0.0), 1.0));
}

double HeightField::slope_at(double gx, double gy) const {
    const detail::Patch patch(*this, {detail::tile_of(gx), detail::tile_of(gy)});
    return std::max({std::abs(patch.top - patch.right), std::abs(patch.right - patch.bottom),
                     std::abs(patch.bottom - patch.left), std::abs(patch.left - patch.top)});
}

}  // namespace wend::iso
