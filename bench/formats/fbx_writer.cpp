#include "bench/formats/fbx_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

#include <functional>

namespace wend::bench {
namespace {

/// As this machine stores it, which is little-endian wherever the bench runs.
template <class Number>
std::string fbx_bytes(Number number) {
    return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string fbx_size(std::size_t size) { return fbx_bytes(static_cast<std::uint32_t>(size)); }
std::string fbx_id(std::int64_t id) { return "L" + fbx_bytes(id); }
std::string fbx_string(const std::string& text) { return "S" + fbx_size(text.size()) + text; }

template <class Number>
std::string fbx_array(char type, const std::vector<Number>& numbers) {
    const uLong plain = numbers.size() * sizeof(Number);
    uLong size = compressBound(plain);
    std::string packed(size, '\0');
    compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(numbers.data()),
              plain, Z_BEST_SPEED);
    packed.resize(size);
    return type + fbx_size(numbers.size()) + fbx_size(1) + fbx_size(size) + packed;
}

}  // namespace

std::string binary_fbx(const FbxMesh& mesh) {
    const std::string end_of_list(13, '\0');
    std::string file = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + fbx_size(7400);
    const auto record = [&](const std::string& name, const std::vector<std::string>& values,
                            const std::function<void()>& children = {}) {
        const std::size_t start = file.size();
        const std::string joined = fmt::to_string(fmt::join(values, ""));
        file += fbx_size(0) + fbx_size(values.size()) + fbx_size(joined.size()) +
                static_cast<char>(name.size()) + name + joined;
        if (children) children();
        if (children) file += end_of_list;
        file.replace(start, 4, fbx_size(file.size()));
    };
    const auto layer = [&](std::size_t number, const std::string& type, const std::string& name,
                           const std::vector<double>& numbers) {
        record(type, {"I" + fbx_size(0)}, [&] {
            record("MappingInformationType", {fbx_string("ByPolygonVertex")});
            record("ReferenceInformationType", {fbx_string("Direct")});
            record(name, {fbx_array('d', numbers)});
        });
        record("Layer", {"I" + fbx_size(number)}, [&] {
            record("LayerElement", {}, [&] {
                record("Type", {fbx_string(type)});
                record("TypedIndex", {"I" + fbx_size(0)});
            });
        });
    };
    record("FBXHeaderExtension", {}, [&] { record("FBXVersion", {"I" + fbx_size(7400)}); });
    record("Objects", {}, [&] {
        record("Model", {fbx_id(1), fbx_string("level"), fbx_string("Mesh")}, [] {});
        record("Geometry", {fbx_id(2), fbx_string("level"), fbx_string("Mesh")}, [&] {
            record("Vertices", {fbx_array('d', mesh.positions)});
            record("PolygonVertexIndex", {fbx_array('i', mesh.corners)});
            if (!mesh.normals.empty()) layer(0, "LayerElementNormal", "Normals", mesh.normals);
            if (!mesh.texture_points.empty()) layer(1, "LayerElementUV", "UV", mesh.texture_points);
        });
    });
    record("Connections", {}, [&] {
        record("C", {fbx_string("OO"), fbx_id(1), fbx_id(0)});
        record("C", {fbx_string("OO"), fbx_id(2), fbx_id(1)});
    });
    return file + end_of_list;
}

std::string text_fbx(const FbxMesh& mesh) {
    return fmt::format(R"(FBXHeaderExtension: {{ FBXVersion: 7400 }}
Objects: {{
  Model: 1, "Model::level", "Mesh" {{ }}
  Geometry: 2, "Geometry::level", "Mesh" {{
    Vertices: *{} {{ a: {} }}
    PolygonVertexIndex: *{} {{ a: {} }}
  }}
}}
Connections: {{
  C: "OO",1,0
  C: "OO",2,1
}}
)",
                       mesh.positions.size(), fmt::join(mesh.positions, ","), mesh.corners.size(),
                       fmt::join(mesh.corners, ","));
}

}  // namespace wend::bench
