#include "io/grids/tiled_objects.hpp"

#include <wend/base/maths.hpp>

#include <cmath>

#include "io/grids/tiled_ids.hpp"
#include "io/source_text.hpp"

namespace wend::io::detail {
namespace {

using Form = ObjectForm::Kind;

/// The point of a tile object's image that its position gives, in parts of its size from the top left.
VecXZ image_anchor(std::string_view alignment, bool isometric) {
    if (alignment.empty() || alignment == "unspecified") return {isometric ? 0.5 : 0, 1};
    VecXZ anchor{0.5, 0.5};
    if (alignment.starts_with("top")) anchor.z = 0;
    if (alignment.starts_with("bottom")) anchor.z = 1;
    if (alignment.ends_with("left")) anchor.x = 0;
    if (alignment.ends_with("right")) anchor.x = 1;
    return anchor;
}

std::vector<VecXZ> box_corners(VecXZ low, VecXZ size) {
    return {low, low + VecXZ{size.x, 0}, low + size, low + VecXZ{0, size.z}};
}

std::vector<VecXZ> ellipse_corners(VecXZ size) {
    constexpr int sides = 64;
    std::vector<VecXZ> corners(sides);
    for (int i = 0; i < sides; ++i)
        corners[i] = {size.x * (1 + maths::cos(tau * i / sides)) / 2,
                      size.z * (1 + maths::sin(tau * i / sides)) / 2};
    return corners;
}

}  // namespace

ObjectBlocker::Object ObjectBlocker::overridden(Object object, const TiledNode& node) {
    object.place = {node.number("x").value_or(0), node.number("y").value_or(0)};
    object.size = {node.number("width").value_or(object.size.x),
                   node.number("height").value_or(object.size.z)};
    object.rotation = node.number("rotation").value_or(object.rotation);
    object.is_tile = object.is_tile || node.whole("gid", 0, UINT32_MAX, 0) != 0;
    if (ObjectForm form = node.form(); form.kind != Form::rectangle)
        object.form = std::make_shared<ObjectForm>(std::move(form));
    return object;
}

const ObjectBlocker::Object& ObjectBlocker::from_template(const std::string& reference) {
    const auto [entry, is_new] = templates_.try_emplace(reference);
    if (!is_new || reference.empty()) return entry->second;
    const std::optional<std::filesystem::path> file = find_referred_file(source_->file, reference);
    if (!file) {
        source_->warn("the template ", in_quotes(reference), why_not_found(reference),
                      ", so its objects have only the size that the map gives them");
        return entry->second;
    }
    return entry->second = require(guarded(*file, [&] {
               const TiledNode::List objects = open_tiled_file(*file)->children("object");
               if (objects.size() != 1)
                   refuse(ErrorCode::bad_data, "it is not a Tiled template of one object");
               return overridden({}, *objects[0]);
           }));
}

VecXZ ObjectBlocker::on_screen(VecXZ offset) const {
    if (!geometry_->isometric()) return offset;
    const VecXZ tile = geometry_->tile_size();
    return {(offset.x - offset.z) * tile.x / tile.z / 2, (offset.x + offset.z) / 2};
}

/// Screen pixels from the object's place, before it is rotated.
std::vector<VecXZ> ObjectBlocker::outline(const Object& object) const {
    if (object.is_tile) {
        const VecXZ size = object.size == VecXZ{} ? geometry_->tile_size() : object.size;
        const VecXZ anchor = image_anchor(object.alignment, geometry_->isometric());
        return box_corners({-anchor.x * size.x, -anchor.z * size.z}, size);
    }
    std::vector<VecXZ> corners = object.form->points;
    if (object.form->kind == Form::rectangle) corners = box_corners({}, object.size);
    if (object.form->kind == Form::ellipse) corners = ellipse_corners(object.size);
    if (object.form->kind == Form::point) corners = {{}};
    for (VecXZ& corner : corners) corner = on_screen(corner);
    return corners;
}

void ObjectBlocker::block(const TiledLayer& layer) {
    for (const TiledNode::Pointer& node : layer.node->children("object")) {
        Object object = overridden(from_template(node->text("template")), *node);
        object.alignment = tilesets_->alignment(
            static_cast<std::uint32_t>(node->whole("gid", 0, UINT32_MAX, 0)) & tile_id_mask);
        const double turn = radians(std::fmod(object.rotation, 360));
        const VecXZ across{maths::cos(turn), maths::sin(turn)};
        const VecXZ down{-across.z, across.x};
        const VecXZ place = on_screen(object.place) + layer.offset;
        std::vector<VecXZ> corners = outline(object);
        for (VecXZ& corner : corners)
            corner = geometry_->to_position(place + across * corner.x + down * corner.z);
        const bool has_area = object.is_tile || object.form->kind == Form::polygon ||
                              (object.form->kind != Form::polyline && object.form->kind != Form::point &&
                               object.size.x != 0 && object.size.z != 0);
        if (has_area) {
            stamp_.block_area(corners);
        } else {
            stamp_.block_line(corners);
        }
    }
}

}  // namespace wend::io::detail
