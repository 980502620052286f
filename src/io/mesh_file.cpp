#include <wend/io/files.hpp>

#include <cerrno>
#include <fstream>

namespace wend::io {
namespace {

Error of_file(const std::filesystem::path& file, const Error& error) {
    return Error(error.code(), file.string(), ": ", error.message());
}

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
    const Result<std::string> content = read_file(file);
    if (!content) return content.error();
    Result<NavMesh> mesh = NavMesh::load(std::as_bytes(std::span(*content)), memory);
    if (!mesh) return of_file(file, mesh.error());
    return mesh;
}

Result<NavMesh> open_mesh(const std::filesystem::path& file, std::pmr::memory_resource* memory) {
    auto reader = std::make_unique<FileReader>();
    if (auto opened = reader->open(file); !opened) return of_file(file, opened.error());
    Result<NavMesh> mesh = NavMesh::open(std::move(reader), memory);
    if (!mesh) return of_file(file, mesh.error());
    return mesh;
}

Result<> save_mesh(const NavMesh& mesh, const std::filesystem::path& file) {
    std::pmr::vector<std::byte> bytes;
    if (auto saved = mesh.save(bytes); !saved) return of_file(file, saved.error());
    return write_file(file, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace wend::io
