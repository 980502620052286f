// Readers throw a Refusal from any depth. `guarded` turns it into a Result before it leaves wend::io.
#pragma once

#include <wend/base/result.hpp>

#include <exception>
#include <filesystem>
#include <new>
#include <string>
#include <vector>

namespace wend::io::detail {

struct Refusal : std::exception {
    explicit Refusal(const Error& cause) : error(cause) {}

    Error error;
};

template <class... Parts>
[[noreturn]] void refuse(ErrorCode code, const Parts&... parts) {
    throw Refusal(Error(code, parts...));
}

/// Adds to `warnings`, unless that is null, the parts joined after the file's name.
template <class... Parts>
void add_warning(std::vector<std::string>* warnings, const std::filesystem::path& file,
                 const Parts&... parts) {
    if (warnings != nullptr)
        warnings->emplace_back(Error(ErrorCode::bad_data, file.string(), ": ", parts...).message());
}

/// The result's value, or a refusal with `place` before its message.
template <class T, class... Place>
T require(Result<T> result, const Place&... place) {
    if (!result.ok()) refuse(result.error().code(), place..., result.error().message());
    return std::move(result).value();
}

/// What `read` returns, or what it throws as an error that starts with the file's name.
template <class Read>
auto guarded(const std::filesystem::path& file, Read read) -> Result<decltype(read())> {
    try {
        if constexpr (std::is_void_v<decltype(read())>) {
            read();
            return {};
        } else {
            return read();
        }
    } catch (const Refusal& refusal) {
        const std::string name = file.string() + ": ";
        if (refusal.error.message().starts_with(name)) return refusal.error;
        return Error(refusal.error.code(), name, refusal.error.message());
    } catch (const std::bad_alloc&) {
        return Error(ErrorCode::over_limit, file.string(), ": there is not enough memory to read it");
    } catch (const std::exception& failure) {
        return Error(ErrorCode::bad_data, file.string(), ": ", failure.what());
    }
}

}  // namespace wend::io::detail
