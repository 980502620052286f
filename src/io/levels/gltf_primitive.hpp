#pragma once

#include "io/levels/gltf_accessor.hpp"
#include "io/levels/shape.hpp"

namespace wend::io::detail {

struct Primitive {
    Shape shape;
    /// Where each vertex is in the primitive's accessors, and how long those are. Draco data has neither.
    std::vector<std::uint32_t> sources;
    std::size_t stored_vertices = 0;
};

/// Turns glTF primitives into triangles, however they are stored.
class PrimitiveReader {
public:
    PrimitiveReader(GltfBuffers& buffers, Accessors& accessors)
        : buffers_(&buffers), accessors_(&accessors) {}

    /// As the JSON states it, without touching any data. 0 for points and lines.
    [[nodiscard]] std::uint64_t triangle_count(const JsonValue& primitive) const;
    /// For a primitive that has triangles.
    Primitive read(const JsonValue& primitive);

private:
    Shape read_compressed(const JsonValue& primitive, const JsonValue& compression);
    std::vector<std::uint32_t> vertex_sequence(const JsonValue& primitive, std::size_t vertex_count);
    /// Gives their places in the accessor.
    std::vector<std::uint32_t> keep_used_vertices(const Accessor& positions, Shape& shape);

    GltfBuffers* buffers_;
    Accessors* accessors_;
    std::vector<std::uint32_t> renumbered_;  ///< All `none` between calls.
};

/// Decodes KHR_draco_mesh_compression. Integer positions are left as they are stored.
Shape decode_draco(Bytes packed, const JsonValue& compression);

}  // namespace wend::io::detail
