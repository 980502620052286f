// Checking what a C caller passes, and writing what it asks for. Each call starts with `valid`.
#pragma once

#include <wend/motion/search.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

#include "handles.hpp"

namespace wend::c {

template <class T>
using Vector = std::pmr::vector<T>;

/// A number as another type, or a struct as its twin in the other language.
template <class To, class From>
To as(const From& value) {
    if constexpr (std::is_scalar_v<From>) {
        return static_cast<To>(value);
    } else {
        return std::bit_cast<To>(value);
    }
}

inline Vec3 vec(wend_vec3 point) { return as<Vec3>(point); }
inline Budget budget_of(std::uint64_t budget) { return budget == 0 ? Budget{} : budget; }
inline std::optional<double> unless_auto(double value) {
    return value == WEND_AUTO ? std::nullopt : std::optional(value);
}

/// The caller's array, as one of its items' twins.
template <class To, class From>
std::span<const To> span_of(const From* items, std::size_t count) {
    static_assert(sizeof(To) == sizeof(From) && alignof(To) == alignof(From));
    return {reinterpret_cast<const To*>(items), count};
}

inline std::span<const std::byte> bytes_of(const void* bytes, std::size_t size) {
    return {static_cast<const std::byte*>(bytes), size};
}

/// An array, which may be null if it is empty.
struct Array {
    const void* items;
    std::size_t count;
};

/// A pointer to a growing struct that has no use as its defaults, and so may not be null.
struct Needed {
    const void* pointer;
};

template <class T>
concept Grows = requires(T value) { value.struct_size; };

bool is_valid(Array array);
bool is_valid(Needed needed);
bool is_valid(double number);
bool is_valid(wend_vec3 point);
bool is_valid(wend_context* context);
/// Refuses a size that no version of the struct has, and fields past `known` that are not zero.
bool has_usable_size(const void* given, std::size_t known);

template <IsHandle Handle>
bool is_valid(Handle handle) {
    return is_usable(handle.slot, handle.serial, kind_of<Handle>);
}

/// Settings and optional handles, which are const, may be null. Outputs and callbacks may not.
template <class T>
bool is_valid(T* pointer) {
    if constexpr (std::is_function_v<T>) {
        return pointer != nullptr || reject(Error(ErrorCode::bad_argument, "a callback is null"));
    } else if constexpr (std::is_const_v<T> && IsHandle<T>) {
        return pointer == nullptr || is_valid(*pointer);
    } else if constexpr (Grows<T>) {
        return pointer == nullptr ? std::is_const_v<T> || is_valid(Needed{})
                                  : has_usable_size(pointer, sizeof(T));
    } else {
        return is_valid(Needed{static_cast<const void*>(pointer)});
    }
}

/// If not, the call gives `rejection()`. Numbers that the C++ call checks for itself are left out.
template <class... Arguments>
bool valid(Arguments... arguments) {
    return (is_valid(arguments) && ...);
}

/// The fields that the caller's version of the struct has, and `defaults` for the rest.
template <Grows T>
T filled(const T* given, T defaults) {
    if (given != nullptr) std::memcpy(&defaults, given, std::min(given->struct_size, sizeof(T)));
    return defaults;
}

wend_status write_struct(void* out, std::size_t size, const void* value, std::size_t known);

/// Writes as much of `value` as the caller's `size` has room for.
template <Grows T>
wend_status write_struct(T* out, std::size_t size, const T& value) {
    return write_struct(out, size, &value, sizeof(T));
}

template <class Out>
struct Twin {
    template <class T>
    Out operator()(const T& value) const {
        return as<Out>(value);
    }
};

template <class T, class Out, class Convert = Twin<Out>>
wend_status give(const Result<T>& result, Out* out, Convert convert = {}) {
    if (!result.ok()) return report(result.error());
    *out = convert(*result);
    return WEND_OK;
}

template <class T, class Out>
wend_status give_value(const T& value, Out* out) {
    *out = as<Out>(value);
    return WEND_OK;
}

/// Sets `count`, and says whether that many fit.
wend_status give_count(std::size_t needed, std::size_t capacity, std::size_t* count);
wend_status give_bytes(std::span<const std::byte> bytes, void* out, std::size_t capacity, std::size_t* count);

template <class Items, class Out, class Convert = Twin<Out>>
wend_status give_list(const Items& items, Out* out, std::size_t capacity, std::size_t* count,
                      Convert convert = {}) {
    for (std::size_t i = 0; i < std::min(items.size(), capacity); ++i) out[i] = convert(items[i]);
    return give_count(items.size(), capacity, count);
}

}  // namespace wend::c
