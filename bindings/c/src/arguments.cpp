#include "arguments.hpp"

#include <cmath>

namespace wend::c {
namespace {

constexpr std::size_t largest_struct = 1 << 16;

bool is_struct_size(std::size_t size) {
    if (size >= sizeof(std::size_t) && size <= largest_struct && size % 4 == 0) return true;
    return reject(Error(ErrorCode::bad_argument, "a struct's size is given as ", size,
                        "; pass it and its sizeof to its _init function first"));
}

}  // namespace

bool is_valid(Array array) {
    return array.items != nullptr || array.count == 0 ||
           reject(Error(ErrorCode::bad_argument, "an array is null, but its length is ", array.count));
}

bool is_valid(Needed needed) {
    return needed.pointer != nullptr ||
           reject(Error(ErrorCode::bad_argument, "a pointer that is needed is null"));
}

bool is_valid(double number) {
    return !std::isnan(number) || reject(Error(ErrorCode::bad_argument, "a number is NaN"));
}

bool is_valid(wend_vec3 point) { return valid(point.x, point.y, point.z); }

bool is_valid(wend_context* context) {
    return context != nullptr || reject(Error(ErrorCode::bad_argument, "the context is null"));
}

bool has_usable_size(const void* given, std::size_t known) {
    const std::size_t size = *static_cast<const std::size_t*>(given);
    if (!is_struct_size(size)) return false;
    const std::span<const std::byte> newer = bytes_of(given, size).subspan(std::min(size, known));
    return std::ranges::count(newer, std::byte{}) == std::ssize(newer) ||
           reject(Error(ErrorCode::unsupported, "a struct sets fields that Wend ", wend_version(),
                        " does not have"));
}

wend_status write_struct(void* out, std::size_t size, const void* value, std::size_t known) {
    if (!is_valid(Needed{out}) || !is_struct_size(size)) return rejection();
    std::memset(out, 0, size);
    std::memcpy(out, value, std::min(size, known));
    std::memcpy(out, &size, sizeof(size));
    return WEND_OK;
}

wend_status give_count(std::size_t needed, std::size_t capacity, std::size_t* count) {
    *count = needed;
    if (needed <= capacity) return WEND_OK;
    return report(WEND_BUFFER_FULL,
                  Error(ErrorCode::over_limit, "the capacity is ", capacity, ", and must be ", needed));
}

wend_status give_bytes(std::span<const std::byte> bytes, void* out, std::size_t capacity,
                       std::size_t* count) {
    std::copy_n(bytes.begin(), std::min(bytes.size(), capacity), static_cast<std::byte*>(out));
    return give_count(bytes.size(), capacity, count);
}

}  // namespace wend::c
