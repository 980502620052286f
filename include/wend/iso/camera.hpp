#pragma once

#include <wend/iso/projection.hpp>

namespace wend::iso {

struct CameraSettings {
    double min_zoom = 0.5;
    double max_zoom = 4;
    double zoom = 1;                                ///< To start with. It is clamped to the limits.
    Rect bounds{-10'000, -10'000, 10'000, 10'000};  ///< Of the map, in world pixels.
    double keep_visible = 0.35;  ///< The part of the viewport, on each axis, that must show the bounds.
    TileSize tile{};
};

/// Maps the world to the screen (sx, sy): screen = (world - center) * zoom + half the viewport.
/// Every change ends with `clamp`, and one that is refused changes nothing.
class Camera {
public:
    /// The viewport is in screen pixels. The camera starts on the middle of its bounds.
    static Result<Camera> create(double width, double height, const CameraSettings& settings = {});

    /// The world point in the middle of the viewport.
    [[nodiscard]] Point center() const { return center_; }
    [[nodiscard]] double zoom() const { return settings_.zoom; }
    [[nodiscard]] double viewport_width() const { return width_; }
    [[nodiscard]] double viewport_height() const { return height_; }
    [[nodiscard]] Rect bounds() const { return settings_.bounds; }
    [[nodiscard]] double min_zoom() const { return settings_.min_zoom; }
    [[nodiscard]] double max_zoom() const { return settings_.max_zoom; }
    [[nodiscard]] double keep_visible() const { return settings_.keep_visible; }
    [[nodiscard]] TileSize tile_size() const { return settings_.tile; }

    [[nodiscard]] double to_screen_x(double wx) const;
    [[nodiscard]] double to_screen_y(double wy) const;
    [[nodiscard]] Point to_screen(double wx, double wy) const;
    [[nodiscard]] double to_world_x(double sx) const;
    [[nodiscard]] double to_world_y(double sy) const;
    [[nodiscard]] Point to_world(double sx, double sy) const;
    [[nodiscard]] Point grid_to_screen(double gx, double gy, double height_px = 0) const;
    /// -1 at the left edge of the view and 1 at the right, and more beyond them.
    [[nodiscard]] double normalized_x(double wx) const;

    /// Drags the world by this many screen pixels.
    Result<> pan_by_screen(double dx, double dy);
    /// Multiplies the zoom, as far as the limits allow. The world point at (sx, sy) stays there.
    Result<> zoom_at(double factor, double sx, double sy);
    Result<> center_on(double wx, double wy);
    /// On the middle of the tile's diamond.
    Result<> center_on_tile(double gx, double gy);
    /// Zooms until a world rectangle fits with `margin` screen pixels on each side, then centres on it.
    /// The zoom limits and the bounds win.
    Result<> fit_bounds(const Rect& world, double margin = 0);

    Result<> resize(double width, double height);
    Result<> set_bounds(const Rect& bounds);
    /// Any zoom that this forces is about the centre.
    Result<> set_zoom_limits(double min_zoom, double max_zoom);
    Result<> set_keep_visible(double part);
    /// Brings the zoom within its limits and the centre to where `keep_visible` holds. On an axis where
    /// the bounds are too small for that, it centres them.
    void clamp();

    /// Whether a world rectangle, which may be a point, comes within a tile of the view.
    [[nodiscard]] bool is_visible(const Rect& world) const;
    /// Holds every tile whose ground is in view, and `margin` tiles more on each side.
    [[nodiscard]] Result<TileRange> visible_tile_bounds(double margin = 0) const;
    /// The view, and `margin` world pixels more on each side.
    [[nodiscard]] Result<Rect> visible_world_bounds(double margin = 0) const;

private:
    Camera() = default;
    [[nodiscard]] Rect view() const;

    CameraSettings settings_;
    Point center_;
    double width_ = 0;
    double height_ = 0;
};

}  // namespace wend::iso
