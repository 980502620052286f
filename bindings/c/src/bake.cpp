#include <wend/c/bake.h>
#include <wend/bake.hpp>

#include "jobs.hpp"
#include "mesh.hpp"

using namespace wend;
using namespace wend::c;

template <>
struct c::Named<wend_ground> {
    using Object = Ground;
    static constexpr const char* noun = "ground";
};

namespace {

wend_triangles triangle_defaults() {
    const Triangles plain;
    return {.stride = plain.stride,
            .transform = as<wend_transform>(plain.transform),
            .index_bits = 32,
            .area = plain.area};
}

wend_heightmap heightmap_defaults() {
    const Heightmap plain;
    return {.spacing = as<wend_vec_xz>(plain.spacing), .area = plain.area};
}

wend_bake_options bake_defaults() { return {.max_cells = BakeOptions{}.max_cells}; }

wend_polygons polygon_defaults() {
    const Polygons plain;
    const PolygonOptions options;
    return {.stride = plain.stride,
            .transform = as<wend_transform>(plain.transform),
            .walker = as<wend_walker>(options.walker),
            .weld = options.weld,
            .area = plain.area,
            .merge = as<wend_bool>(options.merge)};
}

template <class T>
std::span<const T> unless_null(const T* items, std::size_t count) {
    return {items, items != nullptr ? count : 0};
}

class CallersObserver final : public BakeObserver {
public:
    explicit CallersObserver(const wend_bake_options& options) : options_(options) {}

    bool progress(std::size_t tiles_done, std::size_t tiles) override {
        return options_.progress == nullptr || options_.progress(options_.user, tiles_done, tiles) != 0;
    }

    void warning(std::string_view message) override {
        const Error text(ErrorCode::bad_data, message);  // Ends it with a zero.
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
        if (options_.warning != nullptr) options_.warning(options_.user, text.message().data());
    }

private:
    wend_bake_options options_;
};

}  // namespace

wend_status wend_triangles_init(wend_triangles* triangles, size_t size) {
    return write_struct(triangles, size, triangle_defaults());
}

wend_status wend_heightmap_init(wend_heightmap* heightmap, size_t size) {
    return write_struct(heightmap, size, heightmap_defaults());
}

wend_status wend_polygons_init(wend_polygons* polygons, size_t size) {
    return write_struct(polygons, size, polygon_defaults());
}

wend_status wend_bake_options_init(wend_bake_options* options, size_t size) {
    return write_struct(options, size, bake_defaults());
}

wend_status wend_ground_create(wend_context* context, wend_ground* ground) {
    if (!valid(context, ground)) return rejection();
    return create(ground, context, memory_of(context));
}

wend_status wend_ground_destroy(wend_ground ground) { return destroy(ground); }

wend_status wend_ground_add_triangles(wend_ground ground, const wend_triangles* triangles) {
    if (!valid(ground, Needed{triangles}, triangles)) return rejection();
    const wend_triangles given = filled(triangles, triangle_defaults());
    if (!valid(Array{given.positions, given.float_count}, Array{given.indices, given.index_count}))
        return rejection();
    if (given.index_bits != 16 && given.index_bits != 32)
        return report(Error(ErrorCode::bad_argument, "an index has 16 or 32 bits, not ", given.index_bits));
    Triangles twin{.positions = std::span(given.positions, given.float_count),
                   .stride = given.stride,
                   .areas = unless_null(given.areas, given.index_count / 3),
                   .area = given.area,
                   .transform = as<Transform>(given.transform)};
    if (given.index_bits == 16) {
        twin.indices = std::span(static_cast<const std::uint16_t*>(given.indices), given.index_count);
    } else {
        twin.indices = std::span(static_cast<const std::uint32_t*>(given.indices), given.index_count);
    }
    return report(object(ground).add_triangles(twin));
}

wend_status wend_ground_add_heightmap(wend_ground ground, const wend_heightmap* heightmap) {
    if (!valid(ground, Needed{heightmap}, heightmap)) return rejection();
    const wend_heightmap given = filled(heightmap, heightmap_defaults());
    if (given.rows > 0 && given.columns > Ground::max_triangles / given.rows)
        return report(Error(ErrorCode::over_limit, "a heightmap of ", given.columns, " by ", given.rows,
                            " is too large; a ground holds ", Ground::max_triangles, " triangles"));
    const std::size_t samples = given.columns * given.rows;
    if (!valid(Array{given.heights, samples})) return rejection();
    const std::size_t squares = samples > 0 ? (given.columns - 1) * (given.rows - 1) : 0;
    return report(object(ground).add_heightmap({.heights = {given.heights, samples},
                                                .columns = given.columns,
                                                .rows = given.rows,
                                                .spacing = as<VecXZ>(given.spacing),
                                                .origin = vec(given.origin),
                                                .areas = unless_null(given.areas, squares),
                                                .area = given.area}));
}

wend_status wend_ground_add_volume(wend_ground ground, const wend_volume* volume) {
    if (!valid(ground, Needed{volume}, volume)) return rejection();
    const Result<Obstacle> given = obstacle_of(volume);
    if (!given) return report(given.error());
    if (const auto* cylinder = std::get_if<Cylinder>(&*given))
        return report(object(ground).add_cylinder(*cylinder));
    if (const auto* footprint = std::get_if<Footprint>(&*given))
        return report(object(ground).add_footprint(*footprint));
    return report(Error(ErrorCode::unsupported, "ground takes no block; give its corners as a footprint"));
}

wend_status wend_ground_add_link(wend_ground ground, const wend_link* link) {
    if (!valid(ground, Needed{link}, link)) return rejection();
    return report(object(ground).add_link(link_of(link)));
}

wend_status wend_bake(wend_ground ground, const wend_mesh_settings* settings,
                      const wend_bake_options* options, const wend_jobs* jobs, wend_mesh* mesh) {
    if (!valid(ground, settings, options, jobs, mesh)) return rejection();
    const wend_bake_options given = filled(options, bake_defaults());
    CallersObserver observer(given);
    const BakeOptions running{.threads = 1,
                              .jobs = jobs_of(jobs),
                              .observer = &observer,
                              .max_cells = given.max_cells,
                              .memory = memory_of(ground)};
    return adopt(mesh, slot_of(ground).context, bake(object(ground), mesh_settings_of(settings), running),
                 running.memory);
}

wend_status wend_mesh_from_polygons(wend_context* context, const wend_polygons* polygons, wend_mesh* mesh) {
    if (!valid(context, Needed{polygons}, polygons, mesh)) return rejection();
    const wend_polygons given = filled(polygons, polygon_defaults());
    if (!valid(Array{given.positions, given.float_count}, Array{given.indices, given.index_count}))
        return rejection();
    const std::size_t faces = given.sizes != nullptr ? given.face_count : given.index_count / 3;
    const Polygons twin{.positions = std::span(given.positions, given.float_count),
                        .stride = given.stride,
                        .indices = std::span(given.indices, given.index_count),
                        .sizes = unless_null(given.sizes, faces),
                        .areas = unless_null(given.areas, faces),
                        .area = given.area,
                        .flags = unless_null(given.flags, faces),
                        .transform = as<Transform>(given.transform)};
    const PolygonOptions options{.walker = as<Walker>(given.walker),
                                 .weld = given.weld,
                                 .merge = given.merge != 0,
                                 .memory = memory_of(context)};
    return adopt(mesh, context, NavMesh::from_polygons(twin, options), options.memory);
}

wend_status wend_bake_tile(wend_mesh mesh, wend_ground ground, wend_mesh_tile_pos tile, size_t* polygons) {
    if (!valid(mesh, ground, polygons)) return rejection();
    return give(bake_tile(object(mesh), object(ground), as<MeshTilePos>(tile)), polygons);
}

wend_status wend_bake_margin(wend_mesh mesh, double* metres) {
    if (!valid(mesh, metres)) return rejection();
    return give_value(bake_margin(object(mesh)), metres);
}

wend_status wend_discard_unreachable(wend_mesh mesh, const wend_vec3* points, size_t point_count,
                                     size_t* polygons) {
    if (!valid(mesh, Array{points, point_count}, polygons)) return rejection();
    return give(discard_unreachable(object(mesh), span_of<Vec3>(points, point_count)), polygons);
}
