// Ground as bytes; docs/wend-format.md gives the layout. A reader refuses what a bake could trip over.
#pragma once

#include "bake/input/ground_data.hpp"
#include "base/bytes.hpp"

namespace wend::detail {

/// An instance is written as its shape's number and its transform.
void write_piece(const TriangleSet& set, ByteWriter& out);
void write_piece(const Volume& volume, ByteWriter& out);
void write_no_piece(ByteWriter& out);
/// The shapes are those of `older` and then those of `newer`.
std::optional<PieceData> read_piece(ByteReader& in, std::span<const Shape> older,
                                    std::span<const Shape> newer, Memory* memory);

void write_shape(const Shape& shape, ByteWriter& out);
std::optional<Shape> read_shape(ByteReader& in, Memory* memory);

void write_samples(std::span<const float> heights, std::span<const std::uint8_t> areas, ByteWriter& out);
void read_samples(ByteReader& in, Vector<float>& heights, Vector<std::uint8_t>& areas);

/// All that a bake reads of a ground, with no shapes or handles.
void write_ground(const GroundData& ground, ByteWriter& out);
/// Into an empty ground. False if the bytes are unsound.
bool read_ground(ByteReader& in, GroundData& ground);

/// Of all that `write_ground` writes, with the shapes and the handles.
std::uint64_t hash_of(const GroundData& ground);

}  // namespace wend::detail
