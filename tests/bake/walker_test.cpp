// The walker's settings mean what they say.
#include "support/worlds.hpp"

namespace wend::testing {
namespace {

Transform anywhere(Random& random, double height = 0) {
    const Vec3 offset{random.between(-4, 4), height, random.between(-4, 4)};
    // Every fourth is square to the cells, where a wall can lie exactly between two.
    if (random.below(4) == 0)
        return Transform::translation(
            {std::round(offset.x * 16) / 16, height, std::round(offset.z * 16) / 16});
    return scenes::turned(random.between(0, tau), offset);
}

bool crosses(const scenes::Level& level, const MeshSettings& settings, double far_y = 0) {
    return connects(baked(level.ground(), settings), level.placement.apply({-3.5, 0, 0.7}),
                    level.placement.apply({3.5, far_y, -0.7}));
}

/// A wall across x = 0 with a gap in it. One with no thickness is a single face.
bool door_is_open(const Transform& placement, double width, double thickness, double height,
                  const MeshSettings& settings) {
    scenes::Level level{.placement = placement};
    level.add_floor({-5, -3}, {5, 3}, 0);
    for (const auto& [from, to] : {std::pair{-4.0, -width / 2}, std::pair{width / 2, 4.0}}) {
        if (thickness == 0) level.add_quad({0, 0, from}, {0, height, from}, {0, height, to}, {0, 0, to});
        if (thickness > 0) level.add_box({-thickness / 2, 0, from}, {thickness / 2, height, to});
    }
    return crosses(level, settings);
}

void expect_doors(const MeshSettings& settings, int rounds) {
    const double narrowest = narrowest_door(NavMesh::create(settings).value());
    EXPECT_LT(narrowest, 2 * settings.walker.radius + 4 * resolve(settings).value().cell);
    Random random(11);
    for (int i = 0; i < rounds; ++i) {
        const Transform placement = anywhere(random);
        const double thickness = std::array{0.0, 0.1, 0.3, 3.0}[i % 4];
        const double height = i % 3 == 0 ? 1 : 3;
        ASSERT_TRUE(door_is_open(placement, narrowest, thickness, height, settings)) << i;
        ASSERT_FALSE(door_is_open(placement, 2 * settings.walker.radius - 0.002, thickness, height, settings))
            << i;
    }
}

TEST(Doors, AreOpenAtTheStatedWidthAndShutUnderTwoRadiiAtEveryOffsetAndAngle) {
    expect_doors({.tile_size = 8}, 600);
    expect_doors({.walker = Walker::large_creature(), .tile_size = 8}, 150);
    expect_doors({.walker = Walker::small_creature()}, 60);
    expect_doors({.cell = 0.5, .tile_size = 8}, 150);
}

TEST(Doors, OfNinetyCentimetresAdmitTheDefaultPerson) {
    EXPECT_LT(narrowest_door(NavMesh::create({}).value()), 0.81);
}

TEST(Doors, OfSixtyCentimetresAdmitOnlyTheSmallWalker) {
    EXPECT_TRUE(door_is_open({}, 0.6, 0.2, 3, {.walker = Walker::small_creature()}));
    EXPECT_FALSE(door_is_open({}, 0.6, 0.2, 3, {.walker = Walker::person()}));
    EXPECT_FALSE(door_is_open({}, 0.6, 0.2, 3, {.walker = Walker::large_creature()}));
}

TEST(Doors, BetweenSolidCylindersFollowTheSameRule) {
    Random random(12);
    for (int i = 0; i < 200; ++i) {
        const double width = i % 2 == 0 ? 0.81 : 0.698;
        scenes::Level level{.placement = anywhere(random)};
        level.add_floor({-5, -2}, {5, 2}, 0);
        Ground ground = level.ground();
        for (const double side : {-1, 1})
            ground.add_cylinder({level.placement.apply({0, 0, side * (1.5 + width / 2)}), 1.5, 2}).value();
        ASSERT_EQ(connects(baked(ground, {.tile_size = 8}), level.placement.apply({-4, 0, 0}),
                           level.placement.apply({4, 0, 0})),
                  i % 2 == 0)
            << i;
    }
}

TEST(Steps, ConnectAtHalfAMetreButNotAtSixTenthsAtAnyBaseHeight) {
    Random random(13);
    for (int i = 0; i < 400; ++i) {
        const double step = std::array{0.5, 0.6, 0.55, 0.56}[i % 4];
        scenes::Level level{
            .placement = anywhere(random, random.between(-1, 1) * std::array{1.0, 100.0, 4000.0}[i % 3])};
        level.add_floor({-5, -3}, {i % 5 == 0 ? 0.0 : 5.0, 3}, 0);
        if (i % 5 == 0) level.add_floor({0, -3}, {5, 3}, step);
        if (i % 5 != 0) level.add_box({0, 0, -3}, {5, step, 3});
        ASSERT_EQ(crosses(level, {.cell_height = i % 7 == 0 ? 0.2 : 0.01, .tile_size = 8}, step),
                  step <= 0.55)
            << i;
    }
}

TEST(Steps, AreMeasuredTheSameOnASlope) {
    Random random(14);
    for (int i = 0; i < 200; ++i) {
        const double grade = random.between(-0.9, 0.9);
        // Ground that falls towards a step may be stepped from as much as a cell before it.
        const double step = i % 2 == 0 ? 0.5 : 0.6 + std::max(-grade, 0.0) * 0.36;
        scenes::Level level{.placement = anywhere(random)};
        level.add_ramp({-5, -3}, {0, 3}, -1.5 * grade, 3.5 * grade);
        level.add_ramp({0, -3}, {5, 3}, 3.5 * grade + step, 8.5 * grade + step);
        ASSERT_EQ(crosses(level, {.tile_size = 8}, 7 * grade + step), i % 2 == 0)
            << i << " at grade " << grade;
    }
}

TEST(Slopes, AreWalkableUpToTheLimitWhateverTheClimbCellOrLabel) {
    Random random(15);
    for (int i = 0; i < 120; ++i) {
        const double degrees = std::array{44.0, 46.0, 45.0}[i % 3];
        const double rise = 4 * std::tan(radians(degrees));
        scenes::Level level{.placement = anywhere(random)};
        level.add_floor({-6, -4}, {-2, 4}, 0);
        level.add_ramp({-2, -4}, {2, 4}, 0, rise, 9);
        level.add_floor({2, -4}, {6, 4}, rise);
        const MeshSettings settings{
            .walker = {.climb = i % 2 == 0 ? 0.55 : 0}, .cell = i % 4 == 0 ? 1 : 0.25, .tile_size = 8};
        ASSERT_EQ(crosses(level, settings, rise), degrees <= 45) << i;
    }
}

TEST(Headroom, IsTheWalkersHeight) {
    Random random(16);
    for (int i = 0; i < 90; ++i) {
        const double gap = std::array{1.8, 1.79, 1.81}[i % 3];
        scenes::Level level{.placement = anywhere(random, random.between(-50, 50))};
        level.add_floor({-5, -3}, {5, 3}, 0);
        level.add_box({-0.5, gap, -4}, {0.5, gap + 1, 4});
        ASSERT_EQ(crosses(level, {.tile_size = 8}), gap >= 1.8) << i;
    }
}

struct Crate {
    Vec3 centre;
    double angle;
    VecXZ half;

    /// Negative inside.
    [[nodiscard]] double distance_to(Vec3 point) const {
        const Vec3 local = scenes::turned(-angle).apply(point - centre);
        const VecXZ out{std::abs(local.x) - half.x, std::abs(local.z) - half.z};
        return std::hypot(std::max(out.x, 0.0), std::max(out.z, 0.0)) + std::min(std::max(out.x, out.z), 0.0);
    }
};

/// The first crate is the ground, and the rest stand on it.
void expect_clearance(const std::vector<Crate>& crates, const MeshSettings& settings) {
    scenes::Level level;
    for (const Crate& crate : crates) {
        level.placement = scenes::turned(crate.angle, crate.centre);
        const bool ground = &crate == crates.data();
        level.add_box({-crate.half.x, -1, -crate.half.z}, {crate.half.x, ground ? 0.0 : 3.0, crate.half.z});
    }
    const NavMesh mesh = baked(level.ground(), settings);
    const auto clearance = [&](Vec3 point) {
        double to_wall = INFINITY;
        for (const Crate& crate : std::span(crates).subspan(1))
            to_wall = std::min(to_wall, crate.distance_to(point));
        const double to_ledge = -crates[0].distance_to(point);
        // A crack of about a cell between a ledge and a wall is bridged.
        return to_wall < to_ledge + 1.5 * mesh.settings().cell ? to_wall : to_ledge;
    };
    double least = INFINITY;
    for_each_side(mesh, [&](PolygonRef, const PolygonSide& side) {
        for (int step = 0; step <= 40 && side.from.y < 1; ++step)
            least = std::min(least, clearance(between(side.from, side.to, step / 40.0)));
    });
    EXPECT_GE(least, settings.walker.radius - mesh.settings().cell / 2);
    const MeshQuery query(mesh);
    Random random(1);
    for (int i = 0; i < 2000; ++i) {
        const Vec3 point{random.between(-12, 12), 0, random.between(-12, 12)};
        ASSERT_TRUE(clearance(point) < settings.walker.radius + 2.5 * mesh.settings().cell ||
                    is_walkable(query, point))
            << point.x << ", " << point.z;
    }
}

TEST(Walls, AndLedgesAreKeptAtTheRadiusLessHalfACellAndNoGroundIsWasted) {
    Random random(17);
    for (int round = 0; round < 90; ++round) {
        SCOPED_TRACE(round);
        std::vector<Crate> crates{{{}, random.between(0, tau), {10, 9}}};
        for (int i = 0; i < 14; ++i) {
            crates.push_back({{random.between(-10, 10), 0, random.between(-10, 10)},
                              i % 3 == 0 ? 0 : random.between(0, tau),
                              {random.between(0.01, 3), random.between(0.01, i % 2 == 0 ? 0.1 : 1)}});
        }
        expect_clearance(crates, {.walker = std::array{Walker::person(), Walker::large_creature(),
                                                       Walker::small_creature()}[round % 3],
                                  .tile_size = 6,
                                  .min_island = 0});
    }
}

TEST(Storeys, AreJoinedByStairsRampsAndSpirals) {
    for (const double tile_size : {4.0, 32.0}) {
        scenes::Level level = meadow();
        level.add_stairs({4, 0, 4}, {10, 3, 7}, 15);
        level.add_box({10, 2.8, 2}, {24, 3, 9});
        level.add_ramp({24, 4}, {32, 7}, 3, 6);
        level.add_floor({32, 2}, {38, 30}, 6);
        level.add_spiral_stairs({.base = {14, 0, 26}, .rise = 12, .turns = 3, .steps = 60});
        const NavMesh mesh = baked(level.ground(), {.tile_size = tile_size});
        EXPECT_TRUE(connects(mesh, {35, 0, 20}, {35, 6, 20}));
        Route route;
        MeshQuery query(mesh);
        EXPECT_EQ(query.find_path({17, 0, 1}, {17, 0, 11}, route), PathStatus::complete);
        EXPECT_EQ(route.size(), 2U) << "under the bridge";
        ASSERT_EQ(query.find_path({2, 0, 38}, {15.5, 11.6, 27.5}, route), PathStatus::complete);
        EXPECT_GT(route.points().back().position.y, 11);
        EXPECT_GT(route.size(), 12U) << "three times round";
    }
}

TEST(Storeys, MayBeAHundredHigh) {
    scenes::Level level{.placement = scenes::turned(0.3)};
    for (int i = 0; i < 100; ++i) level.add_box({0, 3.0 * i, 0}, {10, 3.0 * i + 0.3, 10});
    const NavMesh mesh = baked(level.ground());
    EXPECT_EQ(mesh.island_count(), 100U);
    EXPECT_NEAR(mesh.walkable_area() / 100, 9.3 * 9.3, 2);
}

TEST(Storeys, GiveEveryCornerTheHeightOfItsOwnFloor) {
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        const NavMesh mesh =
            baked(clutter(seed, 90).ground(), {.walker = {.radius = seed % 2 == 0 ? 0.35 : 0.25}});
        MeshQuery query(mesh);
        for_each_side(mesh, [&](PolygonRef polygon, const PolygonSide& side) {
            MeshPoint corner = side.from;
            corner.polygon = polygon;
            const Vec3 along = between(side.from, side.to, 0.02 / plan_distance(side.from, side.to));
            EXPECT_NEAR(query.straight(corner, along).value().stop.position.y, side.from.y, 0.6) << seed;
        });
    }
}

TEST(Solids, HaveNoMeshInsideButSealedRoomsKeepTheirFloors) {
    scenes::Level level = meadow();
    level.add_box({1, 0, 1}, {9, 5, 9});
    level.add_box({11, -2, 1}, {19, 5, 9});
    level.add_box({12, 3, 2}, {18, 4, 8});
    level.add_room({21, 0.5, 1}, {29, 5, 9});
    level.add_box({1, -1, 11}, {13, 9, 23});
    level.add_room({2, 1, 12}, {12, 8, 22});
    level.add_box({3, 0.5, 13}, {7, 5, 17});
    level.add_room({21, 3, 11}, {29, 6, 19});
    const NavMesh mesh = baked(level.ground(), {.tile_size = 2});
    const MeshQuery query(mesh);
    EXPECT_FALSE(is_walkable(query, {5, 0, 5})) << "standing on the ground";
    EXPECT_TRUE(is_walkable(query, {5, 5, 5})) << "its top";
    EXPECT_FALSE(is_walkable(query, {15, 0, 5})) << "sunk in the ground, round another box";
    EXPECT_TRUE(is_walkable(query, {25, 0.5, 5})) << "a room";
    EXPECT_TRUE(is_walkable(query, {10, 1, 20})) << "a room in a box";
    EXPECT_FALSE(is_walkable(query, {5, 1, 15})) << "a box in that room";
    EXPECT_TRUE(is_walkable(query, {25, 0, 15})) << "under a room";
}

TEST(Solids, NeedNeitherSharedVerticesNorABottom) {
    scenes::Level level = meadow();
    const std::array<Vec3, 4> base{{{5, 0, 5}, {5, 0, 15}, {15, 0, 15}, {15, 0, 5}}};
    const Vec3 up{0, 4, 0};
    for (std::size_t i = 0; i < 4; ++i)
        level.add_quad(base[i], base[(i + 1) % 4], base[(i + 1) % 4] + up, base[i] + up);
    const NavMesh roofless = baked(level.ground());
    EXPECT_TRUE(is_walkable(MeshQuery(roofless), {10, 0, 10}));
    level.add_floor({5, 5}, {15, 15}, 4);
    const NavMesh roofed = baked(level.ground());
    EXPECT_FALSE(is_walkable(MeshQuery(roofed), {10, 0, 10}));
}

TEST(Areas, ArePaintedToTheirEdgesWhileSolidsAreWidened) {
    scenes::Level level = meadow();
    level.add_floor({0, 0}, {40, 40}, 5);
    level.add_floor({2, 30}, {8, 36}, 0, 4);
    level.add_floor({12, 30}, {18, 36}, 0, 0);
    Ground ground = level.ground();
    add_rectangle(ground, {5, 5}, {15, 15}, 3);
    add_rectangle(ground, {25, 5}, {35, 15}, 0);
    ground.add_cylinder({.base = {30, 0, 30}, .radius = 4, .height = 1, .area = 62}).value();
    const NavMesh mesh = baked(ground);
    const MeshQuery query(mesh);
    EXPECT_EQ(mesh.walkable_area(3), 100);
    EXPECT_EQ(mesh.walkable_area(4), 36);
    EXPECT_NEAR(mesh.walkable_area(62), 16 * tau / 2, 2.5);
    EXPECT_FALSE(is_walkable(query, {24.8, 0, 10}));
    EXPECT_TRUE(is_walkable(query, {24.5, 0, 10}));
    EXPECT_FALSE(is_walkable(query, {11.8, 0, 33}));
    EXPECT_TRUE(is_walkable(query, {11.5, 0, 33}));
    EXPECT_EQ(query.area_at({10, 5, 10}).value(), 1);
    EXPECT_TRUE(is_walkable(query, {30, 5, 10}));
}

TEST(Islands, UnderTheSmallestSizeGoEvenWhereSeamsCutThem) {
    scenes::Level level;
    level.add_floor({-2, -2}, {2, 2}, 0);
    level.add_floor({10, 10}, {14, 14}, 0);
    level.add_floor({29.5, -2.5}, {34.5, 2.5}, 0);
    const NavMesh mesh = baked(level.ground(), {.min_island = 15});
    EXPECT_EQ(mesh.island_count(), 1U);
    EXPECT_NEAR(mesh.walkable_area(), 4.3 * 4.3, 0.6);
    EXPECT_FALSE(is_walkable(MeshQuery(mesh), {0.5, 0, 0.5}));
    EXPECT_EQ(baked(level.ground(), {.min_island = 10}).island_count(), 3U);
}

TEST(Explain, NamesWhatDroppedTheGround) {
    scenes::Level level = meadow();
    level.add_ramp({2, 2}, {4, 8}, 0, 3);
    level.add_box({10, 1.2, 2}, {14, 1.4, 8});
    level.add_box({20, 0, 2}, {26, 5, 8});
    level.add_box({30, 0, 2}, {31.5, 1, 3.5});
    level.add_floor({2, 12}, {8, 18}, 0, 0);
    Ground ground = level.ground();
    ground.add_cylinder({{15, 0, 15}, 2, 3}).value();
    const NavMesh mesh = baked(ground);
    const std::initializer_list<std::pair<Vec3, std::string_view>> cases{
        {{30, 1, 30}, "walkable"},    {{50, 0, 30}, "no_ground"}, {{3, 1.5, 5}, "slope"},
        {{12, 0, 5}, "headroom"},     {{5, 0, 15}, "blocked"},    {{15, 0, 15}, "blocked"},
        {{23, 0, 5}, "inside_solid"}, {{19.9, 0, 5}, "wall"},     {{0.1, 0, 30}, "wall"},
        {{30.75, 1, 2.75}, "island"}, {{17.1, 0, 15}, "wall"}};
    for (const auto& [point, verdict] : cases)
        EXPECT_EQ(to_string(explain(mesh, ground, point).value().verdict), verdict) << point.x;
    EXPECT_NEAR(explain(mesh, ground, {3, 1.5, 5}).value().measured, 56.31, 0.01);
    EXPECT_NEAR(explain(mesh, ground, {12, 0, 5}).value().measured, 1.2, 1e-4);
}

}  // namespace
}  // namespace wend::testing
