#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace wend::detail {

/// Scrambles a word, one to one: the output function of SplitMix64.
inline std::uint64_t mix(std::uint64_t word) {
    word = (word ^ (word >> 30U)) * 0xbf58476d1ce4e5b9U;
    word = (word ^ (word >> 27U)) * 0x94d049bb133111ebU;
    return word ^ (word >> 31U);
}

/// The checksum of the file format. Any change within one aligned 8-byte word changes it.
std::uint64_t hash_bytes(std::span<const std::byte> bytes);
/// `hash_bytes` of each, in the time that the longer takes.
std::array<std::uint64_t, 2> hash_both(std::span<const std::byte> one, std::span<const std::byte> other);

}  // namespace wend::detail
