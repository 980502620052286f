// The steps that every writer of a chosen format shares.
#pragma once

#include <wend/io/files.hpp>

#include <functional>
#include <new>

#include "io/source_text.hpp"

namespace wend::io {

/// With its dot, and in lower case.
inline std::string format_extension(const std::filesystem::path& file) {
    return detail::lower_case(file.extension().string());
}

/// The error with a file's name in front.
inline Error about(const std::filesystem::path& file, const Error& error) {
    return Error(error.code(), file.string(), ": ", error.message());
}

inline Error out_of_memory() { return Error(ErrorCode::over_limit, "out of memory"); }

/// Whether it is, or links to, a device such as /dev/null or a pipe. Those are written to, and never
/// replaced.
bool is_stream(const std::filesystem::path& file);

/// Refuses what `write_file` would before it wrote anything.
Result<> check_writable(const std::filesystem::path& file);

/// Gives the next part of a file, or nothing at its end.
using NextPart = std::function<std::string_view()>;

/// As `write_file`, for content that need not fit in memory.
Result<> write_in_parts(const std::filesystem::path& file, const NextPart& next);

/// Writes what `encode` makes for the file's extension. Its errors gain the file's name.
template <class Encode>
Result<> write_encoded(const std::filesystem::path& file, const Encode& encode) {
    try {
        const Result<std::string> bytes = encode(format_extension(file));
        return bytes ? write_file(file, *bytes) : about(file, bytes.error());
    } catch (const std::bad_alloc&) {
        return about(file, out_of_memory());
    }
}

}  // namespace wend::io
