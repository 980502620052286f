#include <wend/io/files.hpp>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>
#include <utility>

#include "io/output.hpp"

#if __has_include(<unistd.h>) && !defined(_WIN32)
#include <unistd.h>
#define WEND_HAS_FSYNC
#endif

namespace wend::io {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_file_bytes = std::uintmax_t{4} << 30U;

std::error_code last_error() { return {errno, std::generic_category()}; }

Error failure(const fs::path& file, const char* action, const std::error_code& cause) {
    return Error(ErrorCode::file, file.string(), ": cannot ", action, ": ", cause.message());
}

std::error_code write_new(const fs::path& file, const NextPart& next) {
    std::FILE* out = std::fopen(file.string().c_str(), "wbx");
    if (out == nullptr) return last_error();
    bool written = true;
    for (std::string_view part; written && !(part = next()).empty();)
        written = std::fwrite(part.data(), 1, part.size(), out) == part.size();
    written = written && std::fflush(out) == 0;
#ifdef WEND_HAS_FSYNC
    written = written && fsync(fileno(out)) == 0;
#endif
    const std::error_code cause = written ? std::error_code{} : last_error();
    return std::fclose(out) != 0 && written ? last_error() : cause;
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

Result<> write_in_parts(const fs::path& file, const NextPart& next) {
    std::error_code ignored;
    const fs::file_status status = fs::status(file, ignored);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        return Error(ErrorCode::file, file.string(), ": cannot write: it exists and is not an ordinary file");
    }
    fs::path temporary = file;
    temporary += std::string(".").append(std::to_string(std::random_device{}())).append(".part");
    std::error_code cause = write_new(temporary, next);
    if (!cause) fs::rename(temporary, file, cause);
    if (!cause) return {};
    fs::remove(temporary, ignored);
    return failure(file, "write", cause);
}

}  // namespace wend::io
