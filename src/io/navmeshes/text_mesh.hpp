#pragma once

#include <wend/mesh/nav_mesh.hpp>

#include <filesystem>

namespace wend::io::detail {

/// A `.mesh` of format 2 or 3. Its x and y become x and z, at height 0.
Result<NavMesh> load_text_mesh(const std::filesystem::path& file, std::pmr::memory_resource* memory);

}  // namespace wend::io::detail
