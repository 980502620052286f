// Exported meshes, read back with tinyobjloader and TinyGLTF.
#include <fmt/core.h>
#include <tiny_gltf.h>
#include <tiny_obj_loader.h>

#include <wend/io.hpp>

#include <algorithm>
#include <cstring>
#include <set>
#include <sstream>

#include "cli/workspace.hpp"

namespace wend::testing {
namespace {

struct Face {
    std::array<Vec3, 3> corners;
    std::string material;
};

struct Loaded {
    std::vector<Vec3> vertices;
    std::vector<Face> faces;
};

/// The library's positions are floats, so they are read again as doubles.
std::vector<Vec3> obj_vertices(const std::string& text) {
    std::vector<Vec3> vertices;
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        if (Vec3 at; word == "v" && words >> at.x >> at.y >> at.z) vertices.push_back(at);
    }
    return vertices;
}

Loaded load_obj(const std::filesystem::path& file) {
    tinyobj::ObjReader reader;
    EXPECT_TRUE(reader.ParseFromFile(file.string())) << reader.Error();
    EXPECT_EQ(reader.Warning(), "");
    Loaded loaded{obj_vertices(io::read_file(file).value()), {}};
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        for (std::size_t i = 0; i < shape.mesh.material_ids.size(); ++i) {
            const auto corner = [&](int k) {
                return loaded.vertices.at(shape.mesh.indices[3 * i + k].vertex_index);
            };
            loaded.faces.push_back({{corner(0), corner(1), corner(2)},
                                    reader.GetMaterials().at(shape.mesh.material_ids[i]).name});
            EXPECT_EQ(shape.name, loaded.faces.back().material);
        }
    }
    return loaded;
}

template <class Item>
std::vector<Item> items(const tinygltf::Model& model, int accessor) {
    const tinygltf::BufferView& view = model.bufferViews.at(model.accessors.at(accessor).bufferView);
    std::vector<Item> found(model.accessors[accessor].count);
    EXPECT_EQ(view.byteLength, found.size() * sizeof(Item));
    std::memcpy(found.data(), &model.buffers.at(0).data.at(view.byteOffset), found.size() * sizeof(Item));
    return found;
}

void add_node(const tinygltf::Model& model, const tinygltf::Node& node, Loaded& loaded) {
    const std::vector<tinygltf::Primitive>& primitives = model.meshes.at(node.mesh).primitives;
    const int positions = primitives.at(0).attributes.at("POSITION");
    const std::size_t first = loaded.vertices.size();
    Box box;
    for (const auto [x, y, z] : items<std::array<float, 3>>(model, positions)) {
        box.include({x, y, z});
        loaded.vertices.push_back(Vec3{x, y, z} +
                                  Vec3{node.translation[0], node.translation[1], node.translation[2]});
    }
    EXPECT_EQ(model.accessors[positions].minValues, (std::vector{box.min.x, box.min.y, box.min.z}));
    EXPECT_EQ(model.accessors[positions].maxValues, (std::vector{box.max.x, box.max.y, box.max.z}));
    for (const tinygltf::Primitive& primitive : primitives) {
        const auto indices = items<std::uint32_t>(model, primitive.indices);
        const auto corner = [&](std::size_t i) { return loaded.vertices.at(first + indices.at(i)); };
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            loaded.faces.push_back(
                {{corner(i), corner(i + 1), corner(i + 2)}, model.materials.at(primitive.material).name});
        }
    }
}

Loaded load_glb(const std::filesystem::path& file) {
    tinygltf::Model model;
    std::string errors;
    std::string warnings;
    EXPECT_TRUE(tinygltf::TinyGLTF().LoadBinaryFromFile(&model, &errors, &warnings, file.string()));
    EXPECT_EQ(errors + warnings, "");
    Loaded loaded;
    for (const int node : model.scenes.at(0).nodes) add_node(model, model.nodes.at(node), loaded);
    return loaded;
}

/// Positive when it faces up.
double plan_area(const Face& face) {
    const Vec3 u = face.corners[1] - face.corners[0];
    const Vec3 v = face.corners[2] - face.corners[0];
    return (u.z * v.x - u.x * v.z) / 2;
}

/// A floor of area 1 with a post on it, and a ramp of area 5 beyond x 20.
scenes::Level yard() {
    scenes::Level level;
    level.add_floor({0, 0}, {20, 20}, 0);
    level.add_ramp({20, 0}, {40, 20}, 0, 5, 5);
    level.add_trunk({10, 0, 10}, 0.5, 3);
    return level;
}

NavMesh bake_yards(std::initializer_list<Vec3> places) {
    const scenes::Level level = yard();
    Ground ground;
    for (const Vec3 place : places) {
        Triangles triangles = level.triangles();
        triangles.transform = Transform::translation(place);
        ground.add_triangles(triangles).value();
    }
    return bake(ground).value();
}

class Export : public Workspace, public ::testing::WithParamInterface<const char*> {
protected:
    [[nodiscard]] Loaded exported(const NavMesh& mesh) const {
        const std::filesystem::path name = file(fmt::format("out.{}", GetParam()));
        io::export_mesh(mesh, name).value();
        return name.extension() == ".obj" ? load_obj(name) : load_glb(name);
    }
};

TEST_P(Export, IsWeldedFacesUpAndCoversEachArea) {
    const NavMesh mesh = bake_yards({{}});
    const Loaded loaded = exported(mesh);
    std::map<std::string, double> areas;
    for (const Face& face : loaded.faces) {
        EXPECT_GT(plan_area(face), 0);
        areas[face.material] += plan_area(face);
    }
    EXPECT_EQ(areas.size(), 2U);
    EXPECT_NEAR(areas["area_1"], mesh.walkable_area(1), 0.01);
    EXPECT_NEAR(areas["area_5"], mesh.walkable_area(5), 0.01);
    std::set<std::array<double, 3>> distinct;
    for (const Vec3 at : loaded.vertices) {
        distinct.insert({at.x, at.y, at.z});
        EXPECT_NEAR(at.y, std::max(0.0, (at.x - 20) / 4), 0.15);
    }
    EXPECT_EQ(distinct.size(), loaded.vertices.size());
}

TEST_P(Export, KeepsItsPrecisionFarFromTheOrigin) {
    const NavMesh mesh = bake_yards({{1e6, 0, -1e6}, {1e6 + 20'000, 0, -1e6}});
    const Loaded loaded = exported(mesh);
    std::pmr::vector<PolygonRef> polygons;
    std::pmr::vector<PolygonSide> sides;
    mesh.polygons(polygons);
    ASSERT_GT(polygons.size(), 8U);
    for (const PolygonRef polygon : polygons) {
        mesh.polygon_sides(polygon, sides).value();
        const auto matches = [&](Vec3 at) { return distance(at, sides[0].from) < 1e-4; };
        EXPECT_TRUE(std::ranges::any_of(loaded.vertices, matches));
    }
}

TEST_P(Export, BakesAgain) {
    io::save_mesh(bake_yards({{1e6, 0, 0}}), file("yard.wend")).value();
    succeed(fmt::format("export yard.wend -o out.{}", GetParam()));
    succeed(fmt::format("bake out.{} -o again.wend --radius 0 --label area_5=5", GetParam()));
    const NavMesh before = io::load_mesh(file("yard.wend")).value();
    const NavMesh after = io::load_mesh(file("again.wend")).value();
    EXPECT_EQ(after.island_count(), 1U);
    for (const int area : {1, 5}) {
        EXPECT_NEAR(after.walkable_area(area) / before.walkable_area(area), 1, 0.04);
    }
}

TEST_P(Export, RefusesAnEmptyMesh) {
    const std::filesystem::path name = file(fmt::format("out.{}", GetParam()));
    const Result<> written = io::export_mesh(NavMesh::create({}).value(), name);
    ASSERT_FALSE(written.ok());
    EXPECT_TRUE(contains(written.error().message(), "no polygons"));
    EXPECT_FALSE(exists(name));
}

INSTANTIATE_TEST_SUITE_P(Formats, Export, ::testing::Values("obj", "glb"),
                         [](const auto& format) { return std::string(format.param); });

}  // namespace
}  // namespace wend::testing
