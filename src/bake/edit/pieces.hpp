// Makes pieces of ground from what a caller gives, and puts them in and takes them out.
#pragma once

#include "bake/input/ground_data.hpp"

namespace wend::detail {

/// Checked, in world space and with its shells. An instance is of one of `shapes`.
Result<PieceData> make_piece(const GroundPiece& piece, std::span<const Shape> shapes, Memory* memory);
Result<PieceData> place(const Shape& shape, const Instance& instance, Memory* memory);
Result<Shape> make_shape(const Triangles& triangles, Memory* memory);
/// Sets a set's `bounds`, or says which of its vertices is out of range.
Result<> measure(TriangleSet& set);

[[nodiscard]] bool has_piece(const GroundData& ground, std::uint64_t serial);
/// In metres; empty for none.
Rect bounds_of(const PieceData& piece);
Rect bounds_of(const GroundData& ground, std::uint64_t serial);

/// Adds, replaces or with nothing removes the piece with a serial, and gives what was there. It tells no
/// watcher.
PieceData exchange_piece(GroundData& ground, std::uint64_t serial, PieceData piece);

inline void include(Box& box, const Box& other) {
    if (other.min.x > other.max.x) return;
    box.include(other.min);
    box.include(other.max);
}

}  // namespace wend::detail
