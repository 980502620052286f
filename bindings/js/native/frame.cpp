#include "frame.hpp"

#include <malloc.h>

#include <ctime>
#include <new>

namespace wend::js {

/// Throws in JavaScript.
extern "C" [[noreturn]] WEND_WASM(import_module("wend"), import_name("outOfMemory")) void out_of_memory();

namespace {

/// Doubles of room for results that are kept between calls.
constexpr std::size_t kept_results = std::size_t{1} << 20;

std::vector<double> result_numbers;
std::optional<Error> last_error;

}  // namespace

Results::Results() : numbers_(result_numbers) {
    if (numbers_.capacity() > kept_results) numbers_ = std::vector<double>();
    numbers_.clear();
    numbers_.reserve(1);  // Null means a refusal.
}

void Results::write_bytes(std::span<const std::byte> bytes) {
    write(static_cast<double>(bytes.size()));
    const std::size_t start = numbers_.size();
    numbers_.resize(start + (bytes.size() + 7) / 8);
    if (!bytes.empty()) std::memcpy(&numbers_[start], bytes.data(), bytes.size());
}

const double* refuse(const Error& error) {
    last_error = error;
    return nullptr;
}

Result<PathStatus> searched(PathStatus status, const Route& route) {
    if (status == PathStatus::refused && route.failure() != nullptr) return *route.failure();
    return status;
}

/// Resizes the room for arguments, like `realloc`.
extern "C" WEND_WASM(export_name("resize")) void* js_resize(void* block, std::size_t bytes) {
    return std::realloc(block, bytes);
}

WEND_EXPORT(start, [] { std::set_new_handler(out_of_memory); })
WEND_EXPORT(last_error, [] {
    return last_error ? std::optional(std::tuple(last_error->code(), last_error->message())) : std::nullopt;
})
WEND_EXPORT(version, library_version)
#ifdef __wasm__
/// The core reads the clock only for counters, which are not exported. Asking JavaScript would make garbage.
extern "C" int clock_gettime(clockid_t /*clock*/, timespec* time) {
    *time = {};
    return 0;
}

WEND_EXPORT(memory_in_use, [] { return mallinfo().uordblks; })
#endif

}  // namespace wend::js
