#include "io/levels/gltf_primitive.hpp"

#include <numeric>

#include "base/containers.hpp"

namespace wend::io::detail {
namespace {

using wend::detail::count_of;
using wend::detail::none;

/// glTF's modes from 4 up. Those below are points and lines.
enum class Mode : std::uint8_t { list = 4, strip = 5, fan = 6 };

Mode mode_of(const JsonValue& primitive) {
    const JsonValue mode = primitive["mode"];
    if (!mode) return Mode::list;
    if (mode.whole() > 6) mode.reject("is ", mode.whole(), "; modes go from 0 to 6");
    return static_cast<Mode>(mode.whole());
}

/// Three indices a triangle, from a strip or a fan.
std::vector<std::uint32_t> unrolled(std::span<const std::uint32_t> sequence, Mode mode) {
    std::vector<std::uint32_t> list;
    for (std::size_t i = 0; i + 2 < sequence.size(); ++i) {
        if (mode == Mode::fan) {
            list.insert(list.end(), {sequence[0], sequence[i + 1], sequence[i + 2]});
        } else {
            list.insert(list.end(), {sequence[i], sequence[i + 1 + i % 2], sequence[i + 2 - i % 2]});
        }
    }
    return list;
}

}  // namespace

std::uint64_t PrimitiveReader::triangle_count(const JsonValue& primitive) const {
    const Mode mode = mode_of(primitive);
    const JsonValue positions = primitive["attributes"]["POSITION"];
    if (mode < Mode::list || !positions) return 0;
    const JsonValue sequence = primitive["indices"] ? primitive["indices"] : positions;
    const std::uint64_t count = sequence.item_of((*buffers_)["accessors"])["count"].whole();
    if (mode != Mode::list) return count < 3 ? 0 : count - 2;
    const bool counts_corners =
        primitive["indices"] || !primitive["extensions"]["KHR_draco_mesh_compression"];
    if (counts_corners && count % 3 != 0)
        primitive.reject("has ", count, " corners, which is not three a triangle");
    return count / 3;
}

std::vector<std::uint32_t> PrimitiveReader::vertex_sequence(const JsonValue& primitive,
                                                            std::size_t vertex_count) {
    const JsonValue index = primitive["indices"];
    std::vector<std::uint32_t> sequence;
    if (!index) {
        sequence.resize(vertex_count);
        std::iota(sequence.begin(), sequence.end(), 0U);
        return sequence;
    }
    const Accessor& indices = accessors_->get(index, 1);
    if (!indices.component().is_index()) index.reject("must name an accessor of unsigned integers");
    sequence.resize(indices.size());
    for (std::size_t i = 0; i < sequence.size(); ++i) {
        sequence[i] = static_cast<std::uint32_t>(indices[i][0]);
        if (sequence[i] < vertex_count) continue;
        index.reject("has index ", sequence[i], " at position ", i, ", but there are ", vertex_count,
                     " vertices");
    }
    return sequence;
}

/// Many primitives may share one long accessor, so the work follows the indices alone.
std::vector<std::uint32_t> PrimitiveReader::keep_used_vertices(const Accessor& positions, Shape& shape) {
    if (renumbered_.size() < positions.size()) renumbered_.resize(positions.size(), none);
    std::vector<std::uint32_t> used;
    for (std::uint32_t& index : shape.indices) {
        if (renumbered_[index] == none) {
            renumbered_[index] = count_of(used);
            used.push_back(index);
        }
        index = renumbered_[index];
    }
    for (const std::uint32_t index : used) {
        shape.vertices.push_back(positions.point(index));
        renumbered_[index] = none;
    }
    return used;
}

Shape PrimitiveReader::read_compressed(const JsonValue& primitive, const JsonValue& compression) {
    Shape shape = decode_draco(buffers_->view(compression["bufferView"]), compression);
    const Component stored(primitive["attributes"]["POSITION"].item_of((*buffers_)["accessors"]));
    for (Vec3& at : shape.vertices) at = {stored.meaning(at.x), stored.meaning(at.y), stored.meaning(at.z)};
    return shape;
}

Primitive PrimitiveReader::read(const JsonValue& primitive) {
    if (const JsonValue draco = primitive["extensions"]["KHR_draco_mesh_compression"])
        return {read_compressed(primitive, draco)};
    const Accessor& positions = accessors_->get(primitive["attributes"]["POSITION"], 3);
    Shape shape{.indices = vertex_sequence(primitive, positions.size())};
    if (const Mode mode = mode_of(primitive); mode != Mode::list)
        shape.indices = unrolled(shape.indices, mode);
    std::vector<std::uint32_t> sources = keep_used_vertices(positions, shape);
    return {std::move(shape), std::move(sources), positions.size()};
}

}  // namespace wend::io::detail
