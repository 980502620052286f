#pragma once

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

}  // namespace wend::detail
