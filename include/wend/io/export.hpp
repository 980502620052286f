#pragma once

#include <wend/mesh/nav_mesh.hpp>

#include <filesystem>

namespace wend::io {

/// Writes the walkable surface as `.obj` or `.glb`, chosen by the extension: welded triangles that face
/// up, in metres with y up, with a material `area_N` for each area. An OBJ's colours go in
/// `wend_areas.mtl` beside it, which is the same for every mesh. One that is there already is kept.
Result<> export_mesh(const NavMesh& mesh, const std::filesystem::path& file);

}  // namespace wend::io
