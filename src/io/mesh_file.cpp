#include <wend/io/files.hpp>

#include <wend/io/mesh_import.hpp>

#include <cerrno>
#include <fstream>

#include "io/navmeshes/detour_file.hpp"
#include "io/navmeshes/text_mesh.hpp"
#include "io/output.hpp"

namespace wend::io {
namespace {

Error unreadable(const std::error_code& cause) {
    return Error(ErrorCode::file, "cannot read: ", cause.message());
}

class FileReader final : public MeshReader {
public:
    Result<> open(const std::filesystem::path& file) {
        std::error_code cause;
        size_ = std::filesystem::file_size(file, cause);
        if (cause) return unreadable(cause);
        in_.rdbuf()->pubsetbuf(nullptr, 0);  // Each read is a whole tile, from anywhere.
        in_.open(file, std::ios::binary);
        return in_ ? Result<>() : unreadable({errno, std::generic_category()});
    }

    [[nodiscard]] std::uint64_t size() const override { return size_; }

    Result<> read(std::uint64_t offset, std::span<std::byte> out) override {
        in_.clear();
        in_.seekg(static_cast<std::streamoff>(offset));
        if (in_.read(reinterpret_cast<char*>(out.data()), static_cast<std::streamsize>(out.size())))
            return {};
        if (in_.eof()) return Error(ErrorCode::file, "the file has been cut short since it was opened");
        return unreadable({errno, std::generic_category()});
    }

private:
    std::ifstream in_;
    std::uint64_t size_ = 0;
};

}  // namespace

Result<NavMesh> load_mesh(const std::filesystem::path& file, std::pmr::memory_resource* memory) {
    if (format_extension(file) == ".mesh") return detail::load_text_mesh(file, memory);
    const Result<std::string> content = read_file(file);
    if (!content) return content.error();
    const std::span<const std::byte> bytes = std::as_bytes(std::span(*content));
    Result<NavMesh> mesh = detail::is_detour_file(bytes) ? import_detour(bytes, {.memory = memory})
                                                         : NavMesh::load(bytes, memory);
    if (!mesh) return about(file, mesh.error());
    return mesh;
}

Result<NavMesh> open_mesh(const std::filesystem::path& file, std::pmr::memory_resource* memory) {
    auto reader = std::make_unique<FileReader>();
    if (auto opened = reader->open(file); !opened) return about(file, opened.error());
    Result<NavMesh> mesh = NavMesh::open(std::move(reader), memory);
    if (!mesh) return about(file, mesh.error());
    return mesh;
}

Result<> save_mesh(const NavMesh& mesh, const std::filesystem::path& file) {
    const Result<std::pmr::vector<std::byte>> bytes = mesh.save();
    if (!bytes) return about(file, bytes.error());
    return write_file(file, {reinterpret_cast<const char*>(bytes->data()), bytes->size()});
}

}  // namespace wend::io
