// The navmesh: its file, streaming, filters, obstacles, flags and off-mesh links.
#ifndef WEND_C_MESH_H
#define WEND_C_MESH_H

#include <wend/c/base.h>

WEND_BEGIN

#define WEND_MAX_AREA 62

/// Destroying one makes its queries, loaders and crowds stale. They must still be destroyed.
WEND_HANDLE(wend_mesh);

/// Names a polygon until its tile changes or leaves. 0 names nothing.
typedef uint64_t wend_polygon;

typedef struct wend_mesh_tile_pos {
    int32_t x, z;
} wend_mesh_tile_pos;

/// The agent size that a mesh is baked for. Metres, but for `slope`, which is in degrees.
typedef struct wend_walker {
    double radius, height, climb, slope;
} wend_walker;

typedef struct wend_mesh_settings {
    size_t struct_size;
    wend_walker walker;
    double cell;  ///< The voxel size. 0 chooses.
    double cell_height;
    double height_error;
    double tile_size;  ///< 0 chooses.
    double min_island;
    double max_drop;
    double max_jump;
    wend_vec_xz origin;
    uint32_t max_tiles;
    uint32_t max_tile_polygons;
    int32_t link_area;
    double more_heights[7];  ///< Further heights that agents can keep headroom for. Those not needed stay 0.
} wend_mesh_settings;

/// Of the resident tiles, but for `total_tiles` and `index_bytes`. Islands are connected components.
typedef struct wend_mesh_info {
    uint64_t version;
    size_t tiles, polygons, islands;
    size_t total_tiles, resident_bytes, index_bytes;
    wend_box bounds;
} wend_mesh_info;

typedef struct wend_polygon_side {
    wend_vec3 from, to;
    wend_polygon neighbor;  ///< 0 at a wall.
} wend_polygon_side;

WEND_API wend_status wend_mesh_settings_init(wend_mesh_settings* settings, size_t size);
/// An empty one, for `wend_bake_tile` to fill.
WEND_API wend_status wend_mesh_create(wend_context* context, const wend_mesh_settings* settings,
                                      wend_mesh* mesh);
/// From the bytes of a whole .wend file.
WEND_API wend_status wend_mesh_load(wend_context* context, const void* file, size_t size, wend_mesh* mesh);
WEND_API wend_status wend_mesh_destroy(wend_mesh mesh);
WEND_API wend_status wend_mesh_save(wend_mesh mesh, void* out, size_t capacity, size_t* count);
/// `settings` must have been through `wend_mesh_settings_init`.
WEND_API wend_status wend_mesh_get_settings(wend_mesh mesh, wend_mesh_settings* settings);
WEND_API wend_status wend_mesh_get_info(wend_mesh mesh, wend_mesh_info* info);
WEND_API wend_status wend_mesh_hash(wend_mesh mesh, uint64_t* hash);
/// Does now the work on the search index that searches would do as they come to it.
WEND_API wend_status wend_mesh_prepare(wend_mesh mesh, const wend_jobs* jobs);
WEND_API wend_status wend_mesh_tile_at(wend_mesh mesh, wend_vec3 point, wend_mesh_tile_pos* tile);
WEND_API wend_status wend_mesh_remove_tile(wend_mesh mesh, wend_mesh_tile_pos tile);
WEND_API wend_status wend_mesh_polygons(wend_mesh mesh, wend_polygon* out, size_t capacity, size_t* count);
WEND_API wend_status wend_mesh_polygon_sides(wend_mesh mesh, wend_polygon polygon, wend_polygon_side* out,
                                             size_t capacity, size_t* count);
WEND_API wend_status wend_mesh_polygon_area(wend_mesh mesh, wend_polygon polygon, int32_t* area);
WEND_API wend_status wend_mesh_draw(wend_mesh mesh, wend_draw draw, void* user);

// Streaming

/// Fills all of `out` from `offset` on, and says whether it could. It is never called by two threads at once.
typedef wend_bool (*wend_read)(void* user, uint64_t offset, void* out, size_t size);

typedef struct wend_tile_changes {
    size_t loaded, evicted, waiting, faults;
} wend_tile_changes;

/// Reads only the index of a .wend file of `size` bytes. `read` must work until the mesh is destroyed.
WEND_API wend_status wend_mesh_open(wend_context* context, wend_read read, void* user, uint64_t size,
                                    wend_mesh* mesh);
WEND_API wend_status wend_mesh_keep_tiles(wend_mesh mesh, const wend_vec3* points, size_t point_count,
                                          double load_radius, double evict_radius, uint64_t tile_budget,
                                          wend_tile_changes* changes);
/// Gives one of the last round's faults: its tile, and its cause as the status and the message.
WEND_API wend_status wend_mesh_tile_fault(wend_mesh mesh, size_t index, wend_mesh_tile_pos* tile);

/// `wend_mesh_keep_tiles` in three steps, so that reading can be on another thread.
WEND_HANDLE(wend_tile_loader);

WEND_API wend_status wend_tile_loader_create(wend_mesh mesh, wend_tile_loader* loader);
WEND_API wend_status wend_tile_loader_destroy(wend_tile_loader loader);
WEND_API wend_status wend_tile_loader_plan(wend_tile_loader loader, const wend_vec3* points,
                                           size_t point_count, double load_radius, double evict_radius,
                                           uint64_t tile_budget);
WEND_API wend_status wend_tile_loader_read(wend_tile_loader loader);
WEND_API wend_status wend_tile_loader_commit(wend_tile_loader loader, wend_tile_changes* changes);

// Filters and flags

/// A query filter.
typedef struct wend_filter {
    size_t struct_size;
    double costs[WEND_MAX_AREA + 1];  ///< A metre, by area. That of area 0 is ignored.
    uint64_t banned;                  ///< A bit for each area.
    uint16_t include;                 ///< A polygon needs one of these flags, if any are given.
    uint16_t exclude;                 ///< It may have none of these.
} wend_filter;

WEND_API wend_status wend_filter_init(wend_filter* filter, size_t size);
/// `index` is from 0 to 15.
WEND_API wend_status wend_mesh_set_filter(wend_mesh mesh, int32_t index, const wend_filter* filter);
WEND_API wend_status wend_mesh_set_flags(wend_mesh mesh, wend_polygon polygon, uint16_t flags);
/// For each polygon of the area that touches the box; `polygons` receives how many.
WEND_API wend_status wend_mesh_set_flags_in(wend_mesh mesh, wend_box box, int32_t area, uint16_t flags,
                                            size_t* polygons);
WEND_API wend_status wend_mesh_polygon_flags(wend_mesh mesh, wend_polygon polygon, uint16_t* flags);

// Dynamic obstacles, which are carved into the mesh

enum { WEND_SHAPE_CYLINDER = 0, WEND_SHAPE_BLOCK = 1, WEND_SHAPE_FOOTPRINT = 2 };

/// An upright volume. Area 0 is solid, and any other paints the ground inside it (a modifier volume).
typedef struct wend_volume {
    size_t struct_size;
    int32_t shape;
    int32_t area;
    wend_vec3 base;             ///< The centre of its bottom. A footprint uses only y.
    double height;              ///< From there to its top.
    double radius;              ///< Of a cylinder.
    wend_vec_xz size;           ///< Of a block, along its own axes.
    double angle;               ///< Of a block: radians counter-clockwise, seen from above.
    const wend_vec_xz* points;  ///< Of a footprint, which is convex.
    size_t point_count;
} wend_volume;

/// Names an obstacle until it is removed. 0 names nothing.
typedef uint64_t wend_obstacle;

WEND_API wend_status wend_volume_init(wend_volume* volume, size_t size);
// These three only queue the change.
WEND_API wend_status wend_mesh_add_obstacle(wend_mesh mesh, const wend_volume* volume,
                                            wend_obstacle* obstacle);
WEND_API wend_status wend_mesh_move_obstacle(wend_mesh mesh, wend_obstacle obstacle,
                                             const wend_volume* volume);
WEND_API wend_status wend_mesh_remove_obstacle(wend_mesh mesh, wend_obstacle obstacle);
/// Makes queued changes; `waiting` receives how many are left.
WEND_API wend_status wend_mesh_update(wend_mesh mesh, uint64_t tile_budget, size_t* waiting);

// Off-mesh links (off-mesh connections)

typedef struct wend_link {
    size_t struct_size;
    wend_vec3 from, to;
    uint64_t id;
    double cost;  ///< WEND_AUTO is its length.
    double reach;
    int32_t area;
    wend_bool two_way;
} wend_link;

typedef struct wend_link_status {
    wend_vec3 from, to;
    uint64_t id;
    wend_bool two_way, baked, open, attached;
} wend_link_status;

WEND_API wend_status wend_link_init(wend_link* link, size_t size);
/// All or none.
WEND_API wend_status wend_mesh_add_links(wend_mesh mesh, const wend_link* links, size_t link_count);
WEND_API wend_status wend_mesh_remove_link(wend_mesh mesh, uint64_t id);
WEND_API wend_status wend_mesh_set_link_open(wend_mesh mesh, uint64_t id, wend_bool open);
WEND_API wend_status wend_mesh_links(wend_mesh mesh, wend_link_status* out, size_t capacity, size_t* count);

// All that has changed since the mesh was made, as bytes.
WEND_API wend_status wend_mesh_snapshot(wend_mesh mesh, void* out, size_t capacity, size_t* count);
WEND_API wend_status wend_mesh_restore(wend_mesh mesh, const void* snapshot, size_t size);

WEND_END

#endif
