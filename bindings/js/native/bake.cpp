#include "mesh.hpp"

namespace wend::js {
namespace {

class CallbackObserver final : public BakeObserver {
public:
    CallbackObserver(std::int32_t progress, std::int32_t warning) : progress_(progress), warning_(warning) {}

    bool progress(std::size_t tiles_done, std::size_t tiles) override {
        return callback(progress_, static_cast<double>(tiles_done), static_cast<double>(tiles), 0) > 0;
    }
    void warning(std::string_view message) override {
        callback(warning_, address_of(message.data()), static_cast<double>(message.size()), 0);
    }

private:
    std::int32_t progress_;
    std::int32_t warning_;
};

Result<NavMesh> bake_observed(std::int32_t progress, std::int32_t warning, const Ground& ground,
                              const MeshSettings& settings, BakeOptions options) {
    CallbackObserver observer(progress, warning);
    options.observer = &observer;
    return bake(ground, settings, options);
}

struct MergeOptions {
    bool partial = false;
};

Result<NavMesh> merge_observed(std::int32_t progress, std::int32_t warning,
                               const std::vector<std::span<const std::byte>>& files, MergeOptions options) {
    std::vector<std::string> names(files.size());
    std::vector<MeshPart> parts;
    for (std::size_t i = 0; i < files.size(); ++i) {
        names[i] = "part " + std::to_string(i);
        parts.push_back({names[i], files[i]});
    }
    CallbackObserver observer(progress, warning);
    return merge(parts, {.observer = &observer, .partial = options.partial});
}

Result<NavMesh> from_polygons(std::int32_t progress, std::int32_t warning, Polygons polygons,
                              const std::vector<Link>& links, PolygonOptions options) {
    std::pmr::vector<std::pmr::string> warnings;
    polygons.links = links;
    options.warnings = &warnings;
    Result<NavMesh> mesh = NavMesh::from_polygons(polygons, options);
    for (const std::pmr::string& message : warnings) CallbackObserver(progress, warning).warning(message);
    return mesh;
}

}  // namespace

WEND_FIELDS(Triangles, v.positions, v.stride, v.indices, v.areas, v.area, v.transform)
WEND_FIELDS(Heightmap, v.heights, v.columns, v.rows, v.spacing, v.origin, v.areas, v.area)
WEND_FIELDS(Polygons, v.positions, v.stride, v.indices, v.areas, v.area, v.transform, v.sizes, v.flags)
WEND_FIELDS(PolygonOptions, v.walker, v.weld, v.merge)
WEND_FIELDS(MeshTileRange, v.begin, v.end)
WEND_FIELDS(BakeOptions, v.max_cells, v.tiles)
WEND_FIELDS(MergeOptions, v.partial)
WEND_FIELDS(Explanation, v.verdict, v.height, v.measured)

WEND_EXPORT(ground_create, [] { return Ground(); })
WEND_EXPORT(ground_dispose, dispose<Ground>)
WEND_EXPORT(ground_add_triangles, &Ground::add_triangles)
WEND_EXPORT(ground_add_heightmap, &Ground::add_heightmap)
WEND_EXPORT(ground_add_cylinder, &Ground::add_cylinder)
WEND_EXPORT(ground_add_footprint, &Ground::add_footprint)
WEND_EXPORT(ground_add_link, &Ground::add_link)
WEND_EXPORT(ground_triangle_count, &Ground::triangle_count)
WEND_EXPORT(ground_bounds, [](const Ground& ground) {
    return ground.bounds().empty() ? std::nullopt : std::optional(ground.bounds());
})

WEND_EXPORT(bake, bake_observed)
WEND_EXPORT(merge, merge_observed)
WEND_EXPORT(mesh_from_polygons, from_polygons)
WEND_EXPORT(bake_tile, bake_tile)
WEND_EXPORT(bake_margin, bake_margin)
WEND_EXPORT(narrowest_door, narrowest_door)
WEND_EXPORT(explain, explain)
WEND_EXPORT(discard_unreachable, discard_unreachable)

}  // namespace wend::js
