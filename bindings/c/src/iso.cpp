#include <wend/c/iso.h>
#include <wend/iso.hpp>

#include "grid.hpp"

using namespace wend;
using namespace wend::c;

template <>
struct c::Named<wend_camera> {
    using Object = iso::Camera;
    static constexpr const char* noun = "camera";
};

template <>
struct c::Named<wend_depth_sorter> {
    using Object = iso::DepthSorter;
    static constexpr const char* noun = "depth sorter";
};

template <>
struct c::Named<wend_height_field> {
    using Object = iso::HeightField;
    static constexpr const char* noun = "height field";
};

namespace {

Result<iso::TileSize> tile_size_of(wend_point size) { return iso::TileSize::create(size.x, size.y); }

wend_camera_settings camera_defaults() {
    const iso::CameraSettings plain;
    return {.min_zoom = plain.min_zoom,
            .max_zoom = plain.max_zoom,
            .zoom = plain.zoom,
            .bounds = as<wend_rect>(plain.bounds),
            .keep_visible = plain.keep_visible,
            .tile_size = {plain.tile.width(), plain.tile.height()}};
}

}  // namespace

wend_status wend_grid_to_world(wend_point grid, double height_px, wend_point tile_size, wend_point* world) {
    if (!valid(grid.x, grid.y, height_px, world)) return rejection();
    return give(tile_size_of(tile_size), world, [&](iso::TileSize tile) {
        return as<wend_point>(iso::grid_to_world(grid.x, grid.y, height_px, tile));
    });
}

wend_status wend_world_to_grid(wend_point world, wend_point tile_size, wend_point* grid) {
    if (!valid(world.x, world.y, grid)) return rejection();
    return give(tile_size_of(tile_size), grid, [&](iso::TileSize tile) {
        return as<wend_point>(iso::world_to_grid(world.x, world.y, tile));
    });
}

wend_status wend_camera_settings_init(wend_camera_settings* settings, size_t size) {
    return write_struct(settings, size, camera_defaults());
}

wend_status wend_camera_create(wend_context* context, double width, double height,
                               const wend_camera_settings* settings, wend_camera* camera) {
    if (!valid(context, settings, camera)) return rejection();
    const wend_camera_settings given = filled(settings, camera_defaults());
    const Result<iso::TileSize> tile = tile_size_of(given.tile_size);
    if (!tile) return report(tile.error());
    const iso::CameraSettings twin{.min_zoom = given.min_zoom,
                                   .max_zoom = given.max_zoom,
                                   .zoom = given.zoom,
                                   .bounds = as<iso::Rect>(given.bounds),
                                   .keep_visible = given.keep_visible,
                                   .tile = *tile};
    return adopt(camera, context, iso::Camera::create(width, height, twin));
}

wend_status wend_camera_destroy(wend_camera camera) { return destroy(camera); }

wend_status wend_camera_get_view(wend_camera camera, wend_camera_view* view) {
    if (!valid(camera, view)) return rejection();
    *view = {as<wend_point>(object(camera).center()), object(camera).zoom()};
    return WEND_OK;
}

wend_status wend_camera_pan_by_screen(wend_camera camera, wend_point drag) {
    if (!valid(camera)) return rejection();
    return report(object(camera).pan_by_screen(drag.x, drag.y));
}

wend_status wend_camera_zoom_at(wend_camera camera, double factor, wend_point screen) {
    if (!valid(camera)) return rejection();
    return report(object(camera).zoom_at(factor, screen.x, screen.y));
}

wend_status wend_camera_center_on(wend_camera camera, wend_point world) {
    if (!valid(camera)) return rejection();
    return report(object(camera).center_on(world.x, world.y));
}

wend_status wend_camera_fit_bounds(wend_camera camera, wend_rect world, double margin) {
    if (!valid(camera)) return rejection();
    return report(object(camera).fit_bounds(as<iso::Rect>(world), margin));
}

wend_status wend_camera_resize(wend_camera camera, double width, double height) {
    if (!valid(camera)) return rejection();
    return report(object(camera).resize(width, height));
}

wend_status wend_camera_set_bounds(wend_camera camera, wend_rect bounds) {
    if (!valid(camera)) return rejection();
    return report(object(camera).set_bounds(as<iso::Rect>(bounds)));
}

wend_status wend_camera_set_zoom_limits(wend_camera camera, double min_zoom, double max_zoom) {
    if (!valid(camera)) return rejection();
    return report(object(camera).set_zoom_limits(min_zoom, max_zoom));
}

wend_status wend_camera_set_keep_visible(wend_camera camera, double part) {
    if (!valid(camera)) return rejection();
    return report(object(camera).set_keep_visible(part));
}

wend_status wend_camera_to_screen(wend_camera camera, wend_point world, wend_point* screen) {
    if (!valid(camera, world.x, world.y, screen)) return rejection();
    return give_value(object(camera).to_screen(world.x, world.y), screen);
}

wend_status wend_camera_to_world(wend_camera camera, wend_point screen, wend_point* world) {
    if (!valid(camera, screen.x, screen.y, world)) return rejection();
    return give_value(object(camera).to_world(screen.x, screen.y), world);
}

wend_status wend_camera_grid_to_screen(wend_camera camera, wend_point grid, double height_px,
                                       wend_point* screen) {
    if (!valid(camera, grid.x, grid.y, height_px, screen)) return rejection();
    return give_value(object(camera).grid_to_screen(grid.x, grid.y, height_px), screen);
}

wend_status wend_camera_screen_to_tile(wend_camera camera, wend_point screen, wend_tile* tile) {
    if (!valid(camera, screen.x, screen.y, tile)) return rejection();
    return give_value(iso::screen_to_tile(object(camera), screen.x, screen.y), tile);
}

wend_status wend_camera_visible_tile_bounds(wend_camera camera, double margin, wend_tile_range* tiles) {
    if (!valid(camera, tiles)) return rejection();
    return give(object(camera).visible_tile_bounds(margin), tiles);
}

wend_status wend_camera_hits_box(wend_camera camera, wend_point screen, wend_iso_box box, wend_bool* hit) {
    if (!valid(camera, screen.x, screen.y, box.gx, box.gy, box.w, box.d, box.height_px, box.base_px, hit))
        return rejection();
    const iso::Volume volume{.w = box.w, .d = box.d, .base_px = box.base_px, .height_px = box.height_px};
    return give_value(iso::point_in_polygon(screen.x, screen.y,
                                            iso::box_silhouette(object(camera), box.gx, box.gy, volume)),
                      hit);
}

wend_status wend_depth_sorter_create(wend_context* context, wend_point tile_size, wend_depth_sorter* sorter) {
    if (!valid(context, sorter)) return rejection();
    return adopt(sorter, context, tile_size_of(tile_size), memory_of(context));
}

wend_status wend_depth_sorter_destroy(wend_depth_sorter sorter) { return destroy(sorter); }

wend_status wend_depth_sorter_sort(wend_depth_sorter sorter, const wend_iso_box* boxes, size_t box_count,
                                   const wend_camera* camera, uint32_t* out, size_t capacity, size_t* count) {
    if (!valid(sorter, Array{boxes, box_count}, camera, Array{out, capacity}, count)) return rejection();
    iso::DepthSorter& held = object(sorter);
    held.clear();
    for (const wend_iso_box& box : std::span(boxes, box_count)) {
        const iso::Added added = held.add(box.gx, box.gy, box.w, box.d, box.height_px, box.base_px);
        if (!added.ok())
            return report(Error(added.error().code(), "box ", &box - boxes, ": ", added.error().message()));
    }
    return give_list(camera != nullptr ? held.sort(object(*camera)) : held.sort(), out, capacity, count);
}

wend_status wend_height_field_create(wend_grid vertices, double pixels_per_unit, double max_height_px,
                                     wend_height_field* heights) {
    if (!valid(vertices, heights)) return rejection();
    return adopt(heights, vertices,
                 iso::HeightField::create(source_of(vertices), pixels_per_unit, max_height_px));
}

wend_status wend_height_field_destroy(wend_height_field heights) { return destroy(heights); }

wend_status wend_height_field_height_at(wend_height_field heights, wend_point grid, double* height_px) {
    if (!valid(heights, grid.x, grid.y, height_px)) return rejection();
    return give_value(object(heights).height_at(grid.x, grid.y), height_px);
}

wend_status wend_height_field_slope_at(wend_height_field heights, wend_point grid, double* slope_px) {
    if (!valid(heights, grid.x, grid.y, slope_px)) return rejection();
    return give_value(object(heights).slope_at(grid.x, grid.y), slope_px);
}

wend_status wend_height_field_footing(wend_height_field heights, wend_point grid, double w, double d,
                                      wend_footing* footing) {
    if (!valid(heights, footing)) return rejection();
    const iso::Footprint footprint{grid.x, grid.y, w, d};
    return give(footprint.base(object(heights)), footing,
                [&](double base) { return wend_footing{base, footprint.flatness(object(heights)).value()}; });
}

wend_status wend_height_field_pick(wend_height_field heights, wend_camera camera, wend_point screen,
                                   wend_tile* tile) {
    if (!valid(heights, camera, screen.x, screen.y, tile)) return rejection();
    const std::optional<TilePos> picked =
        iso::screen_to_tile_on_heights(object(camera), object(heights), screen.x, screen.y);
    if (picked) return give_value(*picked, tile);
    return report(Error(ErrorCode::off_map, "no tile is drawn at (", screen.x, ", ", screen.y, ")"));
}
