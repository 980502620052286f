// The isometric kit. Grid coordinates are in tiles; world and screen ones are in pixels, y downward.
#ifndef WEND_C_ISO_H
#define WEND_C_ISO_H

#include <wend/c/grid.h>

WEND_BEGIN

typedef struct wend_point {
    double x, y;
} wend_point;

typedef struct wend_rect {
    double min_x, min_y, max_x, max_y;
} wend_rect;

/// From (gx, gy), `w` tiles along gx and `d` along gy, rising `height_px` from `base_px`.
typedef struct wend_iso_box {
    double gx, gy, w, d, height_px, base_px;
} wend_iso_box;

// `tile_size` is a diamond's width and height, usually 64 by 32.
WEND_API wend_status wend_grid_to_world(wend_point grid, double height_px, wend_point tile_size,
                                        wend_point* world);
WEND_API wend_status wend_world_to_grid(wend_point world, wend_point tile_size, wend_point* grid);

WEND_HANDLE(wend_camera);

typedef struct wend_camera_settings {
    size_t struct_size;
    double min_zoom, max_zoom, zoom;
    wend_rect bounds;  ///< Of the map, in the world.
    double keep_visible;
    wend_point tile_size;
} wend_camera_settings;

typedef struct wend_camera_view {
    wend_point center;
    double zoom;
} wend_camera_view;

WEND_API wend_status wend_camera_settings_init(wend_camera_settings* settings, size_t size);
WEND_API wend_status wend_camera_create(wend_context* context, double width, double height,
                                        const wend_camera_settings* settings, wend_camera* camera);
WEND_API wend_status wend_camera_destroy(wend_camera camera);
WEND_API wend_status wend_camera_get_view(wend_camera camera, wend_camera_view* view);
WEND_API wend_status wend_camera_pan_by_screen(wend_camera camera, wend_point drag);
WEND_API wend_status wend_camera_zoom_at(wend_camera camera, double factor, wend_point screen);
WEND_API wend_status wend_camera_center_on(wend_camera camera, wend_point world);
WEND_API wend_status wend_camera_fit_bounds(wend_camera camera, wend_rect world, double margin);
WEND_API wend_status wend_camera_resize(wend_camera camera, double width, double height);
WEND_API wend_status wend_camera_set_bounds(wend_camera camera, wend_rect bounds);
WEND_API wend_status wend_camera_set_zoom_limits(wend_camera camera, double min_zoom, double max_zoom);
WEND_API wend_status wend_camera_set_keep_visible(wend_camera camera, double part);
WEND_API wend_status wend_camera_to_screen(wend_camera camera, wend_point world, wend_point* screen);
WEND_API wend_status wend_camera_to_world(wend_camera camera, wend_point screen, wend_point* world);
WEND_API wend_status wend_camera_grid_to_screen(wend_camera camera, wend_point grid, double height_px,
                                                wend_point* screen);
/// On level ground.
WEND_API wend_status wend_camera_screen_to_tile(wend_camera camera, wend_point screen, wend_tile* tile);
WEND_API wend_status wend_camera_visible_tile_bounds(wend_camera camera, double margin,
                                                     wend_tile_range* tiles);
/// Whether the box is drawn over a point of the screen.
WEND_API wend_status wend_camera_hits_box(wend_camera camera, wend_point screen, wend_iso_box box,
                                          wend_bool* hit);

/// Keeps the buffers for putting boxes in the order to paint them.
WEND_HANDLE(wend_depth_sorter);

WEND_API wend_status wend_depth_sorter_create(wend_context* context, wend_point tile_size,
                                              wend_depth_sorter* sorter);
WEND_API wend_status wend_depth_sorter_destroy(wend_depth_sorter sorter);
/// Gives the boxes' indices, back to front. Unless `camera` is null, it leaves out those that are not in
/// view.
WEND_API wend_status wend_depth_sorter_sort(wend_depth_sorter sorter, const wend_iso_box* boxes,
                                            size_t box_count, const wend_camera* camera, uint32_t* out,
                                            size_t capacity, size_t* count);

/// Reads a grid's values as the heights of vertices. Edits to the grid show at once.
WEND_HANDLE(wend_height_field);

/// In pixels, over the vertices of a footprint's tiles.
typedef struct wend_footing {
    double base;      ///< The highest.
    double flatness;  ///< That less the lowest.
} wend_footing;

WEND_API wend_status wend_height_field_create(wend_grid vertices, double pixels_per_unit,
                                              double max_height_px, wend_height_field* heights);
WEND_API wend_status wend_height_field_destroy(wend_height_field heights);
WEND_API wend_status wend_height_field_height_at(wend_height_field heights, wend_point grid,
                                                 double* height_px);
WEND_API wend_status wend_height_field_slope_at(wend_height_field heights, wend_point grid, double* slope_px);
WEND_API wend_status wend_height_field_footing(wend_height_field heights, wend_point grid, double w, double d,
                                               wend_footing* footing);
/// The tile that is drawn at a point of the screen, or WEND_OFF_MAP.
WEND_API wend_status wend_height_field_pick(wend_height_field heights, wend_camera camera, wend_point screen,
                                            wend_tile* tile);

WEND_END

#endif
