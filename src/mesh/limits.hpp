#pragma once

#include <cstdint>

namespace wend::detail {

/// A reference has 22 bits for a tile's slot and 22 for a polygon.
inline constexpr unsigned index_bits = 22;
inline constexpr std::uint32_t max_index_count = 1U << index_bits;

inline constexpr std::int32_t min_tile_cells = 8;
/// Keeps the triangulator's in-circle test within 64 bits.
inline constexpr std::int32_t max_tile_cells = 2048;

/// Vertices lie on a lattice this much finer than the cells.
inline constexpr std::int32_t quanta_per_cell = 16;
/// Lattice coordinates stay within this of the origin, so that their differences fit 32 bits.
inline constexpr std::int32_t max_lattice = (1 << 30) - 1;

}  // namespace wend::detail
