// Paths to goals beyond the resident tiles.
#include "mesh/streamed.hpp"

namespace wend::testing {
namespace {

/// A square with a river along z through its middle, and a bridge of area 2, 3, ... at each of `bridges`.
NavMesh river_country(double size, std::initializer_list<double> bridges,
                      const MeshSettings& settings = {.tile_size = 8}) {
    scenes::Level level;
    level.add_floor({0, 0}, {size / 2 - 3, size}, 0);
    level.add_floor({size / 2 + 3, 0}, {size, size}, 0);
    int area = 2;
    for (const double z : bridges) level.add_floor({size / 2 - 3, z - 3}, {size / 2 + 3, z + 3}, 0, area++);
    return baked(level.ground(), settings);
}

/// Where a path that must leave the resident tiles ends.
Vec3 exit_towards(const NavMesh& mesh, Vec3 from, Vec3 to, int filter = 0) {
    Route route;
    EXPECT_EQ(MeshQuery(mesh).find_path(from, to, route, {.filter = filter}), PathStatus::not_resident);
    return route.point(route.size() - 1).value().position;
}

PathStatus status_of(const NavMesh& mesh, Vec3 from, Vec3 to, int filter = 0) {
    Route route;
    return MeshQuery(mesh).find_path(from, to, route, {.filter = filter});
}

/// Degrees between the directions from a point to two others.
double degrees_apart(Vec3 from, Vec3 a, Vec3 b) {
    const double turn = std::atan2(a.z - from.z, a.x - from.x) - std::atan2(b.z - from.z, b.x - from.x);
    return std::abs(std::remainder(turn, tau)) * 360 / tau;
}

/// Metres walked with a ring that follows the walker, who plans again every few; infinite if it never
/// arrives.
double journey(NavMesh& mesh, Vec3 at, Vec3 goal, double radius) {
    MeshQuery query(mesh);
    Route route;
    double walked = 0;
    for (int leg = 0; leg < 200; ++leg) {
        keep_round(mesh, at, radius, radius * 1.2);
        const PathStatus status = query.find_path(at, goal, route);
        if (status == PathStatus::complete) return walked + route.length();
        if (status != PathStatus::not_resident) break;
        at = route.sample(radius / 2).value();
        walked += std::min(route.length(), radius / 2);
    }
    return HUGE_VAL;
}

TEST(NotResident, ATwoKilometreRouteMakesForTheOnlyBridge) {
    Pack pack(river_country(2048, {1800}, {.walker = {.radius = 1}, .cell = 2, .tile_size = 64}));
    NavMesh mesh = pack.open();
    const Vec3 start{200, 0, 300};
    const Vec3 goal{1900, 0, 100};
    const Vec3 bridge{1024, 0, 1800};
    keep_round(mesh, start, 200, 200);
    const Vec3 exit = exit_towards(mesh, start, goal);
    EXPECT_GE(plan_distance(start, exit), 200);
    EXPECT_LT(degrees_apart(start, exit, bridge), 3);
    EXPECT_LT(journey(mesh, start, goal, 200),
              1.01 * (plan_distance(start, bridge) + plan_distance(bridge, goal)));
}

TEST(NotResident, HeadsStraightOverOpenGroundAtEveryAngle) {
    Pack pack(plain(160));
    NavMesh mesh = pack.open();
    const Vec3 start{81, 0, 78};
    keep_round(mesh, start, 25, 25);
    for (int i = 0; i < 50; ++i) {
        const Vec3 goal = start + Vec3{std::cos(i * tau / 50), 0, std::sin(i * tau / 50)} * 70;
        EXPECT_LT(degrees_apart(start, exit_towards(mesh, start, goal), goal), 4) << i;
    }
}

TEST(NotResident, IsToldFromOffTheMapAndFromUnreachable) {
    Pack pack(river_country(96, {}));
    NavMesh mesh = pack.open();
    const Vec3 start{4, 0, 4};
    keep_round(mesh, start, 0, 0);
    MeshQuery query(mesh);
    Route route;
    EXPECT_EQ(query.find_path({30, 0, 30}, start, route), PathStatus::not_resident);
    EXPECT_EQ(route.failure()->message(), "the start (30, 0, 30) is on a tile that is not loaded");
    EXPECT_TRUE(refused_with(query.nearest({30, 0, 30}), ErrorCode::not_resident, "not loaded"));
    EXPECT_EQ(status_of(mesh, start, {8.5, 0, 4}),
              PathStatus::not_resident);  // It must not snap to the seam.
    EXPECT_EQ(status_of(mesh, start, {8, 0, 4}), PathStatus::complete);
    EXPECT_EQ(status_of(mesh, start, {-1, 0, 4}), PathStatus::complete);
    EXPECT_EQ(status_of(mesh, start, {30, 50, 30}), PathStatus::off_map);
    EXPECT_EQ(status_of(mesh, start, {300, 0, 30}), PathStatus::off_map);
    EXPECT_EQ(status_of(mesh, start, {80, 0, 30}), PathStatus::partial);
    EXPECT_FALSE(query.reachable(start, {80, 0, 30}).value());
    EXPECT_TRUE(refused_with(query.reachable(start, {30, 0, 30}), ErrorCode::not_resident, "not loaded"));
    EXPECT_EQ(query.next_corner(start, {30, 0, 30}).value().status, PathStatus::not_resident);
}

TEST(NotResident, HonoursBansAndCosts) {
    Pack pack(river_country(96, {20, 90}));
    NavMesh mesh = pack.open();
    const Vec3 start{40, 0, 44};
    const Vec3 goal{56, 0, 44};
    keep_round(mesh, {48, 0, 44}, 10, 10);
    EXPECT_LT(exit_towards(mesh, start, goal).z, 40);
    Filter filter;
    filter.set_cost(2, 100).value();
    mesh.set_filter(1, filter).value();
    EXPECT_GT(exit_towards(mesh, start, goal, 1).z, 48);
    filter.ban(3).value();
    mesh.set_filter(1, filter).value();
    EXPECT_LT(exit_towards(mesh, start, goal, 1).z, 40);
    filter.ban(2).value();
    mesh.set_filter(1, filter).value();
    EXPECT_EQ(status_of(mesh, start, goal, 1), PathStatus::partial);
}

TEST(NotResident, TurnsAwayFromAGateOrALockOnResidentGround) {
    Pack pack(river_country(96, {20, 90}));
    NavMesh mesh = pack.open();
    const Vec3 start{40, 0, 20};
    const Vec3 goal{90, 0, 10};
    keep_round(mesh, start, 20, 20);
    MeshQuery query(mesh);
    Route route;
    const auto exit_x = [&] {
        EXPECT_EQ(query.find_path(start, goal, route), PathStatus::not_resident);
        return route.points().back().position.x;
    };
    EXPECT_GT(exit_x(), 52);
    const ObstacleId gate = mesh.add_obstacle(Block{{48, -1, 20}, {1, 3, 10}}).value();
    mesh.update();
    EXPECT_LT(exit_x(), 46);
    EXPECT_GE(route.points().back().position.z, 40);
    mesh.remove_obstacle(gate).value();
    mesh.update();
    EXPECT_GT(exit_x(), 52);

    Filter keyless;
    keyless.set_exclude(1);
    mesh.set_filter(0, keyless).value();
    ASSERT_TRUE(mesh.set_flags(Box{{44, -1, 10}, {52, 1, 30}}, 2, 1).ok());
    EXPECT_LT(exit_x(), 46);
    for (const int x : {5, 6}) {
        for (const int z : {10, 11}) mesh.remove_tile({x, z});
    }
    EXPECT_EQ(query.find_path(start, goal, route), PathStatus::partial);
}

TEST(NotResident, TurnsAwayFromAGateOrALockOnATileThatHasNeverBeenIn) {
    Pack pack(river_country(96, {20, 90}));
    NavMesh mesh = pack.open();
    const Vec3 start{20, 0, 44};
    const Vec3 goal{76, 0, 44};
    keep_round(mesh, start, 6, 6);
    const std::size_t tiles = mesh.tile_count();
    EXPECT_LT(exit_towards(mesh, start, goal).z, 44);
    const ObstacleId gate = mesh.add_obstacle(Block{{49, -1, 20}, {1, 3, 10}}).value();
    mesh.update();
    EXPECT_GT(exit_towards(mesh, start, goal).z, 44);

    Filter keyless;
    keyless.set_exclude(1);
    mesh.set_filter(0, keyless).value();
    const Box lock{{44, -1, 80}, {52, 1, 96}};
    pack.unplugged = true;
    EXPECT_TRUE(refused_with(mesh.set_flags(lock, 3, 1), ErrorCode::file, "the disc is out"));
    pack.unplugged = false;
    ASSERT_TRUE(mesh.set_flags(lock, 3, 1).ok());
    EXPECT_EQ(status_of(mesh, start, goal), PathStatus::partial);
    mesh.remove_obstacle(gate).value();
    mesh.update();
    EXPECT_LT(exit_towards(mesh, start, goal).z, 44);
    EXPECT_EQ(mesh.tile_count(), tiles);
}

TEST(NotResident, SeesAGateOnATileThatCouldNotBeReadOnceItCan) {
    Pack pack(river_country(96, {20}));
    NavMesh mesh = pack.open();
    const Vec3 start{20, 0, 44};
    keep_round(mesh, start, 6, 6);
    pack.unplugged = true;
    mesh.add_obstacle(Block{{49, -1, 20}, {1, 3, 10}}).value();
    mesh.update();
    EXPECT_EQ(status_of(mesh, start, {76, 0, 44}), PathStatus::not_resident);
    pack.unplugged = false;
    for (int round = 0; round < 8; ++round) keep_round(mesh, start, 6, 6);
    EXPECT_EQ(status_of(mesh, start, {76, 0, 44}), PathStatus::partial);
}

TEST(NotResident, ReadsAGoalsTileOnlyWhenTheAtlasLeavesItsSideInDoubt) {
    scenes::Level level;
    level.add_floor({0, 0}, {128, 32}, 0);
    level.add_box({110, -1, -1}, {110.2, 3, 33}, 0);
    Pack pack(baked(level.ground(), {.tile_size = 32}));
    NavMesh mesh = pack.open();
    const Vec3 start{4, 0, 16};
    keep_round(mesh, start, 0, 0);
    const std::size_t bytes_read = pack.bytes_read;
    EXPECT_EQ(status_of(mesh, start, {65, 0, 16}), PathStatus::not_resident);
    EXPECT_EQ(pack.bytes_read, bytes_read);
    EXPECT_EQ(status_of(mesh, start, {109.9, 0, 16}), PathStatus::not_resident);
    EXPECT_EQ(status_of(mesh, start, {110.3, 0, 16}), PathStatus::partial);
    EXPECT_EQ(mesh.tile_count(), 1U);
}

TEST(NotResident, HeadsForAFartherGoalWhenTheNearestIsUnreachable) {
    Pack pack(river_country(96, {}));
    NavMesh mesh = pack.open();
    const Vec3 start{40, 0, 4};
    keep_round(mesh, start, 0, 0);
    const std::array<MeshPoint, 3> goals{Vec3{60, 0, 4}, Vec3{4, 0, 90}, Vec3{70, 0, 4}};
    MeshQuery query(mesh);
    Route route;
    for (const Budget budget : {Budget{}, Budget{5}}) {
        PathStatus status = query.find_path_to_any(start, goals, route, {.budget = budget});
        while (status == PathStatus::budget_spent) status = query.resume(route);
        EXPECT_EQ(status, PathStatus::not_resident);
        EXPECT_EQ(route.goal_index(), 1U);
    }
}

TEST(NotResident, ASlicedSearchGoesOnAsTilesComeButNotPastANewGate) {
    Pack pack(river_country(96, {90}));
    NavMesh mesh = pack.open();
    const Vec3 start{4, 0, 4};
    keep_round(mesh, start, 0, 0);
    MeshQuery query(mesh);
    Route route;
    int slices = 1;
    PathStatus status = query.find_path(start, {90, 0, 4}, route, {.budget = 4});
    for (; status == PathStatus::budget_spent && slices < 200; ++slices) {
        if (slices < 10) keep_round(mesh, start, slices, everywhere);
        status = query.resume(route);
    }
    EXPECT_GT(slices, 10);
    EXPECT_EQ(status, PathStatus::not_resident);

    ASSERT_EQ(query.find_path(start, {90, 0, 4}, route, {.budget = 4}), PathStatus::budget_spent);
    mesh.add_obstacle(Block{{49, -1, 90}, {1, 3, 10}}).value();
    mesh.update();
    EXPECT_EQ(query.resume(route), PathStatus::stale);
}

TEST(NotResident, GoesRoundATileThatWillNotLoad) {
    Pack pack(plain(40));
    NavMesh mesh = pack.open();
    keep_round(mesh, {4, 0, 20}, 0, 0);
    EXPECT_EQ(exit_towards(mesh, {4, 0, 20}, {36, 0, 20}), (Vec3{8, 0, 20}));
    pack.unplugged = true;
    keep_round(mesh, {12, 0, 20}, 0, everywhere);
    EXPECT_EQ(std::abs(exit_towards(mesh, {4, 0, 20}, {36, 0, 20}).z - 20), 4);
}

TEST(NotResident, CrossesIntoAndOutOfATileThatTheGameBaked) {
    scenes::Level level;
    level.add_floor({0, 0}, {40, 8}, 0);
    Pack pack(baked(level.ground(), {.tile_size = 8}));
    NavMesh mesh = pack.open();
    keep_round(mesh, {4, 0, 4}, 0, 0);
    ASSERT_TRUE(bake_tile(mesh, level.ground(), {2, 0}).ok());
    EXPECT_EQ(status_of(mesh, {4, 0, 4}, {36, 0, 4}), PathStatus::not_resident);
    level.add_box({19, -1, -1}, {21, 3, 9});
    ASSERT_TRUE(bake_tile(mesh, level.ground(), {2, 0}).ok());
    EXPECT_EQ(status_of(mesh, {4, 0, 4}, {36, 0, 4}), PathStatus::partial);
}

void expect_one_way_link(NavMesh& mesh, const Link& link) {
    const Vec3 west{4, 0, 90};
    const Vec3 east{90, 0, 90};
    const std::vector<std::vector<Vec3>> extras{{}, {link.from}, {link.to}, {link.from, link.to}};
    for (std::vector<Vec3> points : extras) {
        points.insert(points.end(), {west, east});
        ASSERT_TRUE(mesh.keep_tiles(points, 1, 1).ok());
        EXPECT_EQ(status_of(mesh, west, east), PathStatus::not_resident);
        EXPECT_EQ(status_of(mesh, east, west), PathStatus::partial);
        EXPECT_EQ(status_of(mesh, west, east, 1), PathStatus::partial);
        mesh.set_link_open(link.id, false);
        EXPECT_EQ(status_of(mesh, west, east), PathStatus::partial);
        mesh.set_link_open(link.id, true);
    }
    EXPECT_TRUE(connects(mesh, link.from, link.to));
    keep_round(mesh, link.from, 9, 9);
    Route route;
    ASSERT_EQ(MeshQuery(mesh).find_path(link.from + Vec3{3, 0, 3}, east, route), PathStatus::not_resident);
    ASSERT_EQ(route.size(), 3U);
    EXPECT_LT(plan_distance(route.points()[1].position, link.from), 0.05);
    EXPECT_EQ(route.points()[1].link, link.id);
    EXPECT_LT(plan_distance(route.points()[2].position, link.to), 0.05);
}

TEST(NotResident, FollowsBakedAndAddedLinksWhicheverEndsAreIn) {
    const Link link{.from = {12, 0, 12}, .to = {84, 0, 12}, .id = 7, .two_way = false, .area = 5};
    Filter wary;
    wary.ban(5).value();
    for (const bool is_baked : {true, false}) {
        SCOPED_TRACE(is_baked);
        NavMesh whole = river_country(96, {});
        if (is_baked) bake_link(whole, link);
        Pack pack(whole);
        NavMesh mesh = pack.open();
        if (!is_baked) mesh.add_link(link).value();
        mesh.set_filter(1, wary).value();
        expect_one_way_link(mesh, link);
    }
}

/// Walls of every length and angle, some of which close off ground.
NavMesh walled_country(std::uint64_t seed) {
    scenes::Level level;
    level.add_floor({0, 0}, {120, 120}, 0);
    Random random(seed);
    for (int i = 0; i < 30; ++i) {
        level.placement =
            scenes::turned(random.between(0, tau), {random.between(0, 120), 0, random.between(0, 120)});
        const double half = random.between(5, 25);
        level.add_box({-half, -1, -0.2}, {half, 9, 0.2});
    }
    return baked(level.ground(), {.tile_size = 8});
}

TEST(NotResident, LeadsToEveryGoalThatTheWholeMeshReachesByNearlyAsShortAWay) {
    const NavMesh whole = walled_country(1);
    Pack pack(whole);
    NavMesh mesh = pack.open();
    MeshQuery query(whole);
    Random random(1);
    Route route;
    double walked = 0;
    double shortest = 0;
    int unreachable = 0;
    for (int i = 0; i < 60; ++i) {
        const Vec3 from = query.nearest({random.between(1, 119), 0, random.between(1, 119)}).value().position;
        const Vec3 to = query.nearest({random.between(1, 119), 0, random.between(1, 119)}).value().position;
        const double length = journey(mesh, from, to, 16);
        if (query.find_path(from, to, route) == PathStatus::complete) {
            ASSERT_LT(length, HUGE_VAL) << i;
            walked += length;
            shortest += route.length();
        } else {
            ASSERT_EQ(length, HUGE_VAL);
            ++unreachable;
        }
    }
    EXPECT_GT(unreachable, 0);
    EXPECT_LT(walked, 1.05 * shortest);
}

TEST(NotResident, AQueryThatIsWarmGivesTheSameAnswersWithoutAllocating) {
    Pack pack(walled_country(2));
    CountingResource memory;
    NavMesh mesh = pack.open(&memory);
    keep_round(mesh, {30, 0, 30}, 30, 30);
    MeshQuery query(mesh);
    Route route;
    Route fresh;
    for (const bool warm : {false, true}) {
        Random random(1);
        for (int i = 0; i < 60; ++i) {
            const Vec3 from{random.between(10, 50), 0, random.between(10, 50)};
            const Vec3 goal = i < 30 ? Vec3{110, 0, 100} : Vec3{100, 0, 10};
            const std::size_t allocations = memory.allocations();
            const PathStatus status = query.find_path(from, goal, route);
            ASSERT_TRUE(!warm || memory.allocations() == allocations);
            ASSERT_EQ(MeshQuery(mesh).find_path(from, goal, fresh), status);
            ASSERT_TRUE(std::ranges::equal(route.points(), fresh.points()));
        }
    }
    EXPECT_GT(query.counters().count(PathStatus::not_resident), 30U);
}

}  // namespace
}  // namespace wend::testing
