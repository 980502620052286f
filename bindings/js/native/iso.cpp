#include "frame.hpp"

namespace wend::js {

using iso::Camera;
using iso::DepthSorter;
using iso::HeightField;

WEND_FIELDS(iso::Point, v.x, v.y)
WEND_FIELDS(iso::GridPoint, v.gx, v.gy)
WEND_FIELDS(iso::Rect, v.min_x, v.min_y, v.max_x, v.max_y)
WEND_FIELDS(iso::Footprint, v.gx, v.gy, v.w, v.d)
WEND_FIELDS(iso::CameraSettings, v.min_zoom, v.max_zoom, v.zoom, v.bounds, v.keep_visible)

namespace {

/// As it is given, before it is checked.
struct Diamond {
    double width = iso::tile_width;
    double height = iso::tile_height;

    /// What `use` makes of it, once it is a `TileSize`.
    template <class T, class Use>
    [[nodiscard]] Result<T> then(Use use) const {
        const Result<iso::TileSize> size = iso::TileSize::create(width, height);
        if (!size) return size.error();
        return use(*size);
    }
};

/// A refusal is thrown, so it cannot go unnoticed, and takes no index. Another sorter tries the boxes first.
template <class Add>
auto add_if_good(DepthSorter& sorter, Add add) {
    static DepthSorter trial;
    trial.clear();
    auto tried = add(trial);
    return tried ? add(sorter) : tried;
}

Result<> add_boxes(DepthSorter& sorter, std::span<const double> numbers) {
    if (numbers.size() % 6 != 0)
        return Error(ErrorCode::bad_argument, "boxes has ", numbers.size(),
                     " numbers, which is not six a box");
    return add_if_good(sorter, [&](DepthSorter& into) -> Result<> {
        for (std::size_t i = 0; i < numbers.size(); i += 6) {
            const std::span box = numbers.subspan(i, 6);
            if (const iso::Added added = into.add(box[0], box[1], box[2], box[3], box[4], box[5]);
                !added.ok())
                return Error(added.error().code(), "box ", i / 6, ": ", added.error().message());
        }
        return {};
    });
}

}  // namespace

WEND_FIELDS(Diamond, v.width, v.height)

WEND_EXPORT(grid_to_world, [](double gx, double gy, double height_px, Diamond tile) {
    return tile.then<iso::Point>([&](auto size) { return iso::grid_to_world(gx, gy, height_px, size); });
})
WEND_EXPORT(world_to_grid, [](double wx, double wy, Diamond tile) {
    return tile.then<iso::GridPoint>([&](auto size) { return iso::world_to_grid(wx, wy, size); });
})
WEND_EXPORT(footprint_bounds, [](iso::Footprint on, double height_px, Diamond tile) {
    return tile.then<iso::Rect>(
        [&](auto size) { return iso::footprint_bounds(on.gx, on.gy, on.w, on.d, height_px, size); });
})

WEND_EXPORT(camera_create, [](double width, double height, iso::CameraSettings settings, Diamond tile) {
    return tile.then<Camera>([&](auto size) {
        settings.tile = size;
        return Camera::create(width, height, settings);
    });
})
WEND_EXPORT(camera_dispose, dispose<Camera>)
WEND_EXPORT(camera_center, &Camera::center)
WEND_EXPORT(camera_zoom, &Camera::zoom)
WEND_EXPORT(camera_to_screen, &Camera::to_screen)
WEND_EXPORT(camera_to_world, &Camera::to_world)
WEND_EXPORT(camera_grid_to_screen, &Camera::grid_to_screen)
WEND_EXPORT(camera_pan_by_screen, &Camera::pan_by_screen)
WEND_EXPORT(camera_zoom_at, &Camera::zoom_at)
WEND_EXPORT(camera_center_on, &Camera::center_on)
WEND_EXPORT(camera_center_on_tile, &Camera::center_on_tile)
WEND_EXPORT(camera_fit_bounds, &Camera::fit_bounds)
WEND_EXPORT(camera_resize, &Camera::resize)
WEND_EXPORT(camera_set_bounds, &Camera::set_bounds)
WEND_EXPORT(camera_set_zoom_limits, &Camera::set_zoom_limits)
WEND_EXPORT(camera_set_keep_visible, &Camera::set_keep_visible)
WEND_EXPORT(camera_is_visible, &Camera::is_visible)
WEND_EXPORT(camera_visible_tile_bounds, &Camera::visible_tile_bounds)
WEND_EXPORT(camera_visible_world_bounds, &Camera::visible_world_bounds)
WEND_EXPORT(camera_screen_to_tile, iso::screen_to_tile)
WEND_EXPORT(camera_hits_box, [](const Camera& camera, double sx, double sy, iso::Footprint on,
                                double height_px, double base_px) {
    const iso::Volume box{.w = on.w, .d = on.d, .base_px = base_px, .height_px = height_px};
    return iso::point_in_polygon(sx, sy, iso::box_silhouette(camera, on.gx, on.gy, box));
})

WEND_EXPORT(heights_create, [](const TileSource& vertices, double pixels_per_unit, double max_height_px) {
    return HeightField::create(vertices, pixels_per_unit, max_height_px);
})
WEND_EXPORT(heights_dispose, dispose<HeightField>)
WEND_EXPORT(heights_height_at, &HeightField::height_at)
WEND_EXPORT(heights_slope_at, &HeightField::slope_at)
WEND_EXPORT(heights_base, [](const HeightField& heights, iso::Footprint on) { return on.base(heights); })
WEND_EXPORT(heights_flatness,
            [](const HeightField& heights, iso::Footprint on) { return on.flatness(heights); })
WEND_EXPORT(heights_pick, [](const HeightField& heights, const Camera& camera, double sx, double sy) {
    return iso::screen_to_tile_on_heights(camera, heights, sx, sy);
})

WEND_EXPORT(sorter_create,
            [](Diamond tile) { return tile.then<DepthSorter>([](auto size) { return DepthSorter(size); }); })
WEND_EXPORT(sorter_dispose, dispose<DepthSorter>)
WEND_EXPORT(sorter_add, [](DepthSorter& sorter, iso::Footprint on, double height_px, double base_px) {
    return add_if_good(sorter, [&](DepthSorter& into) -> Result<std::uint32_t> {
        return into.add(on.gx, on.gy, on.w, on.d, height_px, base_px);
    });
})
WEND_EXPORT(sorter_add_point,
            [](DepthSorter& sorter, double gx, double gy, double height_px, double radius, double base_px) {
                return add_if_good(sorter, [&](DepthSorter& into) -> Result<std::uint32_t> {
                    return into.add_point(gx, gy, height_px, radius, base_px);
                });
            })
WEND_EXPORT(sorter_add_boxes, add_boxes)
WEND_EXPORT(sorter_clear, &DepthSorter::clear)
WEND_EXPORT(sorter_sort, [](DepthSorter& sorter) { return sorter.sort().size(); })
WEND_EXPORT(sorter_sort_visible,
            [](DepthSorter& sorter, const Camera& camera) { return sorter.sort(camera).size(); })
WEND_EXPORT(sorter_sorted, &DepthSorter::sorted)
WEND_EXPORT(sorter_index_at, &DepthSorter::index_at)

}  // namespace wend::js
