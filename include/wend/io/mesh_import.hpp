// Navmeshes that were not baked by Wend. `load_mesh` reads `.mesh` files and Detour's as well.
#pragma once

#include <wend/io/ground_file.hpp>
#include <wend/mesh/nav_mesh.hpp>

namespace wend::io {

/// Makes a navmesh of the faces of a file of triangles, as `NavMesh::from_polygons` does.
/// `reading.only` picks it out of a level. Messages count the triangles that were read, from 0.
Result<NavMesh> load_polygon_mesh(const std::filesystem::path& file, const GroundOptions& reading = {},
                                  const PolygonOptions& options = {});

struct DetourOptions {
    /// Wend's area for each of Detour's, or 0 to leave it out. When empty, each is one more, except that 62
    /// stays and 63, which is Recast's plain ground, is 1.
    std::span<const std::uint8_t> areas{};
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
};

/// Reads a set of tiles as RecastDemo saves it, or one tile's data alone. The mesh `needs_flags`.
Result<NavMesh> import_detour(std::span<const std::byte> file, const DetourOptions& options = {});

}  // namespace wend::io
