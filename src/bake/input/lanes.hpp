#pragma once
#include <cmath>
#include "base/simd.hpp"
namespace wend::detail {
/// Towards 0, for lanes that fit.
inline Int4 to_int(Float4 value) {
#ifdef WEND_VECTOR_EXTENSIONS
    return __builtin_convertvector(value, Int4);
#else
    return {static_cast<std::int32_t>(value[0]), static_cast<std::int32_t>(value[1]),
            static_cast<std::int32_t>(value[2]), static_cast<std::int32_t>(value[3])};
#endif
}

inline Float4 square_root(Float4 value) {
#if defined(WEND_VECTOR_EXTENSIONS) && defined(__SSE2__)
    return _mm_sqrt_ps(value);
#else
    return Float4{std::sqrt(value[0]), std::sqrt(value[1]), std::sqrt(value[2]), std::sqrt(value[3])};
#endif
}

/// Eight lanes of up to 255 as the bytes of a word, from the lowest. One under 0 counts as 0.
inline std::uint64_t to_bytes(Int4 low, Int4 high) {
#if defined(WEND_VECTOR_EXTENSIONS) && defined(__SSE2__)
    const __m128i halves = _mm_packs_epi32(std::bit_cast<__m128i>(low), std::bit_cast<__m128i>(high));
    return std::bit_cast<std::array<std::uint64_t, 2>>(_mm_packus_epi16(halves, halves))[0];
#else
    std::uint64_t word = 0;
    for (int lane = 0; lane < lanes; ++lane) {
        word |= static_cast<std::uint64_t>(low[lane] < 0 ? 0 : low[lane]) << 8 * lane |
                static_cast<std::uint64_t>(high[lane] < 0 ? 0 : high[lane]) << 8 * (lanes + lane);
    }
    return word;
#endif
}
}  // namespace wend::detail
