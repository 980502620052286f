#include "base/hash.hpp"

#include "base/bytes.hpp"

namespace wend::detail {
namespace {

std::uint64_t hash_rest(std::uint64_t hash, std::span<const std::byte> bytes) {
    for (; bytes.size() >= 8; bytes = bytes.subspan(8)) hash = mix(hash ^ little_endian(bytes.first<8>()));
    return bytes.empty() ? hash : mix(hash ^ little_endian(bytes));
}

}  // namespace

std::uint64_t hash_bytes(std::span<const std::byte> bytes) { return hash_rest(mix(bytes.size() + 1), bytes); }

std::array<std::uint64_t, 2> hash_both(std::span<const std::byte> one, std::span<const std::byte> other) {
    std::uint64_t first = mix(one.size() + 1);
    std::uint64_t second = mix(other.size() + 1);
    for (; one.size() >= 8 && other.size() >= 8; one = one.subspan(8), other = other.subspan(8)) {
        first = mix(first ^ little_endian(one.first<8>()));
        second = mix(second ^ little_endian(other.first<8>()));
    }
    return {hash_rest(first, one), hash_rest(second, other)};
}

}  // namespace wend::detail
