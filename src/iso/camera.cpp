#include <wend/iso/camera.hpp>

#include "iso/numbers.hpp"

namespace wend::iso {
namespace {

using detail::check_finite;
using detail::check_not_negative;
using detail::check_positive;

Result<> check_rect(std::string_view name, const Rect& rect) {
    if (detail::is_positive(rect.width()) && detail::is_positive(rect.height())) return {};
    return Error(ErrorCode::bad_argument, name, " from (", rect.min_x, ", ", rect.min_y, ") to (", rect.max_x,
                 ", ", rect.max_y, ") must be finite, with each maximum above its minimum");
}

Result<> check_viewport(double width, double height) {
    if (auto checked = check_positive("the viewport's width", width); !checked) return checked;
    return check_positive("the viewport's height", height);
}

Result<> check_zoom_limits(double min_zoom, double max_zoom) {
    if (auto checked = check_positive("min_zoom", min_zoom); !checked) return checked;
    if (auto checked = check_positive("max_zoom", max_zoom); !checked) return checked;
    if (min_zoom <= max_zoom) return {};
    return Error(ErrorCode::bad_argument, "min_zoom ", min_zoom, " is above max_zoom ", max_zoom);
}

Result<> check_keep_visible(double part) {
    if (part >= 0 && part <= 1) return {};
    return Error(ErrorCode::bad_argument, "keep_visible is ", part, "; it must be from 0 to 1");
}

/// On one axis, in world pixels.
double clamp_center(double center, double low, double high, double view, double keep_visible) {
    const double kept = view * keep_visible;
    const double least = low - (view / 2 - kept);
    const double most = high + (view / 2 - kept);
    const bool possible = kept <= high - low && least <= most;
    return possible ? std::clamp(center, least, most) : low / 2 + high / 2;
}

}  // namespace

Result<Camera> Camera::create(double width, double height, const CameraSettings& settings) {
    for (const Result<>& checked :
         {check_viewport(width, height), check_zoom_limits(settings.min_zoom, settings.max_zoom),
          check_rect("the bounds", settings.bounds), check_keep_visible(settings.keep_visible)}) {
        if (!checked) return checked.error();
    }
    if (std::isnan(settings.zoom)) return Error(ErrorCode::bad_argument, "zoom is NaN; it must be a number");
    Camera camera;
    camera.settings_ = settings;
    camera.center_ = settings.bounds.center();
    camera.width_ = width;
    camera.height_ = height;
    camera.clamp();
    return camera;
}

double Camera::to_screen_x(double wx) const { return (wx - center_.x) * zoom() + width_ / 2; }

double Camera::to_screen_y(double wy) const { return (wy - center_.y) * zoom() + height_ / 2; }

Point Camera::to_screen(double wx, double wy) const { return {to_screen_x(wx), to_screen_y(wy)}; }

double Camera::to_world_x(double sx) const { return (sx - width_ / 2) / zoom() + center_.x; }

double Camera::to_world_y(double sy) const { return (sy - height_ / 2) / zoom() + center_.y; }

Point Camera::to_world(double sx, double sy) const { return {to_world_x(sx), to_world_y(sy)}; }

Point Camera::grid_to_screen(double gx, double gy, double height_px) const {
    const Point world = grid_to_world(gx, gy, height_px, settings_.tile);
    return to_screen(world.x, world.y);
}

double Camera::normalized_x(double wx) const { return (wx - center_.x) * zoom() / (width_ / 2); }

Result<> Camera::pan_by_screen(double dx, double dy) {
    if (auto checked = check_finite("the drag", dx, dy); !checked) return checked;
    center_ = {center_.x - dx / zoom(), center_.y - dy / zoom()};
    clamp();
    return {};
}

Result<> Camera::zoom_at(double factor, double sx, double sy) {
    if (auto checked = check_positive("the zoom factor", factor); !checked) return checked;
    const Point held = to_world(sx, sy);
    if (!std::isfinite(held.x) || !std::isfinite(held.y))
        return Error(ErrorCode::bad_argument, "the pointer is (", sx, ", ", sy, "); it must be finite");
    const double next = std::clamp(zoom() * factor, min_zoom(), max_zoom());
    if (next == zoom()) return {};  // A wheel that spins on at a limit must not make the view creep.
    settings_.zoom = next;
    center_ = {held.x - (sx - width_ / 2) / next, held.y - (sy - height_ / 2) / next};
    clamp();
    return {};
}

Result<> Camera::center_on(double wx, double wy) {
    if (auto checked = check_finite("the centre", wx, wy); !checked) return checked;
    center_ = {wx, wy};
    clamp();
    return {};
}

Result<> Camera::center_on_tile(double gx, double gy) {
    if (auto checked = check_finite("the tile", gx, gy); !checked) return checked;
    const Point middle = grid_to_world(gx + 0.5, gy + 0.5, 0, settings_.tile);
    return center_on(middle.x, middle.y);
}

Result<> Camera::fit_bounds(const Rect& world, double margin) {
    if (auto checked = check_rect("the rectangle", world); !checked) return checked;
    if (auto checked = check_not_negative("the margin", margin); !checked) return checked;
    settings_.zoom = std::min((width_ - 2 * margin) / world.width(), (height_ - 2 * margin) / world.height());
    center_ = world.center();
    clamp();
    return {};
}

Result<> Camera::resize(double width, double height) {
    if (auto checked = check_viewport(width, height); !checked) return checked;
    width_ = width;
    height_ = height;
    clamp();
    return {};
}

Result<> Camera::set_bounds(const Rect& bounds) {
    if (auto checked = check_rect("the bounds", bounds); !checked) return checked;
    settings_.bounds = bounds;
    clamp();
    return {};
}

Result<> Camera::set_zoom_limits(double min_zoom, double max_zoom) {
    if (auto checked = check_zoom_limits(min_zoom, max_zoom); !checked) return checked;
    settings_.min_zoom = min_zoom;
    settings_.max_zoom = max_zoom;
    clamp();
    return {};
}

Result<> Camera::set_keep_visible(double part) {
    if (auto checked = check_keep_visible(part); !checked) return checked;
    settings_.keep_visible = part;
    clamp();
    return {};
}

void Camera::clamp() {
    settings_.zoom = std::clamp(zoom(), min_zoom(), max_zoom());
    const Rect& map = settings_.bounds;
    center_ = {clamp_center(center_.x, map.min_x, map.max_x, width_ / zoom(), keep_visible()),
               clamp_center(center_.y, map.min_y, map.max_y, height_ / zoom(), keep_visible())};
}

Rect Camera::view() const { return {to_world_x(0), to_world_y(0), to_world_x(width_), to_world_y(height_)}; }

bool Camera::is_visible(const Rect& world) const {
    const Rect seen = view();
    const TileSize tile = settings_.tile;
    return world.max_x >= seen.min_x - tile.width() && world.min_x <= seen.max_x + tile.width() &&
           world.max_y >= seen.min_y - tile.height() && world.min_y <= seen.max_y + tile.height();
}

Result<TileRange> Camera::visible_tile_bounds(double margin) const {
    if (auto checked = check_not_negative("the margin", margin); !checked) return checked.error();
    // Each side of the range is set by a different corner of the screen.
    const Rect seen = view();
    const TileSize tile = settings_.tile;
    return TileRange{detail::tile_of(world_to_grid_x(seen.min_x, seen.min_y, tile) - margin),
                     detail::tile_of(world_to_grid_y(seen.max_x, seen.min_y, tile) - margin),
                     detail::tile_of(world_to_grid_x(seen.max_x, seen.max_y, tile) + margin) + 1,
                     detail::tile_of(world_to_grid_y(seen.min_x, seen.max_y, tile) + margin) + 1};
}

Result<Rect> Camera::visible_world_bounds(double margin) const {
    if (auto checked = check_not_negative("the margin", margin); !checked) return checked.error();
    return view().expanded(margin);
}

}  // namespace wend::iso
