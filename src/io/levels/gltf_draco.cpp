// Apart from the other primitives so that only this file compiles Draco's headers.
#include <draco/compression/decode.h>

#include "base/containers.hpp"
#include "io/levels/gltf_primitive.hpp"

namespace wend::io::detail {
namespace {

using wend::detail::count_of;
using wend::detail::none;

std::unique_ptr<draco::Mesh> decode_mesh(Bytes packed, const JsonValue& compression) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) compression.reject("is damaged: ", decoded.status().error_msg_string());
    return std::move(decoded).value();
}

const draco::PointAttribute& positions_of(draco::Mesh& mesh, const JsonValue& id) {
    const int index = mesh.GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id.whole()));
    if (index < 0 || mesh.attribute(index)->num_components() != 3)
        id.reject("names no attribute of three numbers in the compressed mesh");
    mesh.attribute(index)->set_normalized(false);  // The accessor decides that.
    return *mesh.attribute(index);
}

}  // namespace

Shape decode_draco(Bytes packed, const JsonValue& compression) {
    const std::unique_ptr<draco::Mesh> mesh = decode_mesh(packed, compression);
    const draco::PointAttribute& positions = positions_of(*mesh, compression["attributes"]["POSITION"]);
    Shape shape;
    std::vector<std::uint32_t> renumbered(positions.size(), none);
    for (std::uint32_t face = 0; face < mesh->num_faces(); ++face) {
        for (const draco::PointIndex& point : mesh->face(draco::FaceIndex(face))) {
            if (point.value() >= mesh->num_points() ||
                positions.mapped_index(point).value() >= positions.size())
                compression.reject("is damaged: triangle ", face, " names a vertex that is not there");
            const draco::AttributeValueIndex vertex = positions.mapped_index(point);
            std::uint32_t& index = renumbered[vertex.value()];
            if (index == none) {
                std::array<double, 3> at{};
                if (!positions.ConvertValue(vertex, 3, at.data()))
                    compression.reject("is damaged: a position of triangle ", face, " cannot be read");
                index = count_of(shape.vertices);
                shape.vertices.push_back({at[0], at[1], at[2]});
            }
            shape.indices.push_back(index);
        }
    }
    return shape;
}

}  // namespace wend::io::detail
