// A tile's landmark distances as the file spells them; docs/wend-format.md gives the layout.
#pragma once

#include "base/bytes.hpp"
#include "mesh/tile/tile.hpp"

namespace wend::detail {

/// Above every stored distance.
inline constexpr std::int32_t distance_limit = 1 << 14;

/// The bytes for `landmarks` of them, 8 or 16, once `shift` low bits have been dropped from each distance.
std::size_t coded_size(std::span<const Distances> distances, std::uint32_t landmarks, int shift);

void encode_distances(std::span<const Distances> distances, std::uint32_t landmarks, ByteWriter out);

/// Fills `distances`, which already has its size. False if the bytes are too few or too many.
bool decode_distances(std::span<const std::byte> coded, std::uint32_t landmarks,
                      std::span<Distances> distances);

}  // namespace wend::detail
