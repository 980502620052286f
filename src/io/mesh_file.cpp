#include <wend/io/files.hpp>

namespace wend::io {

Result<NavMesh> load_mesh(const std::filesystem::path& file, std::pmr::memory_resource* memory) {
    const Result<std::string> content = read_file(file);
    if (!content) return content.error();
    Result<NavMesh> mesh = NavMesh::load(std::as_bytes(std::span(*content)), memory);
    if (!mesh) return Error(mesh.error().code(), file.string(), ": ", mesh.error().message());
    return mesh;
}

Result<> save_mesh(const NavMesh& mesh, const std::filesystem::path& file) {
    const std::pmr::vector<std::byte> bytes = mesh.save();
    return write_file(file, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace wend::io
