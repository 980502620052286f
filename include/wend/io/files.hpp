#pragma once

#include <wend/mesh/nav_mesh.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace wend::io {

/// The whole of a file of at most 4 GiB. Errors start with the file's name, as all in `wend::io` do.
Result<std::string> read_file(const std::filesystem::path& file);

/// Writes to a temporary name and renames it, so a failure leaves any old file whole. It follows
/// symbolic links, keeps permissions and refuses a read-only file. A device or a pipe is written directly.
Result<> write_file(const std::filesystem::path& file, std::string_view content);

/// Reads a `.wend` file, a Polyanya `.mesh`, or Detour's tiles under any other name.
Result<NavMesh> load_mesh(const std::filesystem::path& file,
                          std::pmr::memory_resource* memory = std::pmr::get_default_resource());
/// Opens it for streaming, with no tile in. The file stays open until the mesh ends.
Result<NavMesh> open_mesh(const std::filesystem::path& file,
                          std::pmr::memory_resource* memory = std::pmr::get_default_resource());
Result<> save_mesh(const NavMesh& mesh, const std::filesystem::path& file);

}  // namespace wend::io
