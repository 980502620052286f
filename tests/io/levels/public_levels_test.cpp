// Real exports, against the figures that were published with them.
#include <wend/bake/bake.hpp>
#include <wend/mesh/mesh_query.hpp>

#include "bake/survey/survey.hpp"
#include "base/access.hpp"
#include "io/level_files.hpp"
#include "support/public_data.hpp"

namespace wend::testing {
namespace {

struct Level {
    const char* file;
    std::size_t triangles;
    Vec3 extent;  ///< To the nearest unit.
};

constexpr auto levels = std::to_array<Level>({
    {"nav_test.obj", 1612, {91, 22, 77}},
    {"dungeon.obj", 10133, {74, 40, 99}},
    {"undulating.obj", 5202, {99, 11, 99}},
    {"dutility.obj", 8115, {432, 127, 992}},
    {"trespass.obj", 22921, {2048, 2048, 2048}},
    {"proto-level.glb", 26773, {192, 9, 97}},
    {"tower-big.glb", 12826, {6, 16, 6}},
    {"town_model.gltf", 30477, {2048, 22, 2048}},
    {"zdm2.glb", 58772, {77, 36, 60}},
});

TEST(PublicLevels, HaveTheirStatedTrianglesAndExtents) {
    SKIP_WITHOUT_PUBLIC_DATA();
    for (const Level& level : levels) {
        SCOPED_TRACE(level.file);
        const Result<Ground> ground = io::load_ground(public_data() / "levels" / level.file);
        ASSERT_TRUE(ground.ok()) << ground.error().message();
        EXPECT_EQ(ground->triangle_count(), level.triangles);
        expect_near(ground->bounds().max - ground->bounds().min, level.extent, 0.5);
    }
}

TEST(PublicLevels, TheMeshoptTowerFillsTheBoundsInItsAccessors) {
    SKIP_WITHOUT_PUBLIC_DATA();
    const auto file = public_data() / "levels/tower-small.glb";
    EXPECT_EQ(io::load_ground(file).value().triangle_count(), 3093U);
    const Ground level = io::load_ground(file, {.exclude = {"navmesh"}}).value();
    EXPECT_EQ(level.triangle_count(), 3093U - 711 / 3);
    const double unit = 3.3676342 / 32767;
    expect_near(level.bounds().max - level.bounds().min, Vec3{2 * 14593, 2 * 32767, 2 * 14593} * unit, 1e-5);
}

struct Recipe {
    const char* file;
    double scale = 1;
    const char* exclude = nullptr;
};

std::ostream& operator<<(std::ostream& out, const Recipe& recipe) { return out << recipe.file; }

using PublicLevel = ::testing::TestWithParam<Recipe>;

/// Whether the mesh has a floor at the middle of the triangle.
bool covers(const MeshQuery& query, const Triangle& triangle) {
    const Vec3 middle = (triangle[0] + triangle[1] + triangle[2]) * (1.0 / 3);
    return query.height_at(middle, {.reach = {.vertical = 0.3}}).ok();
}

TEST_P(PublicLevel, BakesIntoAMeshThatLiesOnItsFloors) {
    SKIP_WITHOUT_PUBLIC_DATA();
    const auto file = public_data() / "levels" / GetParam().file;
    io::GroundOptions options{.scale = GetParam().scale};
    if (GetParam().exclude != nullptr) options.exclude = {GetParam().exclude};
    const Result<NavMesh> mesh = bake(io::load_ground(file, options).value());
    ASSERT_TRUE(mesh.ok()) << mesh.error().message();

    const MeshQuery query(*mesh);
    double floors = 0;
    double covered = 0;
    for (const Triangle& triangle : corners_of(io::detail::read_triangles(file, options).value())) {
        const double area = std::max(upward_area(triangle), 0.0);
        floors += area;
        covered += covers(query, triangle) ? area : 0;
    }
    EXPECT_GT(covered, 0.4 * floors);  // The rest is steep, cramped or beside a wall.
    EXPECT_LT(mesh->walkable_area(), floors);
}

TEST_P(PublicLevel, IsToldFromItsCopyOnItsSide) {
    SKIP_WITHOUT_PUBLIC_DATA();
    io::GroundOptions options{.scale = GetParam().scale};
    if (GetParam().exclude != nullptr) options.exclude = {GetParam().exclude};
    const TriangleSoup soup =
        io::detail::read_triangles(public_data() / "levels" / GetParam().file, options).value();
    constexpr Transform to_z_up{{{{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}}}};
    for (const bool on_side : {false, true}) {
        Ground ground;
        ground
            .add_triangles({.positions = std::span<const Vec3>(soup.vertices),
                            .indices = std::span<const std::uint32_t>(soup.indices),
                            .transform = on_side ? to_z_up : Transform{}})
            .value();
        const auto parts = detail::parts_of(detail::Access::data(ground));
        EXPECT_EQ(detail::lies_on_its_side(parts, false, std::pmr::get_default_resource()), on_side);
        EXPECT_FALSE(detail::other_unit(parts, on_side));
    }
}

INSTANTIATE_TEST_SUITE_P(Every, PublicLevel,
                         ::testing::Values(Recipe{"nav_test.obj"}, Recipe{"dungeon.obj"},
                                           Recipe{"undulating.obj"}, Recipe{"dutility.obj", 0.05},
                                           Recipe{"trespass.obj", 0.05}, Recipe{"proto-level.glb"},
                                           Recipe{"tower-big.glb", 3, "navmesh"},
                                           Recipe{"tower-small.glb", 3, "navmesh"}, Recipe{"town_model.gltf"},
                                           Recipe{"zdm2.glb"}));

TEST(PublicHeightmaps, HaveTheirStatedSizesAndHeights) {
    SKIP_WITHOUT_PUBLIC_DATA();
    const Ground pyrenees = io::load_ground(public_data() / "heightmaps/N42E001.hgt").value();
    EXPECT_EQ(pyrenees.triangle_count(), 2U * 1200 * 1200);
    EXPECT_EQ(pyrenees.bounds().min.y, 349);
    EXPECT_EQ(pyrenees.bounds().max.y, 3100);
    const Ground alps = io::load_ground(public_data() / "heightmaps/alps-montblanc.png").value();
    EXPECT_EQ(alps.bounds().max, (Vec3{646, 65535, 646}));
}

}  // namespace
}  // namespace wend::testing
