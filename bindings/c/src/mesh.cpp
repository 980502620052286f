// Making, saving and reading a mesh.
#include "mesh.hpp"

#include <algorithm>

#include "route.hpp"

using namespace wend;
using namespace wend::c;

namespace {

wend_mesh_settings mesh_settings_to_c(const MeshSettings& settings) {
    wend_mesh_settings made{.walker = as<wend_walker>(settings.walker),
                            .cell = settings.cell,
                            .cell_height = settings.cell_height,
                            .height_error = settings.height_error,
                            .tile_size = settings.tile_size,
                            .min_island = settings.min_island,
                            .max_drop = settings.max_drop,
                            .max_jump = settings.max_jump,
                            .origin = as<wend_vec_xz>(settings.origin),
                            .max_tiles = settings.max_tiles,
                            .max_tile_polygons = settings.max_tile_polygons,
                            .link_area = settings.link_area};
    static_assert(sizeof made.more_heights == sizeof settings.more_heights);
    std::ranges::copy(settings.more_heights, made.more_heights);
    return made;
}

}  // namespace

MeshSettings c::mesh_settings_of(const wend_mesh_settings* settings) {
    const wend_mesh_settings given = filled(settings, mesh_settings_to_c({}));
    return {.walker = as<Walker>(given.walker),
            .cell = given.cell,
            .cell_height = given.cell_height,
            .height_error = given.height_error,
            .tile_size = given.tile_size,
            .min_island = given.min_island,
            .max_drop = given.max_drop,
            .max_jump = given.max_jump,
            .link_area = given.link_area,
            .origin = as<VecXZ>(given.origin),
            .max_tiles = given.max_tiles,
            .max_tile_polygons = given.max_tile_polygons,
            .more_heights = std::to_array(given.more_heights)};
}

wend_status wend_mesh_settings_init(wend_mesh_settings* settings, size_t size) {
    return write_struct(settings, size, mesh_settings_to_c({}));
}

wend_status wend_mesh_create(wend_context* context, const wend_mesh_settings* settings, wend_mesh* mesh) {
    if (!valid(context, settings, mesh)) return rejection();
    return adopt(mesh, context, NavMesh::create(mesh_settings_of(settings), memory_of(context)),
                 memory_of(context));
}

wend_status wend_mesh_load(wend_context* context, const void* file, size_t size, wend_mesh* mesh) {
    if (!valid(context, Array{file, size}, mesh)) return rejection();
    return adopt(mesh, context, NavMesh::load(bytes_of(file, size), memory_of(context)), memory_of(context));
}

wend_status wend_mesh_destroy(wend_mesh mesh) { return destroy(mesh); }

wend_status wend_mesh_save(wend_mesh mesh, void* out, size_t capacity, size_t* count) {
    if (!valid(mesh, Array{out, capacity}, count)) return rejection();
    const Result<Vector<std::byte>> file = object(mesh).save();
    return file ? give_bytes(*file, out, capacity, count) : report(file.error());
}

wend_status wend_mesh_get_settings(wend_mesh mesh, wend_mesh_settings* settings) {
    if (!valid(mesh, settings)) return rejection();
    return write_struct(settings, settings->struct_size, mesh_settings_to_c(object(mesh).settings()));
}

wend_status wend_mesh_get_info(wend_mesh mesh, wend_mesh_info* info) {
    if (!valid(mesh, info)) return rejection();
    const NavMesh& map = object(mesh);
    const Residency residency = map.residency();
    *info = {.version = map.version(),
             .tiles = map.tile_count(),
             .polygons = map.polygon_count(),
             .islands = map.island_count(),
             .total_tiles = residency.total_tiles,
             .resident_bytes = residency.resident_bytes,
             .index_bytes = residency.index_bytes,
             .bounds = as<wend_box>(map.bounds())};
    return WEND_OK;
}

wend_status wend_mesh_hash(wend_mesh mesh, uint64_t* hash) {
    if (!valid(mesh, hash)) return rejection();
    return give_value(object(mesh).hash(), hash);
}

wend_status wend_mesh_prepare(wend_mesh mesh, const wend_jobs* jobs) {
    if (!valid(mesh, jobs)) return rejection();
    return report(object(mesh).prepare(jobs_of(jobs)));
}

wend_status wend_mesh_tile_at(wend_mesh mesh, wend_vec3 point, wend_mesh_tile_pos* tile) {
    if (!valid(mesh, tile)) return rejection();
    return give(object(mesh).tile_at(vec(point)), tile);
}

wend_status wend_mesh_remove_tile(wend_mesh mesh, wend_mesh_tile_pos tile) {
    if (!valid(mesh)) return rejection();
    object(mesh).remove_tile(as<MeshTilePos>(tile));
    return WEND_OK;
}

wend_status wend_mesh_polygons(wend_mesh mesh, wend_polygon* out, size_t capacity, size_t* count) {
    if (!valid(mesh, Array{out, capacity}, count)) return rejection();
    Vector<PolygonRef> polygons(memory_of(mesh));
    object(mesh).polygons(polygons);
    return give_list(polygons, out, capacity, count);
}

wend_status wend_mesh_polygon_sides(wend_mesh mesh, wend_polygon polygon, wend_polygon_side* out,
                                    size_t capacity, size_t* count) {
    if (!valid(mesh, Array{out, capacity}, count)) return rejection();
    Vector<PolygonSide> sides(memory_of(mesh));
    const Result<> listed = object(mesh).polygon_sides({polygon}, sides);
    return listed ? give_list(sides, out, capacity, count) : report(listed);
}

wend_status wend_mesh_polygon_area(wend_mesh mesh, wend_polygon polygon, int32_t* area) {
    if (!valid(mesh, area)) return rejection();
    return give(object(mesh).polygon_area({polygon}), area);
}

wend_status wend_mesh_draw(wend_mesh mesh, wend_draw draw, void* user) {
    if (!valid(mesh, draw)) return rejection();
    CallersDraw out(draw, user);
    wend::draw(object(mesh), out);
    return WEND_OK;
}
