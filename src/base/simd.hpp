// Four lanes at a time. The compiler's vector extensions map to SSE2, NEON and wasm SIMD; the portable
// twin gives the same bits lane by lane.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__GNUC__) && !defined(WEND_PORTABLE)
#define WEND_VECTOR_EXTENSIONS
#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__wasm_simd128__)
#define WEND_WASM_SIMD
#include <wasm_simd128.h>
#endif
#endif

namespace wend::detail {

inline constexpr std::int32_t lanes = 4;

#ifdef WEND_VECTOR_EXTENSIONS

using Float4 = float __attribute__((vector_size(16)));
/// Also the result of a comparison: all ones where it holds.
using Int4 = std::int32_t __attribute__((vector_size(16)));

template <class Lanes>
Lanes select(Int4 mask, Lanes yes, Lanes no) {
    return std::bit_cast<Lanes>((mask & std::bit_cast<Int4>(yes)) | (~mask & std::bit_cast<Int4>(no)));
}

#ifdef __SSE2__  // These mean exactly what the lines below do, which GCC often makes into four instructions.
inline Float4 min(Float4 a, Float4 b) { return _mm_min_ps(a, b); }
inline Float4 max(Float4 a, Float4 b) { return _mm_max_ps(a, b); }
#else
inline Float4 min(Float4 a, Float4 b) { return a < b ? a : b; }
inline Float4 max(Float4 a, Float4 b) { return a > b ? a : b; }
#endif

#else

template <class T>
struct Four {
    std::array<T, lanes> lane;

    T operator[](int index) const { return lane[index]; }

    template <class Operation>
    static auto zip(Four a, Four b, Operation operation) {
        return Four<decltype(operation(T{}, T{}))>{
            {operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]), operation(a[3], b[3])}};
    }
    friend Four operator+(Four a, Four b) {
        return zip(a, b, [](T x, T y) { return x + y; });
    }
    friend Four operator-(Four a, Four b) {
        return zip(a, b, [](T x, T y) { return x - y; });
    }
    friend Four operator*(Four a, Four b) {
        return zip(a, b, [](T x, T y) { return x * y; });
    }
    friend Four operator/(Four a, Four b) {
        return zip(a, b, [](T x, T y) { return x / y; });
    }
    friend auto operator<(Four a, Four b) {
        return zip(a, b, [](T x, T y) { return x < y ? -1 : 0; });
    }
    friend auto operator>(Four a, Four b) { return b < a; }
    friend auto operator<=(Four a, Four b) {
        return zip(a, b, [](T x, T y) { return x <= y ? -1 : 0; });
    }
    friend auto operator==(Four a, Four b) {
        return zip(a, b, [](T x, T y) { return x == y ? -1 : 0; });
    }
};

using Float4 = Four<float>;
/// Also the result of a comparison: all ones where it holds.
using Int4 = Four<std::int32_t>;

inline Int4 operator&(Int4 a, Int4 b) {
    return Int4::zip(a, b, [](int x, int y) { return x & y; });
}
inline Int4 operator|(Int4 a, Int4 b) {
    return Int4::zip(a, b, [](int x, int y) { return x | y; });
}
inline Int4 operator^(Int4 a, Int4 b) {
    return Int4::zip(a, b, [](int x, int y) { return x ^ y; });
}
inline Int4 operator~(Int4 a) { return {~a[0], ~a[1], ~a[2], ~a[3]}; }

template <class Lanes>
Lanes select(Int4 mask, Lanes yes, Lanes no) {
    for (int i = 0; i < lanes; ++i) no.lane[i] = mask[i] != 0 ? yes[i] : no[i];
    return no;
}
inline Float4 min(Float4 a, Float4 b) { return select(a < b, a, b); }
inline Float4 max(Float4 a, Float4 b) { return select(a > b, a, b); }

#endif

/// Bit i is set where lane i of a comparison holds.
inline unsigned bits(Int4 mask) {
#if defined(WEND_VECTOR_EXTENSIONS) && defined(__SSE2__)
    return static_cast<unsigned>(__builtin_ia32_movmskps(std::bit_cast<Float4>(mask)));
#elif defined(WEND_WASM_SIMD)
    return wasm_i32x4_bitmask(mask);
#else
    return static_cast<unsigned>((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

inline bool any(Int4 mask) { return bits(mask) != 0; }

inline Float4 splat(float value) { return Float4{value, value, value, value}; }
inline Int4 splat(std::int32_t value) { return Int4{value, value, value, value}; }
inline Int4 splat(std::uint32_t value) { return splat(static_cast<std::int32_t>(value)); }
inline Float4 abs(Float4 value) {
    return std::bit_cast<Float4>(std::bit_cast<Int4>(value) & splat(INT32_MAX));
}
/// `first` and the three numbers after it.
inline Int4 counting_from(std::uint32_t first) { return splat(first) + Int4{0, 1, 2, 3}; }

inline Float4 to_float(Int4 value) {
#ifdef WEND_VECTOR_EXTENSIONS
    return __builtin_convertvector(value, Float4);
#else
    return {static_cast<float>(value[0]), static_cast<float>(value[1]), static_cast<float>(value[2]),
            static_cast<float>(value[3])};
#endif
}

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
#elif defined(WEND_WASM_SIMD)
    return std::bit_cast<Float4>(wasm_f32x4_sqrt(std::bit_cast<v128_t>(value)));
#else
    return Float4{std::sqrt(value[0]), std::sqrt(value[1]), std::sqrt(value[2]), std::sqrt(value[3])};
#endif
}

/// Eight lanes of up to 255 as the bytes of a word, from the lowest. One under 0 counts as 0.
inline std::uint64_t to_bytes(Int4 low, Int4 high) {
#if defined(WEND_VECTOR_EXTENSIONS) && defined(__SSE2__)
    const __m128i halves = _mm_packs_epi32(std::bit_cast<__m128i>(low), std::bit_cast<__m128i>(high));
    return std::bit_cast<std::array<std::uint64_t, 2>>(_mm_packus_epi16(halves, halves))[0];
#elif defined(WEND_WASM_SIMD)
    const v128_t halves = wasm_i16x8_narrow_i32x4(low, high);
    return wasm_u64x2_extract_lane(wasm_u8x16_narrow_i16x8(halves, halves), 0);
#else
    std::uint64_t word = 0;
    for (int lane = 0; lane < lanes; ++lane) {
        word |= static_cast<std::uint64_t>(low[lane] < 0 ? 0 : low[lane]) << 8 * lane |
                static_cast<std::uint64_t>(high[lane] < 0 ? 0 : high[lane]) << 8 * (lanes + lane);
    }
    return word;
#endif
}

inline Float4 load(const float* from) {
    Float4 value;
    std::memcpy(&value, from, sizeof value);
    return value;
}
inline Int4 load(const std::uint32_t* from) {
    Int4 value;
    std::memcpy(&value, from, sizeof value);
    return value;
}
inline void store(float* to, Float4 value) { std::memcpy(to, &value, sizeof value); }
inline void store(std::uint32_t* to, Int4 value) { std::memcpy(to, &value, sizeof value); }

/// Four bytes, each widened to a lane.
inline Int4 load(const std::uint8_t* from) {
#if defined(WEND_VECTOR_EXTENSIONS) && defined(__SSE2__)
    std::int32_t word = 0;
    std::memcpy(&word, from, sizeof word);
    const __m128i zero = _mm_setzero_si128();
    return std::bit_cast<Int4>(_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(word), zero), zero));
#elif defined(WEND_WASM_SIMD)
    return wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(from)));
#else
    return Int4{from[0], from[1], from[2], from[3]};
#endif
}

/// Four half words, each widened to a lane.
inline Int4 load(const std::uint16_t* from) {
#if defined(WEND_VECTOR_EXTENSIONS) && defined(__SSE2__)
    const __m128i halves = _mm_loadl_epi64(reinterpret_cast<const __m128i*>(from));
    return std::bit_cast<Int4>(_mm_unpacklo_epi16(halves, _mm_setzero_si128()));
#elif defined(WEND_WASM_SIMD)
    return wasm_u32x4_load16x4(from);
#else
    return Int4{from[0], from[1], from[2], from[3]};
#endif
}

/// For lanes from -2^15 up to 2^15, of which the low halves are stored.
inline void store(std::uint16_t* to, Int4 value) {
#if defined(WEND_VECTOR_EXTENSIONS) && defined(__SSE2__)
    const auto words = std::bit_cast<__m128i>(value);
    _mm_storel_epi64(reinterpret_cast<__m128i*>(to), _mm_packs_epi32(words, words));
#elif defined(WEND_WASM_SIMD)
    wasm_v128_store64_lane(to, wasm_i16x8_narrow_i32x4(value, value), 0);
#else
    for (int lane = 0; lane < lanes; ++lane) to[lane] = static_cast<std::uint16_t>(value[lane]);
#endif
}

/// For products under 2^15, which SSE2 can make in one instruction.
inline Int4 multiply_small(Int4 a, Int4 b) {
#ifdef WEND_VECTOR_EXTENSIONS
    using Short8 = std::int16_t __attribute__((vector_size(16)));
    return std::bit_cast<Int4>(std::bit_cast<Short8>(a) * std::bit_cast<Short8>(b));
#else
    return a * b;
#endif
}

template <int Bits>
Int4 shift_left(Int4 value) {
#ifdef WEND_VECTOR_EXTENSIONS
    return value << Bits;
#else
    return {value[0] << Bits, value[1] << Bits, value[2] << Bits, value[3] << Bits};
#endif
}

/// Rounds down.
template <int Bits>
Int4 shift_right(Int4 value) {
#ifdef WEND_VECTOR_EXTENSIONS
    return value >> Bits;
#else
    return {value[0] >> Bits, value[1] >> Bits, value[2] >> Bits, value[3] >> Bits};
#endif
}

/// Lanes 0 to 3 of `a` and, as 4 to 7, of `b`.
template <int... Lane>
Int4 shuffle(Int4 a, Int4 b) {
#if defined(WEND_VECTOR_EXTENSIONS) && defined(__clang__)
    return __builtin_shufflevector(a, b, Lane...);
#elif defined(WEND_VECTOR_EXTENSIONS)
    return __builtin_shuffle(a, b, Int4{Lane...});
#else
    return Int4{(Lane < lanes ? a : b)[Lane % lanes]...};
#endif
}

/// Turns rows into columns: the first of the result holds lane 0 of `a`, `b`, `c` and `d`, and so on.
inline std::array<Int4, lanes> transpose(Int4 a, Int4 b, Int4 c, Int4 d) {
    const Int4 ab_low = shuffle<0, 4, 1, 5>(a, b);
    const Int4 cd_low = shuffle<0, 4, 1, 5>(c, d);
    const Int4 ab_high = shuffle<2, 6, 3, 7>(a, b);
    const Int4 cd_high = shuffle<2, 6, 3, 7>(c, d);
    return {shuffle<0, 1, 4, 5>(ab_low, cd_low), shuffle<2, 3, 6, 7>(ab_low, cd_low),
            shuffle<0, 1, 4, 5>(ab_high, cd_high), shuffle<2, 3, 6, 7>(ab_high, cd_high)};
}

/// Stores four records of four words: the first from lane 0 of `a`, `b`, `c` and `d`, and so on.
inline void store_records(void* to, Int4 a, Int4 b, Int4 c, Int4 d) {
    const std::array records = transpose(a, b, c, d);
    for (std::size_t i = 0; i < records.size(); ++i)
        std::memcpy(static_cast<std::byte*>(to) + i * sizeof(Int4), &records[i], sizeof(Int4));
}

/// Lists `first` plus the number of each lane where `mask` holds, with no branch, and gives the list's new
/// end. It may write to four places.
inline std::uint32_t* list_lanes(Int4 mask, std::uint32_t first, std::uint32_t* out) {
    struct alignas(32) Subset {
        std::array<std::uint32_t, lanes> members;
        std::size_t size;
    };
    static constexpr auto subsets = [] {
        std::array<Subset, 16> all{};
        for (std::uint32_t set = 0; set < all.size(); ++set) {
            for (std::uint32_t lane = 0; lane < lanes; ++lane) {
                if ((set >> lane & 1U) != 0) all[set].members[all[set].size++] = lane;
            }
        }
        return all;
    }();
    const Subset& subset = subsets[bits(mask)];
    store(out, splat(first) + load(subset.members.data()));
    return out + subset.size;
}

/// Asks for memory that will be read soon.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef WEND_VECTOR_EXTENSIONS
    __builtin_prefetch(address);
    __asm__ volatile("");  // Otherwise GCC drops the calls to a function that does nothing else.
#endif
}

/// Calls `visit` with the index of each set bit, lowest first.
template <class Visit>
void for_each_bit(unsigned set, Visit visit) {
    for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
}

}  // namespace wend::detail
