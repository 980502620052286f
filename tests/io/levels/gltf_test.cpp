#include <wend/bake.hpp>
#include <wend/base/random.hpp>

#include <cmath>

#include "io/levels/gltf_builder.hpp"

namespace wend::testing {
namespace {

class Gltf : public LevelFiles {
public:
    TriangleSoup read() { return triangles_of("a.glb", asset.glb()); }
    /// Changes one value of the plain asset.
    void expect_refused_with(const std::string& pointer, const std::string& value,
                             std::initializer_list<std::string_view> phrases) {
        expect_refused("a.glb", GltfBuilder().set(pointer, value).glb(), phrases);
    }

    GltfBuilder asset;
    const std::vector<Triangle> plain{{{{0, 0, 0}, {0, 0, 2}, {3, 0, 0}}}};
};

std::string json_text(const std::string& text) { return '"' + text + '"'; }

TEST_F(Gltf, BuffersMayBeAChunkAFileOrBase64) {
    EXPECT_EQ(corners_of(read()), plain);
    put("my data/100%.bin", asset.buffer());
    for (const char* uri : {"my%20data/100%25.bin", "my data/100%.bin", R"(.\\my data\\100%.bin)",
                            "data:application/octet-stream;base64,"
                            "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAABAQAAAAAAAAAAAAAABAAIAAAA="}) {
        asset.set("/buffers/0/uri", json_text(uri));
        EXPECT_EQ(corners_of(triangles_of("a.gltf", "\xEF\xBB\xBF" + asset.gltf())), plain) << uri;
    }
}

TEST_F(Gltf, OnlyRelativePathsAreOpened) {
    const std::string real = put("a.bin", asset.buffer()).string();
    for (const std::string& uri :
         {real, "file://" + real, "/" + real, std::string("https://assets.invalid/a.bin")})
        expect_refused_with("/buffers/0/uri", json_text(uri), {"buffers[0].uri", "relative"});
    expect_refused_with("/buffers/0/uri", R"("gone.bin")", {"buffers[0].uri", "gone.bin", "cannot read"});
    expect_refused_with("/buffers/0/uri", R"("a.bin%00.png")", {"zero byte"});
    expect_refused_with("/buffers/0/uri", R"("data:;base64,AAAA!")", {"buffers[0].uri", "not base64"});
}

TEST_F(Gltf, AppearanceDoesNotMatter) {
    asset.set("/images", R"([{"uri": "gone.png"}])")
        .set("/buffers/1", R"({"uri": "gone.bin", "byteLength": 4})")
        .set("/meshes/0/primitives/0/material", "7")
        .set("/meshes/0/primitives/0/attributes/NORMAL", "99")
        .set("/extensionsRequired", R"(["KHR_texture_basisu", "KHR_materials_unlit"])");
    EXPECT_EQ(corners_of(read()), plain);
    EXPECT_TRUE(warnings.empty());
    asset.set("/extensionsRequired", R"(["ACME_warp"])");
    expect_refused("a.glb", asset.glb(), {"\"ACME_warp\" is not understood"});
    options.lenient = true;
    EXPECT_EQ(corners_of(read()), plain);
    expect_warning("\"ACME_warp\" is not understood");
}

TEST_F(Gltf, ADoubleSidedFloorMayFaceDown) {
    // Half a turn about x, which is no mirror, leaves the triangle looking down.
    asset.set("/nodes/0/scale", "[4, -4, -4]").set("/meshes/0/primitives/0/material", "0");
    asset.set("/materials", R"([{"doubleSided": true}])");
    EXPECT_TRUE(bake(ground_of("a.glb", asset.glb())).ok());
    asset.set("/materials", R"([{"doubleSided": false}])");
    EXPECT_FALSE(bake(ground_of("a.glb", asset.glb())).ok());
}

TEST_F(Gltf, NodesScaleThenRotateThenMoveAndThenFollowTheirParents) {
    // The child turns a quarter about y, taking x to -z and z to x. The parent's matrix takes x to y.
    asset.set("/nodes", R"([{"children": [1], "matrix": [0,1,0,0, -1,0,0,0, 0,0,1,0, 100,200,300,1]},
        {"mesh": 0, "scale": [2, 1, 5], "rotation": [0, 0.70710678, 0, 0.70710678], "translation": [1, 2, 3]}])");
    const Triangle placed = corners_of(read()).at(0);
    expect_near(placed[0], {98, 201, 303});
    expect_near(placed[1], {98, 211, 303});
    expect_near(placed[2], {98, 201, 297});
}

TEST_F(Gltf, RotationsAgreeWithRodrigues) {
    const Vec3 axis{2.0 / 7, 3.0 / 7, 6.0 / 7};
    const double angle = 1.1;
    const Vec3 half = axis * std::sin(angle / 2);
    asset.set("/nodes/0/rotation", "[" + std::to_string(half.x) + "," + std::to_string(half.y) + "," +
                                       std::to_string(half.z) + "," + std::to_string(std::cos(angle / 2)) +
                                       "]");
    asset.accessor(packed<float>({1, 0, 0, 0, 1, 0, 0, 0, 1}), gl_float, "VEC3", 3);
    asset.set("/meshes/0/primitives/0/attributes/POSITION", "2");
    const TriangleSoup soup = read();
    const auto turned = [&](Vec3 v, Vec3 axis_cross_v, double axis_dot_v) {
        return v * std::cos(angle) + axis_cross_v * std::sin(angle) +
               axis * (axis_dot_v * (1 - std::cos(angle)));
    };
    expect_near(soup.vertices[0], turned({1, 0, 0}, {0, axis.z, -axis.y}, axis.x), 1e-5);
    expect_near(soup.vertices[1], turned({0, 1, 0}, {-axis.z, 0, axis.x}, axis.y), 1e-5);
    expect_near(soup.vertices[2], turned({0, 0, 1}, {axis.y, -axis.x, 0}, axis.z), 1e-5);
}

TEST_F(Gltf, MirroredFloorsStillFaceUp) {
    asset.set("/nodes", R"([{"mesh": 0, "scale": [-1, 1, 1], "children": [1, 2]},
                            {"mesh": 0, "scale": [1, 1, -2]}, {"mesh": 0, "scale": [3, 1, 1]}])");
    const std::vector<Triangle> triangles = corners_of(read());
    ASSERT_EQ(triangles.size(), 3U);
    EXPECT_EQ(upward_area(triangles[0]), 3);
    EXPECT_EQ(upward_area(triangles[1]), 6);
    EXPECT_EQ(upward_area(triangles[2]), 9);
}

TEST_F(Gltf, InstancesArePlacedWithinTheirNode) {
    asset.accessor(packed<float>({10, 0, 0, 20, 0, 0}), gl_float, "VEC3", 2)
        .accessor(packed<std::int16_t>({0, 0, 0, 32767, 0, 23170, 0, 23170}), gl_short, "VEC4", 2)
        .accessor(packed<float>({-1, 1, 1, 1, 1, 2}), gl_float, "VEC3", 2)
        .set("/accessors/3/normalized", "true")
        .set("/nodes/0/scale", "[2, 2, 2]")
        .set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes",
             R"({"TRANSLATION": 2, "ROTATION": 3, "SCALE": 4, "_ID": 1})");
    const TriangleSoup soup = read();
    EXPECT_NEAR(upward_area(soup), 12 + 24, 1e-9);
    expect_near(bounds_of(soup).min, {14, 0, -6});
    expect_near(bounds_of(soup).max, {48, 0, 4});
    asset.set("/accessors/4/count", "1");
    expect_refused("a.glb", asset.glb(), {"nodes[0]", "differ in length"});
}

TEST_F(Gltf, QuantisedPositionsFollowTheirTypeAndStride) {
    asset.accessor(packed<std::int8_t>({-128, 0, 0, 99, -127, 0, 127, 99, 64, 0, 0, 99}), gl_byte, "VEC3", 3)
        .set("/bufferViews/2/byteStride", "4")
        .set("/meshes/0/primitives/0/attributes/POSITION", "2");
    EXPECT_EQ(read().vertices, (std::vector<Vec3>{{-128, 0, 0}, {-127, 0, 127}, {64, 0, 0}}));
    asset.set("/accessors/2/normalized", "true");
    EXPECT_EQ(read().vertices, (std::vector<Vec3>{{-1, 0, 0}, {-1, 0, 1}, {64.0 / 127, 0, 0}}));
    asset.set("/accessors/2/componentType", std::to_string(gl_unsigned_byte));
    EXPECT_EQ(read().vertices[1], (Vec3{129.0 / 255, 0, 127.0 / 255}));
}

TEST_F(Gltf, SparseValuesReplaceDenseOnesOrZeros) {
    asset.view(packed<std::uint8_t>({0, 2}))
        .view(packed<float>({1, 1, 1, 7, 8, 9}))
        .set(
            "/accessors/0/sparse",
            R"({"count": 2, "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 3}})");
    EXPECT_EQ(read().vertices, (std::vector<Vec3>{{1, 1, 1}, {0, 0, 2}, {7, 8, 9}}));
    asset.set("/accessors/0/bufferView", "null");
    EXPECT_EQ(read().vertices, (std::vector<Vec3>{{1, 1, 1}, {0, 0, 0}, {7, 8, 9}}));
    asset.set("/accessors/0/count", "2");
    expect_refused("a.glb", asset.glb(), {"accessors[0].sparse.indices", "below 2"});
}

TEST_F(Gltf, StripsAndFansKeepTheirWinding) {
    asset.accessor(packed<float>({0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 2, 0, 0, 2, 0, 1}), gl_float, "VEC3", 6)
        .accessor(packed<std::uint32_t>({2, 0, 1, 3, 5, 4}), gl_unsigned_int, "SCALAR", 6);
    for (const char* primitive : {R"({"mode": 5, "attributes": {"POSITION": 2}})",
                                  R"({"mode": 6, "attributes": {"POSITION": 2}, "indices": 3})"}) {
        asset.set("/meshes/0/primitives/0", primitive);
        const std::vector<Triangle> triangles = corners_of(read());
        ASSERT_EQ(triangles.size(), 4U);
        for (const Triangle& triangle : triangles) EXPECT_EQ(upward_area(triangle), 0.5);
    }
}

TEST_F(Gltf, WarnsOfWhatIsLeftOut) {
    asset.set("/meshes/0/primitives",
              R"([{"attributes": {"POSITION": 0}}, {"mode": 1, "attributes": {"POSITION": 0}}])");
    EXPECT_EQ(corners_of(read()), plain);
    expect_warning("points, lines");
}

TEST_F(Gltf, ANodesMorphWeightsReplaceItsMeshs) {
    asset.set("/meshes/0/primitives/0/targets", R"([{}, {"POSITION": 0}])")
        .set("/meshes/0/weights", "[1, 0.5]");
    EXPECT_EQ(corners_of(read())[0][1], plain[0][1] * 1.5);
    asset.set("/nodes/0/weights", "[0, 2]");
    EXPECT_EQ(corners_of(read())[0][1], plain[0][1] * 3);
    options.undeformed = true;
    EXPECT_EQ(corners_of(read()), plain);
}

TEST_F(Gltf, ReadsTheDefaultSceneOrElseEveryRoot) {
    asset.set("/nodes/1", R"({"mesh": 0, "translation": [0, 5, 0]})").set("/scenes/1", R"({"nodes": [1]})");
    asset.set("/scene", "1");
    EXPECT_EQ(bounds_of(read()).min.y, 5);
    expect_warning("only scene 1");
    asset.set("/scenes", "null").set("/scene", "null");
    EXPECT_EQ(read().areas.size(), 2U);
}

TEST_F(Gltf, NamesLabelAndExcludeWholeBranches) {
    asset
        .set("/nodes", R"([{"name": "town", "mesh": 0, "children": [1, 3]},
        {"name": "inn", "mesh": 0, "children": [2]}, {"name": "bed", "mesh": 0}, {"mesh": 1}])")
        .set("/meshes/1", R"({"name": "pond", "primitives": [{"attributes": {"POSITION": 0}},
                                                            {"attributes": {"POSITION": 0}, "material": 0}]})")
        .set("/materials", R"([{"name": "water"}])");
    options.labels = {{"water", 0}, {"pond", 5}, {"inn", 3}, {"town", 2}};
    EXPECT_EQ(read().areas, (Areas{2, 3, 3, 5, 0}));
    options.exclude = {"inn", "bed", "water"};
    EXPECT_EQ(read().areas, (Areas{2, 5}));
    options.exclude = {"Inn"};
    expect_refused("a.glb", asset.glb(), {"nearest are \"inn\""});
}

TEST_F(Gltf, ABrokenReferenceIsRefusedByPlace) {
    expect_refused_with("/nodes/0/mesh", "1", {"nodes[0].mesh is 1, but there are 1 meshes"});
    expect_refused_with("/nodes/0/mesh", "-1", {"nodes[0].mesh", "whole number"});
    expect_refused_with("/nodes/0/mesh", "null", {"no triangles"});
    expect_refused_with("/nodes/0/scale", "[1, 1]", {"nodes[0].scale", "3 numbers"});
    expect_refused_with("/nodes/0/rotation", "[0, 0, 0, 0]", {"nodes[0].rotation"});
    expect_refused_with("/nodes/0/translation", "[1e29, 0, 0]", {"nodes[0]", "stray vertex"});
    expect_refused_with("/accessors/0/count", "4", {"accessors[0] ends at byte 48", "36"});
    expect_refused_with("/accessors/0/count", "2", {"primitives[0].indices has index 2", "2 vertices"});
    expect_refused_with("/accessors/0/count", "4000000000", {"accessors[0]", "limit"});
    expect_refused_with("/accessors/0/byteOffset", "4294967295", {"accessors[0] ends"});
    expect_refused_with("/accessors/0/type", R"("VEC2")", {"accessors[0].type", "VEC3"});
    expect_refused_with("/accessors/0/bufferView", "null", {"accessors[0] has no data"});
    expect_refused_with("/accessors/1/count", "2", {"three a triangle"});
    expect_refused_with("/accessors/1/componentType", "5122", {"unsigned"});
    expect_refused_with("/bufferViews/0/byteLength", "45", {"bufferViews[0] ends at byte 45"});
    expect_refused_with("/bufferViews/0/byteStride", "4", {"bufferViews[0].byteStride"});
    expect_refused_with("/buffers/0/byteLength", "45", {"buffers[0] is cut short"});
    expect_refused_with("/asset/version", R"("1.0")", {"only version 2"});
    asset.accessor(packed<float>({0, 0, 0, 0, std::nanf(""), 2, 3, 0, 0}), gl_float, "VEC3", 3);
    asset.set("/meshes/0/primitives/0/attributes/POSITION", "2").set("/nodes/0/name", R"("roof")");
    expect_refused("a.glb", asset.glb(), {"nodes[0] \"roof\"", "(0, NaN, 2)"});
}

TEST_F(Gltf, NodesMustFormAShallowTree) {
    expect_refused_with("/nodes/0/children", "[0]", {"nodes[0] is its own ancestor"});
    expect_refused_with("/nodes", R"([{"children": [1, 1]}, {"mesh": 0}])", {"nodes[1]", "two parents"});
    asset.set("/scenes", "null").set("/nodes", R"([{"mesh": 0}, {"children": [2]}, {"children": [1]}])");
    expect_refused("a.glb", asset.glb(), {"nodes[1] is its own ancestor"});
    for (int i = 1; i < 10'000; ++i)
        asset.set("/nodes/" + std::to_string(i), R"({"children": [)" + std::to_string(i - 1) + "]}");
    EXPECT_EQ(corners_of(read()), plain);
    expect_refused("a.glb", asset.set("/nodes/10000", R"({"children": [9999]})").glb(), {"10000 deep"});
    expect_refused("a.gltf", std::string(1'000'000, '['), {"256 deep"});
}

TEST_F(Gltf, ABillionInstancedTrianglesAreRefusedUnlessExcluded) {
    asset.accessor(std::string(std::size_t{60'000} * 12, '\0'), gl_float, "VEC3", 60'000)
        .set("/meshes/1", R"({"primitives": [{"attributes": {"POSITION": 2}}]})")
        .set("/nodes/0/children", "[1]")
        .set("/nodes/1", R"({"name": "grass", "mesh": 1,
                             "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}})");
    expect_refused("a.glb", asset.glb(), {"more than 50000000 triangles"});
    options.exclude = {"grass"};
    EXPECT_EQ(corners_of(read()), plain);
}

TEST_F(Gltf, EveryTruncationIsRefused) {
    const std::string whole = asset.glb();
    for (std::size_t size = 0; size < whole.size(); ++size)
        expect_refused("a.glb", whole.substr(0, size), {});
}

TEST_F(Gltf, DamageGivesAnErrorOrUsableTriangles) {
    Random random(5);
    int refused = 0;
    for (int round = 0; round < 2000; ++round) {
        std::string bytes = asset.glb();
        char& victim = bytes[random.below(static_cast<std::uint32_t>(bytes.size()))];
        victim = static_cast<char>(round % 2 == 0 ? random.below(256) : '0' + random.below(10));
        const auto file = put("a.glb", bytes);
        const Result<TriangleSoup> soup = io::detail::read_triangles(file);
        ASSERT_EQ(io::load_ground(file).ok(), soup.ok());
        refused += soup.ok() ? 0 : 1;
    }
    EXPECT_GT(refused, 1000);
}

}  // namespace
}  // namespace wend::testing
