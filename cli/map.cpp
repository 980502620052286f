#include "cli/map.hpp"

#include <algorithm>

#include "io/output.hpp"

namespace wend::cli {
namespace {

std::optional<MapKind> kind_by_extension(std::string_view extension) {
    if (extension == ".wend" || is_foreign_mesh(extension)) return MapKind::navmesh;
    if (extension == ".gr" || extension == ".geojson") return MapKind::graph;
    for (const std::string_view grid : {".map", ".tmx", ".tmj", ".json", ".ldtk", ".ldtkl", ".png"}) {
        if (extension == grid) return MapKind::grid;
    }
    return std::nullopt;
}

}  // namespace

bool is_foreign_mesh(std::string_view extension) {
    return extension == ".mesh" || extension == ".bin" || extension == ".navmesh";
}

std::string_view kind_in_words(MapKind kind) {
    if (kind == MapKind::navmesh) return "a navmesh";
    return kind == MapKind::grid ? "a grid" : "a graph";
}

Result<MapKind> map_kind(const Path& file, const MapOptions& options) {
    const std::optional<MapKind> kind = kind_by_extension(io::format_extension(file));
    if (!kind) {
        return Error(ErrorCode::unsupported, file.string(),
                     ": a map is a navmesh (.wend, .mesh, Detour's .bin or .navmesh), a grid (.map, .tmx, "
                     ".tmj, .json, .ldtk, .ldtkl, .png) or a graph (.gr, "
                     ".geojson); to make one from a level, run wend bake LEVEL -o OUT.wend");
    }
    for (const auto& [name, kinds] : options.limited) {
        if (std::ranges::find(kinds, *kind) != kinds.end()) continue;
        std::string others;
        for (const MapKind other : kinds)
            others.append(others.empty() ? "" : " or ").append(kind_in_words(other));
        return Error(ErrorCode::bad_argument, name, " is for ", others, ", and ", file.string(), " is ",
                     kind_in_words(*kind));
    }
    return *kind;
}

Result<std::unique_ptr<Map>> open_map(const Path& file, const MapOptions& options) {
    const Result<MapKind> kind = map_kind(file, options);
    if (!kind) return kind.error();
    if (*kind == MapKind::navmesh) return open_mesh_map(file, options.body);
    return *kind == MapKind::grid ? open_grid_map(file, options) : open_graph_map(file, options);
}

}  // namespace wend::cli
