#include <wend/io/files.hpp>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>
#include <random>
#include <tuple>
#include <utility>

#include "io/output.hpp"

#if __has_include(<unistd.h>) && !defined(_WIN32)
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#define WEND_HAS_POSIX
#endif

namespace wend::io {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_file_bytes = std::uintmax_t{4} << 30U;

std::error_code last_error() { return {errno, std::generic_category()}; }

Error failure(const fs::path& file, const char* action, const std::error_code& cause) {
    return Error(ErrorCode::file, file.string(), ": cannot ", action, ": ", cause.message());
}

struct FileCloser {
    void operator()(std::FILE* out) const { std::ignore = std::fclose(out); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// Writes every part and closes the file. A `durable` one is on the disk by then.
std::error_code fill(OpenFile out, const NextPart& next, [[maybe_unused]] bool durable) {
    for (std::string_view part; !(part = next()).empty();) {
        if (std::fwrite(part.data(), 1, part.size(), out.get()) != part.size()) return last_error();
    }
    if (std::fflush(out.get()) != 0) return last_error();
#ifdef WEND_HAS_POSIX
    if (durable && fsync(fileno(out.get())) != 0) return last_error();
#endif
    return std::fclose(out.release()) == 0 ? std::error_code{} : last_error();
}

/// Where a chain of symbolic links ends. Unlike `fs::canonical`, this needs no file to be there.
fs::path end_of_links(fs::path file) {
    constexpr int most_links = 64;  // More than any system follows, so a loop has been refused already.
    for (int i = 0; i < most_links; ++i) {
        std::error_code not_a_link;
        const fs::path target = fs::read_symlink(file, not_a_link);
        if (not_a_link) break;
        file = file.parent_path() / target;
    }
    return file;
}

/// The permission bits bind root too, whom the system would let write anything.
bool is_read_only([[maybe_unused]] const fs::path& file, fs::perms bits) {
    constexpr fs::perms writing = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
#ifdef WEND_HAS_POSIX
    if (faccessat(AT_FDCWD, file.c_str(), W_OK, AT_EACCESS) != 0 && errno == EACCES) return true;
#endif
    return (bits & writing) == fs::perms::none;
}

/// Gives a new file the permissions, owner and group of an old one, as far as the user and the disk allow.
void take_after([[maybe_unused]] const fs::path& old, [[maybe_unused]] std::FILE* out) {
#ifdef WEND_HAS_POSIX
    struct stat facts{};
    if (stat(old.c_str(), &facts) != 0) return;
    if (fchown(fileno(out), facts.st_uid, facts.st_gid) != 0)
        std::ignore = fchown(fileno(out), static_cast<uid_t>(-1), facts.st_gid);
    std::ignore = fchmod(fileno(out), facts.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
#endif
}

/// A file that takes another's place once it is whole, and is otherwise removed.
class PartFile {
public:
    PartFile() = default;
    PartFile(const PartFile&) = delete;
    PartFile& operator=(const PartFile&) = delete;
    ~PartFile() {
        std::error_code ignored;
        if (!path_.empty()) fs::remove(path_, ignored);
    }

    std::error_code replace(const fs::path& target, const NextPart& next) {
        constexpr std::size_t longest_stem = 200;  // Most disks allow a name 255 bytes.
        fs::path name =
            target.filename().native().size() <= longest_stem ? target : target.parent_path() / "wend";
        name += std::string(".").append(std::to_string(std::random_device{}())).append(".part");
        OpenFile out(std::fopen(name.string().c_str(), "wbx"));
        if (!out) return last_error();
        path_ = std::move(name);
        take_after(target, out.get());
        std::error_code cause = fill(std::move(out), next, true);
        if (!cause) fs::rename(path_, target, cause);
        if (!cause) path_.clear();
        return cause;
    }

private:
    fs::path path_;  ///< Empty unless a file of our making is there.
};

std::error_code write_in_place(const fs::path& file, const NextPart& next) {
    OpenFile out(std::fopen(file.string().c_str(), "wb"));
    return out ? fill(std::move(out), next, false) : last_error();
}

}  // namespace

Result<std::string> read_file(const fs::path& file) {
    std::error_code cause;
    const std::uintmax_t size = fs::file_size(file, cause);
    if (cause) return failure(file, "read", cause);
    if (size > max_file_bytes) {
        return Error(ErrorCode::over_limit, file.string(), ": ", size, " bytes is over the limit of 4 GiB");
    }
    std::ifstream in(file, std::ios::binary);
    std::string content(size, '\0');
    if (!in.read(content.data(), static_cast<std::streamsize>(size)))
        return failure(file, "read", last_error());
    return content;
}

Result<> write_file(const fs::path& file, std::string_view content) {
    return write_in_parts(file, [&] { return std::exchange(content, {}); });
}

bool is_stream(const fs::path& file) {
    std::error_code ignored;
    const fs::file_status status = fs::status(file, ignored);
    return fs::is_character_file(status) || fs::is_fifo(status);
}

Result<> check_writable(const fs::path& file) {
    const auto refuse = [&](const auto&... cause) {
        return Error(ErrorCode::file, file.string(), ": cannot write: ", cause...);
    };
    std::error_code cause;
    const fs::file_status status = fs::status(file, cause);
    if (status.type() == fs::file_type::not_found) {
        const fs::path folder = end_of_links(file).parent_path();
        if (folder.empty() || fs::is_directory(folder, cause)) return {};
        return refuse("there is no folder ", folder.string());
    }
    if (cause) return refuse(cause.message());
    if (fs::is_directory(status)) return refuse("it is a folder");
    if (!fs::is_regular_file(status) && !is_stream(file)) return refuse("it is a disk or a socket");
    if (is_read_only(file, status.permissions()))
        return refuse("it is read-only; make it writable, or choose another name");
    return {};
}

Result<> write_in_parts(const fs::path& file, const NextPart& next) {
    if (auto writable = check_writable(file); !writable) return writable;
    const fs::path target = end_of_links(file);
    std::error_code cause;
    // A link such as /dev/stdout can lead to an open file that no longer has a name.
    const bool in_place = is_stream(file) || (fs::exists(file, cause) && !fs::exists(target, cause));
    cause = in_place ? write_in_place(file, next) : PartFile().replace(target, next);
    return cause ? failure(file, "write", cause) : Result<>{};
}

}  // namespace wend::io
