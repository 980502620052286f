// Meshes packed by meshoptimizer's and Draco's own encoders.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "io/gltf_builder.hpp"

namespace wend::testing {
namespace {

using CompressedGltf = LevelFiles;

/// 8 by 8 unit squares on a bumpy slope, all at whole or quarter metres.
struct Terrain {
    Terrain() {
        for (std::uint32_t i = 0; i < 81; ++i) {
            const std::uint32_t x = i % 9;
            const std::uint32_t z = i / 9;
            positions.insert(positions.end(), {static_cast<float>(x), static_cast<float>(x + i % 5) / 4,
                                               static_cast<float>(z)});
            if (x < 8 && z < 8) indices.insert(indices.end(), {i, i + 9, i + 1, i + 1, i + 9, i + 10});
        }
    }

    [[nodiscard]] const float* corner(std::size_t i) const { return &positions[std::size_t{3} * indices[i]]; }

    /// Codecs may reorder the triangles, and rotate their corners.
    void expect_matches(const TriangleSoup& soup, double tolerance) const {
        const std::vector<Triangle> decoded = corners_of(soup);
        ASSERT_EQ(decoded.size(), 128U);
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const auto has_corner = [&](const Triangle& triangle, std::size_t at) {
                const Vec3 wanted{corner(at)[0], corner(at)[1], corner(at)[2]};
                return std::ranges::any_of(triangle,
                                           [&](Vec3 v) { return distance(v, wanted) <= tolerance; });
            };
            const auto same = [&](const Triangle& triangle) {
                return has_corner(triangle, i) && has_corner(triangle, i + 1) &&
                       has_corner(triangle, i + 2) && upward_area(triangle) > 0;
            };
            EXPECT_EQ(std::ranges::count_if(decoded, same), 1) << "triangle " << i / 3;
        }
    }

    std::vector<float> positions;
    std::vector<std::uint32_t> indices;
};

std::string meshopt_vertices(const void* vertices, std::size_t count, std::size_t stride) {
    std::vector<unsigned char> bytes(meshopt_encodeVertexBufferBound(count, stride));
    bytes.resize(meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), vertices, count, stride));
    return packed(bytes);
}

GltfBuilder meshopt_asset(const Terrain& terrain, const std::string& index_mode) {
    std::vector<unsigned char> bytes(4096);
    bytes.resize(index_mode == "TRIANGLES"
                     ? meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), terrain.indices.data(), 384)
                     : meshopt_encodeIndexSequence(bytes.data(), bytes.size(), terrain.indices.data(), 384));
    GltfBuilder asset;
    asset
        .meshopt_accessor(meshopt_vertices(terrain.positions.data(), 81, 12),
                          R"({"mode": "ATTRIBUTES", "count": 81, "byteStride": 12})",
                          R"({"componentType": 5126, "type": "VEC3", "count": 81})")
        .meshopt_accessor(packed(bytes), R"({"count": 384, "byteStride": 2, "mode": ")" + index_mode + "\"}",
                          R"({"componentType": 5123, "type": "SCALAR", "count": 384})")
        .set("/meshes/0/primitives/0", R"({"attributes": {"POSITION": 2}, "indices": 3})");
    return asset;
}

/// With `as_shorts`, positions are stored in quarter metres.
std::string draco_bytes(const Terrain& terrain, draco::MeshEncoderMethod method, bool as_shorts) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(128);
    const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3,
                                        as_shorts ? draco::DT_UINT16 : draco::DT_FLOAT32);
    for (std::uint32_t face = 0; face < 128; ++face) {
        std::array<const void*, 3> corners{};
        std::array<std::array<std::uint16_t, 3>, 3> shorts{};
        for (std::size_t i = 0; i < 3; ++i) {
            const float* const at = terrain.corner(std::size_t{3} * face + i);
            for (std::size_t axis = 0; axis < 3; ++axis)
                shorts[i][axis] = static_cast<std::uint16_t>(at[axis] * 4);
            corners[i] = as_shorts ? static_cast<const void*>(shorts[i].data()) : at;
        }
        builder.SetAttributeValuesForFace(id, draco::FaceIndex(face), corners[0], corners[1], corners[2]);
    }
    const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
    mesh->attribute(id)->set_unique_id(7);
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    if (!as_shorts) encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    draco::EncoderBuffer buffer;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &buffer).ok());
    return {buffer.data(), buffer.size()};
}

GltfBuilder draco_asset(const std::string& bytes) {
    GltfBuilder asset;
    asset.view(bytes)
        .set("/accessors", R"([{"componentType": 5126, "type": "VEC3", "count": 81},
                               {"componentType": 5123, "type": "SCALAR", "count": 384}])")
        .set("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression",
             R"({"bufferView": 2, "attributes": {"POSITION": 7}})");
    return asset;
}

TEST_F(CompressedGltf, MeshoptIsLosslessInBothIndexModes) {
    const Terrain terrain;
    for (const char* mode : {"TRIANGLES", "INDICES"})
        terrain.expect_matches(triangles_of("a.glb", meshopt_asset(terrain, mode).glb()), 0);
}

TEST_F(CompressedGltf, MeshoptFiltersAreUndone) {
    const std::array<float, 3> move{10.5F, -2.25F, 300};
    const std::array<float, 4> quarter_turn{0, 0.70710678F, 0, 0.70710678F};
    std::array<std::uint32_t, 3> filtered_move{};
    std::array<std::int16_t, 4> filtered_turn{};
    meshopt_encodeFilterExp(filtered_move.data(), 1, 12, 20, move.data());
    meshopt_encodeFilterQuat(filtered_turn.data(), 1, 8, 16, quarter_turn.data());
    GltfBuilder asset;
    asset
        .meshopt_accessor(meshopt_vertices(filtered_move.data(), 1, 12),
                          R"({"mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 1, "byteStride": 12})",
                          R"({"componentType": 5126, "type": "VEC3", "count": 1})")
        .meshopt_accessor(meshopt_vertices(filtered_turn.data(), 1, 8),
                          R"({"mode": "ATTRIBUTES", "filter": "QUATERNION", "count": 1, "byteStride": 8})",
                          R"({"componentType": 5122, "normalized": true, "type": "VEC4", "count": 1})")
        .set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes",
             R"({"TRANSLATION": 2, "ROTATION": 3})");
    expect_near(triangles_of("a.glb", asset.glb()).vertices[2], {10.5, -2.25, 297}, 1e-3);
}

TEST_F(CompressedGltf, ImpossibleMeshoptSettingsAreRefused) {
    const auto expect_refused_with = [&](const std::string& view, const std::string& key, const char* value,
                                         std::string_view phrase) {
        GltfBuilder asset = meshopt_asset(Terrain(), "TRIANGLES");
        asset.set("/bufferViews/" + view + "/extensions/EXT_meshopt_compression/" + key, value);
        expect_refused("a.glb", asset.glb(), {"bufferViews[" + view + "]", phrase});
    };
    expect_refused_with("2", "byteStride", "0", "cannot have mode");
    expect_refused_with("2", "byteStride", "260", "cannot have mode");
    expect_refused_with("2", "count", "300000000", "cannot hold");
    expect_refused_with("2", "filter", R"("QUATERNION")", "items of 12 bytes");
    expect_refused_with("2", "byteLength", "50", "damaged");
    expect_refused_with("3", "count", "385", "cannot have mode");
    expect_refused_with("3", "byteStride", "8", "cannot have mode");
}

TEST_F(CompressedGltf, DracoIsDecodedByBothMethods) {
    const Terrain terrain;
    for (const auto method : {draco::MESH_EDGEBREAKER_ENCODING, draco::MESH_SEQUENTIAL_ENCODING})
        terrain.expect_matches(triangles_of("a.glb", draco_asset(draco_bytes(terrain, method, false)).glb()),
                               1e-3);
}

TEST_F(CompressedGltf, DracoIntegersAreNormalisedByTheirAccessor) {
    const Terrain terrain;
    GltfBuilder asset = draco_asset(draco_bytes(terrain, draco::MESH_EDGEBREAKER_ENCODING, true));
    asset.set("/accessors/0/componentType", "5123").set("/accessors/0/normalized", "true");
    options.scale = 65535.0 / 4;
    terrain.expect_matches(triangles_of("a.glb", asset.glb()), 1e-9);
}

TEST_F(CompressedGltf, DamagedDracoIsRefused) {
    const std::string whole = draco_bytes(Terrain(), draco::MESH_EDGEBREAKER_ENCODING, false);
    for (std::size_t size = 0; size < whole.size(); ++size)
        expect_refused("a.glb", draco_asset(whole.substr(0, size)).glb(),
                       {"KHR_draco_mesh_compression is damaged"});
    GltfBuilder asset = draco_asset(whole);
    asset.set("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/attributes/POSITION", "0");
    expect_refused("a.glb", asset.glb(), {"POSITION names no attribute"});
}

}  // namespace
}  // namespace wend::testing
