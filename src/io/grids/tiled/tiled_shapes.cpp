#include "io/grids/tiled/tiled_shapes.hpp"

#include <wend/base/maths.hpp>

#include <algorithm>
#include <cmath>

namespace wend::io::detail {
namespace {

using Form = ObjectForm::Kind;

/// Clockwise on screen.
VecXZ turned(VecXZ offset, double degrees) {
    if (degrees == 0) return offset;
    const double angle = radians(std::fmod(degrees, 360));
    const VecXZ across{maths::cos(angle), maths::sin(angle)};
    return across * offset.x + VecXZ{-across.z, across.x} * offset.z;
}

/// A box from 0 to `size` whose corners are quarters of an ellipse, true to a twentieth of a pixel.
std::vector<VecXZ> rounded_box(VecXZ size, VecXZ radii) {
    const double radius = std::max(std::abs(radii.x), std::abs(radii.z));
    const int sides = wend::detail::floor_within(1 + 2.5 * std::sqrt(radius), 1, 256);
    std::vector<VecXZ> corners;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const VecXZ hub{quarter == 1 || quarter == 2 ? radii.x : size.x - radii.x,
                        quarter >= 2 ? radii.z : size.z - radii.z};
        for (int i = 0; i <= sides; ++i) {
            const VecXZ spoke = turned({1, 0}, 90 * (quarter + 1.0 * i / sides));
            corners.push_back(hub + VecXZ{spoke.x * radii.x, spoke.z * radii.z});
        }
    }
    return corners;
}

std::vector<VecXZ> form_points(const ObjectForm& form, VecXZ size) {
    if (form.kind == Form::rectangle) return {{}, {size.x, 0}, size, {0, size.z}};
    if (form.kind == Form::point) return {{}};
    if (form.kind == Form::ellipse) return rounded_box(size, size * 0.5);
    if (form.kind != Form::capsule) return form.points;
    const double radius = std::min(std::abs(size.x), std::abs(size.z)) / 2;
    return rounded_box(size, {std::copysign(radius, size.x), std::copysign(radius, size.z)});
}

/// An image that is drawn into the box `room` from the bottom left `corner`.
ImagePlace place_image(VecXZ size, VecXZ corner, VecXZ room, const ImageStyle& style,
                       std::uint32_t flipped_id, bool hexagonal) {
    const auto bit = [&](unsigned place) { return (flipped_id >> place & 1U) != 0; };
    VecXZ scale{room.x / size.x, room.z / size.z};
    if (style.keeps_aspect) scale.x = scale.z = std::min(scale.x, scale.z);
    const bool transposed = bit(29) && !hexagonal;
    if (transposed) std::swap(room.x, room.z);
    ImagePlace image{
        size,
        corner + VecXZ{room.x / 2 + style.offset.x * scale.x, style.offset.z * scale.z - room.z / 2},
        {scale.x, 0},
        {0, scale.z}};
    for (VecXZ* axis : {&image.across, &image.down}) {
        if (transposed) std::swap(axis->x, axis->z);
        *axis = {bit(31) ? -axis->x : axis->x, bit(30) ? -axis->z : axis->z};
        if (hexagonal) *axis = turned(*axis, (bit(29) ? 60 : 0) + (bit(28) ? 120 : 0));
    }
    return image;
}

bool is_hexagonal(const TileGeometry& geometry) {
    return geometry.layout().shape == GridLayout::Shape::hexagonal;
}

bool row_order(TilePos a, TilePos b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); }

}  // namespace

ObjectBody ObjectBody::overridden(const TiledNode& node) const {
    ObjectBody body{node.pair("x", "y"), node.pair("width", "height", size),
                    node.number("rotation").value_or(rotation), form};
    if (ObjectForm own = node.form(); own.kind != Form::rectangle)
        body.form = std::make_shared<ObjectForm>(std::move(own));
    return body;
}

Outline ObjectBody::outline(const TileGeometry& geometry, VecXZ offset) const {
    const bool is_line = form->kind == Form::polyline || form->kind == Form::point;
    Outline drawn{form_points(*form, size),
                  form->kind == Form::polygon || (!is_line && size.x != 0 && size.z != 0)};
    const VecXZ pivot = geometry.project(place) + offset;
    for (VecXZ& point : drawn.points) point = pivot + turned(geometry.project(point), rotation);
    return drawn;
}

ImagePlace ImagePlace::in_cell(const TileGeometry& geometry, TilePos cell, VecXZ size,
                               const ImageStyle& style, std::uint32_t flipped_id) {
    const VecXZ box = geometry.tile_size();
    const VecXZ to_corner{-box.x / 2, box.z / 2};
    const VecXZ corner = geometry.to_pixel(geometry.centre(cell)) +
                         (geometry.skewed() ? geometry.project(to_corner) : to_corner);
    return place_image(size, corner, style.fills_cell ? box : size, style, flipped_id,
                       is_hexagonal(geometry));
}

ImagePlace ImagePlace::of_object(const TileGeometry& geometry, const ObjectBody& body, VecXZ size,
                                 const ImageStyle& style, std::uint32_t flipped_id) {
    const VecXZ room{body.size.x == 0 ? size.x : body.size.x, body.size.z == 0 ? size.z : body.size.z};
    const VecXZ anchor = style.anchor.value_or(VecXZ{geometry.isometric() ? 0.5 : 0, 1});
    ImagePlace image = place_image(size, {-anchor.x * room.x, (1 - anchor.z) * room.z}, room, style,
                                   flipped_id, is_hexagonal(geometry));
    for (VecXZ* part : {&image.centre, &image.across, &image.down}) *part = turned(*part, body.rotation);
    image.centre = image.centre + geometry.project(body.place);
    return image;
}

Outline in_positions(Outline outline, const TileGeometry& geometry) {
    for (VecXZ& point : outline.points) point = geometry.to_position(point);
    return outline;
}

void visit_under(const Outline& outline, const TileCover& cover, const TileCover::Visit& visit) {
    if (outline.closed) {
        cover.overlapped(outline.points, visit);
    } else {
        cover.along(outline.points, visit);
    }
}

std::vector<TilePos> tiles_under_shapes(const std::vector<Outline>& shapes, const ImagePlace& image,
                                        std::vector<TilePos> footprint, const TileCover& cover) {
    constexpr double inward = 0.015;  // Of a tile. It keeps a line on the image's edge to the image's side.
    const VecXZ middle = cover.geometry().to_position(image.centre);
    std::ranges::sort(footprint, row_order);
    std::vector<TilePos> blocked;
    for (Outline shape : shapes) {
        for (VecXZ& point : shape.points) {
            point = cover.geometry().to_position(image.at(point));
            if (shape.closed) continue;
            const VecXZ gap = middle - point;
            point = point + VecXZ{std::clamp(gap.x, -inward, inward), std::clamp(gap.z, -inward, inward)};
        }
        const std::size_t before = blocked.size();
        std::vector<TilePos> grazed;
        visit_under(shape, cover, [&](TilePos tile, bool deep) {
            (deep || std::ranges::binary_search(footprint, tile, row_order) ? blocked : grazed)
                .push_back(tile);
        });
        if (blocked.size() == before) blocked.insert(blocked.end(), grazed.begin(), grazed.end());
    }
    std::ranges::sort(blocked, row_order);
    blocked.erase(std::ranges::unique(blocked).begin(), blocked.end());
    return blocked;
}

}  // namespace wend::io::detail
