#include "base/hash.hpp"

#include "base/bytes.hpp"

namespace wend::detail {

std::uint64_t hash_bytes(std::span<const std::byte> bytes) {
    std::uint64_t hash = mix(bytes.size() + 1);
    for (; bytes.size() >= 8; bytes = bytes.subspan(8)) hash = mix(hash ^ little_endian(bytes.first<8>()));
    return bytes.empty() ? hash : mix(hash ^ little_endian(bytes));
}

}  // namespace wend::detail
