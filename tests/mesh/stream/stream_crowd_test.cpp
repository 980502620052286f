#include <wend/crowd.hpp>

#include "mesh/streamed.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

TEST(StreamedCrowd, AWalkerParksWhileItsTileIsEvictedAndThenArrives) {
    Pack pack(plain(40));
    NavMesh mesh = pack.open();
    const Vec3 start{3, 0, 4};
    const Vec3 goal{37, 0, 36};
    keep_round(mesh, start, 6, 10);
    Crowd crowd = Crowd::create(mesh).value();
    const AgentId walker = crowd.add(start).value();
    crowd.set_target(walker, goal).value();
    const auto status = [&] { return crowd.status(walker).value(); };
    crowd.step(2).value();
    const Vec3 left_at = status().position;
    ASSERT_GT(distance(left_at, start), 1);

    keep_round(mesh, goal, 6, 10);
    crowd.step(5).value();
    EXPECT_EQ(status().state, AgentState::parked);
    EXPECT_EQ(status().position, left_at);

    for (int step = 0; step < 500 && status().state != AgentState::arrived; ++step) {
        const Vec3 before = status().position;
        keep_round(mesh, before, 6, 10);
        crowd.step(0.1).value();
        ASSERT_LT(distance(status().position, before), 0.15);
    }
    EXPECT_EQ(status().state, AgentState::arrived);
    EXPECT_LT(distance(status().position, goal), 0.25);
}

/// Two fields 64 m apart.
NavMesh two_fields() {
    scenes::Level level;
    level.add_floor({0, 0}, {16, 16}, 0);
    level.add_floor({80, 0}, {128, 16}, 0);
    return baked(level.ground(), {.tile_size = 8});
}

/// Steps a crowd, with the tiles kept round its agents alone, until one is in a state. False if it never is.
bool comes_to(NavMesh& mesh, Crowd& crowd, AgentId agent, AgentState state) {
    std::pmr::vector<Vec3> points;
    for (int step = 0; step < 1000 && crowd.status(agent)->state != state; ++step) {
        crowd.positions(points);
        mesh.keep_tiles(points, 6, 10).value();
        crowd.step(0.1).value();
        for (const CrowdEvent& event : crowd.events()) {
            EXPECT_NE(event.kind, CrowdEvent::Kind::parked);
            EXPECT_NE(event.kind, CrowdEvent::Kind::target_lost);
        }
    }
    return crowd.status(agent)->state == state;
}

TEST(StreamedCrowd, NamesTheFarEndOfALinkAndWaitsThereForItsTile) {
    Pack pack(two_fields());
    NavMesh mesh = pack.open();
    const Link link{.from = {12, 0, 8}, .to = {84, 0, 8}, .id = 7, .cost = 1.0};
    mesh.add_link(link).value();
    keep_round(mesh, {10, 0, 8}, 6, 10);
    Crowd crowd = Crowd::create(mesh).value();
    const AgentId walker = crowd.add({10, 0, 8}, {.crosses_links = false}).value();
    crowd.set_target(walker, {120, 0, 8}).value();
    crowd.step(0.1).value();
    std::pmr::vector<Vec3> points;
    crowd.points_to_keep(points);
    ASSERT_EQ(points.size(), 2U);
    EXPECT_LT(distance(points[1], link.to), 0.05);

    ASSERT_TRUE(comes_to(mesh, crowd, walker, AgentState::at_link));
    EXPECT_EQ(crowd.status(walker)->link, link.id);
    crowd.finish_link(walker).value();
    crowd.step(1).value();
    EXPECT_EQ(crowd.status(walker)->state, AgentState::crossing);
    EXPECT_TRUE(comes_to(mesh, crowd, walker, AgentState::arrived));
}

TEST(StreamedCrowd, AWalkerGoesOnWhenAGateOpensOnAnAbsentTile) {
    Pack pack(two_fields());
    NavMesh mesh = pack.open();
    mesh.add_link({.from = {12, 0, 8}, .to = {120, 0, 8}, .id = 7, .two_way = false}).value();
    const ObstacleId crate = mesh.add_obstacle(Block{{120, -1, 8}, {4, 3, 4}}).value();
    mesh.update();
    for (const Vec3 point : {Vec3{84, 0, 8}, Vec3{4, 0, 8}}) keep_round(mesh, point, 6, everywhere);
    Crowd crowd = Crowd::create(mesh).value();
    const AgentId walker = crowd.add({4, 0, 8}, {.speed = 5}).value();
    crowd.set_target(walker, {84, 0, 8}).value();
    ASSERT_TRUE(comes_to(mesh, crowd, walker, AgentState::blocked));
    mesh.remove_obstacle(crate).value();
    mesh.update();
    EXPECT_TRUE(comes_to(mesh, crowd, walker, AgentState::arrived));
}

TEST(StreamedCrowd, SearchesTheWholeWorldWithinItsBudgetAndThenWithoutAllocating) {
    Pack pack(plain(160));
    CountingResource memory;
    NavMesh mesh = pack.open(&memory);
    mesh.add_obstacle(Block{{140, -1, 80}, {1, 3, 200}}).value();
    mesh.update();
    keep_round(mesh, {8, 0, 8}, 12, 12);
    Crowd crowd = Crowd::create(mesh, {.capacity = 1, .plan_budget = 50}).value();
    const AgentId walker = crowd.add({8, 0, 8}, {.speed = 0}).value();
    for (int round = 0; round < 4; ++round) {
        const std::size_t allocations = memory.allocations();
        crowd.set_target(walker, {141, 0, round % 2 == 0 ? 20.0 : 150.0}).value();
        int steps = 0;
        for (const std::uint64_t paths = crowd.counters().paths; crowd.counters().paths == paths; ++steps) {
            const std::uint64_t expanded = crowd.counters().expanded;
            crowd.step(0.01).value();
            ASSERT_LE(crowd.counters().expanded - expanded, 50U);
        }
        EXPECT_GT(steps, 6);
        EXPECT_TRUE(crowd.status(walker)->partial);
        EXPECT_TRUE(round < 2 || memory.allocations() == allocations);
    }
}

/// Where an agent comes to rest. Its target moves at first, if `first_target` is another.
AgentStatus end_of_trip(NavMesh mesh, Vec3 start, Vec3 first_target, Vec3 target) {
    keep_round(mesh, start, 5, 9);
    Crowd crowd = Crowd::create(mesh, {.capacity = 1}).value();
    const AgentId walker = crowd.add(start, {.speed = 4}).value();
    for (int step = 0; step < 400; ++step) {
        if (step < 2) crowd.set_target(walker, step == 0 ? first_target : target).value();
        crowd.step(0.05).value();
        keep_round(mesh, crowd.status(walker)->position, 5, 9);
    }
    return crowd.status(walker).value();
}

TEST(StreamedCrowd, ATargetJustPastASeamIsReachedAsOnTheWholeMesh) {
    for (std::uint64_t seed = 0; seed < seeds(40) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        scenes::Level level;
        level.placement = scenes::turned(tau / 4 * static_cast<double>(seed % 4));
        level.add_floor({0, 0}, {32, 16}, 0);
        if (seed % 8 < 4) level.add_box({15.9, -0.1, 3}, {16.1, 2, 13}, 0);
        Pack pack(baked(level.ground(), {.tile_size = 16}));
        const double z = random.between(2, 14);
        const Vec3 start = level.placement.apply({random.between(1, 8), 0, 8});
        const Vec3 target = level.placement.apply({random.between(16.6, 18), random.between(0, 2), z});
        const Vec3 first_target = seed % 3 == 0 ? level.placement.apply({15.4, 0, z}) : target;
        const AgentStatus end = end_of_trip(pack.open(), start, first_target, target);
        EXPECT_EQ(end.state, AgentState::arrived);
        EXPECT_LE(plan_distance(end.position, target), 0.2);
    }
}

}  // namespace
}  // namespace wend::testing
