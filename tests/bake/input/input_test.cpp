#include "bake/baked_links.hpp"

namespace wend::testing {
namespace {

/// What a bake has to say, whether or not it succeeds.
std::string complaints(const scenes::Level& level, const Transform& transform,
                       const MeshSettings& settings = {}) {
    Triangles triangles = level.triangles();
    triangles.transform = transform;
    Ground ground;
    ground.add_triangles(triangles).value();
    Warnings warnings;
    const Result<NavMesh> mesh = bake(ground, settings, {.observer = &warnings, .max_cells = 50'000'000});
    return mesh ? warnings.all : std::string(mesh.error().message());
}

bool mentions(const std::string& text, std::string_view words) {
    return text.find(words) != std::string::npos;
}

TEST(Settings, HaveThePresetsCellsAndAWholeDefaultTile) {
    EXPECT_EQ(resolve({.walker = Walker::person()}).value().cell, 0.25);
    EXPECT_EQ(resolve({.walker = Walker::large_creature()}).value().cell, 0.25);
    EXPECT_EQ(resolve({.walker = Walker::small_creature()}).value().cell, 0.075);
    EXPECT_TRUE(resolve({.cell = 0.3}).ok());
}

TEST(Settings, AreRefusedByName) {
    const auto refused = [](const MeshSettings& settings, std::string_view words) {
        return refused_with(NavMesh::create(settings), ErrorCode::bad_argument, words);
    };
    EXPECT_TRUE(refused({.cell = 0.3, .tile_size = 64},
                        "213.3333 cells of 0.3 m; seams join only on whole cells (try 63.9 or 64.2)"));
    EXPECT_TRUE(refused({.tile_size = 1024}, "tile size 1024"));
    EXPECT_TRUE(refused({.tile_size = NAN}, "tile size NaN"));
    EXPECT_TRUE(refused({.cell = -1}, "cell -1"));
    EXPECT_TRUE(refused({.walker = {.radius = NAN}}, "radius NaN"));
    EXPECT_TRUE(refused({.walker = {.climb = 2}}, "climb 2 m must be less than the height"));
    EXPECT_TRUE(refused({.walker = {.slope = 90}}, "slope 90"));
}

TEST(Triangles, ComeAsEnginesHoldThem) {
    // Centimetres, z up, mirrored in x, with texture coordinates between the positions.
    const std::vector<float> vertices{0, 0,    200,  9,   9, 1000, 0, 200,  9,
                                      9, 1000, 1000, 200, 9, 9,    0, 1000, 200};
    const std::vector<std::uint16_t> indices{0, 1, 2, 0, 2, 3};
    const Transform mirror{{{{-1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}};
    Ground ground;
    ground
        .add_triangles({.positions = vertices,
                        .stride = 5,
                        .indices = indices,
                        .area = 6,
                        .transform = mirror.then(Transform::z_up()).then(Transform::scaling(0.01))})
        .value();
    const NavMesh mesh = baked(ground);
    EXPECT_EQ(MeshQuery(mesh).height_at({-5, 0, -5}).value(), 2);
    EXPECT_NEAR(mesh.walkable_area(6), 9.3 * 9.3, 1.5);
}

TEST(Triangles, ThatAreBadAreNamedAndChangeNothing) {
    Ground ground = meadow().ground();
    const auto before = baked(ground).save().value();
    const auto add = [&](float x, std::vector<std::uint32_t> indices, int area = 1) {
        const std::vector<float> positions{0, 1, 0, 0, 1, 9, x, 1, 0};
        return ground.add_triangles({.positions = positions, .indices = indices, .area = area});
    };
    EXPECT_TRUE(refused_with(add(NAN, {0, 1, 2}), ErrorCode::bad_data, "vertex 2 is at (NaN, 1, 0)"));
    EXPECT_TRUE(refused_with(add(1e29F, {0, 1, 2}), ErrorCode::bad_data, "stray vertex"));
    EXPECT_TRUE(refused_with(add(9, {0, 1, 3}), ErrorCode::bad_data, "triangle 0 has index 3"));
    EXPECT_TRUE(refused_with(add(9, {0, 1}), ErrorCode::bad_data, "three a triangle"));
    EXPECT_TRUE(refused_with(add(9, {0, 1, 2}, 63), ErrorCode::bad_argument, "area 63"));
    EXPECT_TRUE(add(0, {0, 1, 2, 1, 1, 1}).ok()) << "zero area";
    EXPECT_EQ(baked(ground).save().value(), before);
}

TEST(Volumes, ThatAreBadAreNamed) {
    Ground ground;
    const std::array<VecXZ, 4> dart{{{0, 0}, {4, 0}, {1, 1}, {0, 4}}};
    EXPECT_TRUE(refused_with(ground.add_footprint({.points = dart}), ErrorCode::bad_data, "not convex"));
    EXPECT_TRUE(refused_with(ground.add_footprint({.points = std::span(dart).first(2)}),
                             ErrorCode::bad_argument, "2 points"));
    EXPECT_TRUE(
        refused_with(ground.add_footprint({.points = dart, .y_min = 1}), ErrorCode::bad_argument, "y_min"));
    EXPECT_TRUE(refused_with(ground.add_cylinder({.radius = -1, .height = 1}), ErrorCode::bad_argument,
                             "radius (-1)"));
}

TEST(Heightmaps, BakeLikeTheirTrianglesWithHolesAtVoids) {
    std::vector<float> heights(std::size_t{21} * 11);
    for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = 0.5F * static_cast<float>(i % 21);
    heights[5 * 21 + 10] = NAN;
    std::vector<std::uint8_t> areas(200, 1);
    areas[0] = 8;
    Ground ground;
    ground
        .add_heightmap({.heights = heights,
                        .columns = 21,
                        .rows = 11,
                        .spacing = {2, 3},
                        .origin = {-10, 100, 5},
                        .areas = areas})
        .value();
    const NavMesh mesh = baked(ground);
    const MeshQuery query(mesh);
    EXPECT_NEAR(query.height_at({20, 108, 10}).value(), 107.5, 0.02);
    EXPECT_EQ(query.area_at({-9, 100, 6}).value(), 8);
    EXPECT_FALSE(query.height_at({11.9, 105, 22.9}).ok());
    EXPECT_NEAR(mesh.walkable_area(), 39.3 * 29.3 - 4.7 * 6.7, 6);
    EXPECT_TRUE(refused_with(ground.add_heightmap({.heights = heights, .columns = 20, .rows = 11}),
                             ErrorCode::bad_argument, "20 by 11"));
}

TEST(Heightmaps, OfMountainsStayWholeAtCellsFarLargerThanTheClimb) {
    scenes::Level level;
    level.add_terrain({{0, 0}, {3000, 3000}, 30, [](double x, double z) {
                           return 90 * maths::sin(x / 210) * maths::cos(z / 170) +
                                  5 * maths::sin(x / 25 + z / 40);
                       }});
    for (const double cell : {2.0, 10.0, 45.0}) {
        const NavMesh mesh = baked(level.ground(), {.cell = cell});
        EXPECT_EQ(mesh.island_count(), 1U) << cell;
        EXPECT_GT(mesh.walkable_area(), 0.96 * 9e6) << cell;
    }
}

TEST(Mistakes, AreNamedWithTheirLikelyCause) {
    const scenes::Level level = clutter(1, 10);
    const Transform to_z_up{{{{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}}}};
    scenes::Level upside_down;
    upside_down.add_quad({0, 0, 0}, {9, 0, 0}, {9, 0, 9}, {0, 0, 9});
    scenes::Level rooms;
    rooms.add_floor({0, 0}, {8, 5}, 0);
    rooms.add_box({4, 0, 0}, {4.2, 3, 4});
    scenes::Level sea;
    sea.add_floor({0, 0}, {9, 9}, 0, 0);
    EXPECT_EQ(complaints(level, {}), "");
    EXPECT_PRED2(mentions, complaints(rooms, Transform::scaling(100)), "centimetres");
    EXPECT_PRED2(mentions, complaints(level, Transform::scaling(1e5)), "centimetres");
    EXPECT_EQ(complaints(meadow(), Transform::scaling(30)), "");
    EXPECT_PRED2(mentions, complaints(level, Transform::scaling(0.01)), "too small");
    EXPECT_PRED2(mentions, complaints(level, to_z_up), "z-up");
    EXPECT_PRED2(mentions, complaints(meadow(), to_z_up), "z-up");
    EXPECT_PRED2(mentions, complaints(upside_down, {}), "wound clockwise");
    EXPECT_PRED2(mentions, complaints(sea, {}), "area 0");
    EXPECT_PRED2(mentions, complaints(sea, Transform::scaling(0)), "zero area");
    EXPECT_PRED2(mentions, complaints({}, {}), "no triangles");
    EXPECT_PRED2(mentions, complaints(level, {}, {.cell = 0.5}), "a cell of 0.4 m would open");
}

TEST(Mistakes, LikeAHeightmapAtTheWrongSpacingAreWarnedOf) {
    std::vector<float> heights(10000);
    for (std::size_t i = 0; i < heights.size(); ++i)
        heights[i] = i % 100 < 4 ? 0 : 5 * static_cast<float>(i % 100);
    Ground ground;
    ground.add_heightmap({.heights = heights, .columns = 100, .rows = 100}).value();
    Warnings warnings;
    ASSERT_TRUE(bake(ground, {}, {.observer = &warnings}).ok());
    EXPECT_PRED2(mentions, warnings.all, "check its spacing");
}

TEST(Mistakes, LikeAStrayVertexCostOnlyTheTilesThatItCrosses) {
    scenes::Level level = meadow();
    level.add_triangle({0, 5, 0}, {20000, 5, 20000}, {0.1, 5, 0});
    EXPECT_TRUE(connects(baked(level.ground()), {1, 0, 30}, {39, 0, 1}));
}

TEST(Soup, OfAnyTrianglesGivesASoundMesh) {
    for (std::uint64_t seed = 1; seed <= 150; ++seed) {
        Random random(seed);
        scenes::Level level;
        level.add_floor({0, 0}, {12, 12}, 0);
        const double size = random.between(0.3, 5);
        for (int i = 0; i < 80; ++i) {
            const auto coordinate = [&](double low, double high) {
                return seed % 3 == 0 ? std::round(random.between(low, high) * 4) / 4
                                     : random.between(low, high);
            };
            const Vec3 centre{coordinate(0, 12), coordinate(0, seed % 2 == 0 ? 0.4 : 6), coordinate(0, 12)};
            const auto corner = [&] {
                return centre +
                       Vec3{coordinate(-size, size), coordinate(-size, size) / 4, coordinate(-size, size)};
            };
            const std::array<Vec3, 3> corners{corner(), corner(), corner()};
            level.add_triangle(corners[0], corners[1], corners[2], static_cast<int>(random.below(5)));
        }
        const Walker walker{
            .radius = std::array{0.0, 0.05, 0.35}[random.below(3)], .height = 0.7, .climb = 0.4, .slope = 60};
        const Result<NavMesh> mesh =
            bake(level.ground(), {.walker = walker, .cell = 0.25, .tile_size = 5, .min_island = 0},
                 {.threads = 1});
        ASSERT_TRUE(mesh.ok()) << seed << ": " << mesh.error().message();
        const Result<NavMesh> loaded = NavMesh::load(mesh->save().value());
        ASSERT_TRUE(loaded.ok()) << seed << ": " << loaded.error().message();
    }
}

}  // namespace
}  // namespace wend::testing
