// The mesh and its filters change under a crowd.
#include "crowd/referee.hpp"

namespace wend::testing {
namespace {

TEST(Changes, AnAgentParksWhileItsTileIsAwayAndThenGoesOn) {
    const Ground ground = meadow().ground();
    NavMesh mesh = baked(ground, {.tile_size = 8});
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = send(crowd, {10, 0, 20}, {35, 0, 20});
    Referee referee(mesh, crowd);
    referee.run(2);
    mesh.remove_tile({1, 2});
    EXPECT_TRUE(referee.rest(referee.seconds));
    EXPECT_EQ(state_of(crowd, agent), AgentState::parked);
    EXPECT_TRUE(refused_with(crowd.set_position(agent, {12, 0, 20}), ErrorCode::off_map, "parked"));
    ASSERT_TRUE(bake_tile(mesh, ground, {1, 2}));
    EXPECT_TRUE(referee.arrive(1, referee.seconds + 18));
}

TEST(Changes, OnlyPathsThatBrokeAreMended) {
    const Ground ground = meadow().ground();
    NavMesh mesh = baked(ground, {.tile_size = 8});
    Crowd crowd = crowd_on(mesh);
    for (const double z : {4, 20, 36}) send(crowd, {2, 0, z}, {38, 0, z});
    Referee referee(mesh, crowd);
    referee.run(1);
    ASSERT_TRUE(bake_tile(mesh, ground, {0, 0}));
    mesh.remove_tile({2, 2});
    EXPECT_TRUE(referee.arrive(3, 30));
    EXPECT_EQ(crowd.counters().paths, 3U);
    EXPECT_EQ(crowd.counters().repairs, 1U);
}

TEST(Changes, AWayToAMissingTileIsPartialUntilThatReturns) {
    const Ground ground = meadow().ground();
    NavMesh mesh = baked(ground, {.tile_size = 8});
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = send(crowd, {20, 0, 20}, {36, 0, 20});
    mesh.remove_tile({4, 2});
    Referee referee(mesh, crowd);
    EXPECT_TRUE(referee.rest(14));
    EXPECT_EQ(state_of(crowd, agent), AgentState::blocked);
    EXPECT_EQ(referee.events[CrowdEvent::Kind::partial_path], 1U);
    ASSERT_TRUE(bake_tile(mesh, ground, {4, 2}));
    EXPECT_TRUE(referee.arrive(1, referee.seconds + 5));
    EXPECT_FALSE(crowd.status(agent)->partial);
}

TEST(Changes, AnAgentUnderANewObstacleIsPutBesideIt) {
    Ground ground = meadow().ground();
    NavMesh mesh = baked(ground, {.tile_size = 8});
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = send(crowd, {19, 0, 20}, {35, 0, 20});
    ground.add_cylinder({.base = {20, -1, 20}, .radius = 2.5, .height = 4}).value();
    ASSERT_TRUE(bake_tile(mesh, ground, {2, 2}));
    crowd.step(0).value();
    EXPECT_NEAR(plan_distance(where(crowd, agent), {20, 0, 20}), 2.95, 0.2);
    EXPECT_TRUE(Referee(mesh, crowd).arrive(1, 20));
}

TEST(Changes, ALaterCostTurnsAnAgentAndABanWalksItOut) {
    Ground ground = meadow().ground();
    add_rectangle(ground, {15, 12}, {25, 30}, 2);
    NavMesh mesh = baked(ground, {.tile_size = 4});
    Crowd crowd = crowd_on(mesh);
    const AgentId dainty = send(crowd, {5, 0, 18}, {35, 0, 18}, {.filter = 1});
    const AgentId plain = send(crowd, {5, 0, 24}, {35, 0, 24});
    const AgentId caught = crowd.add({20, 0, 27}, {.filter = 2}).value();
    Referee referee(mesh, crowd);
    referee.run(1);
    Filter filter;
    filter.set_cost(2, 20).value();
    mesh.set_filter(1, filter).value();
    filter.ban(2).value();
    mesh.set_filter(2, filter).value();
    const MeshQuery query(mesh);
    while (referee.seconds < 27 && referee.step()) {
        ASSERT_EQ(query.area_at(where(crowd, dainty)).value(), 1);
        ASSERT_EQ(where(crowd, plain).z, 24);
    }
    EXPECT_EQ(referee.events[CrowdEvent::Kind::arrived], 2U);
    EXPECT_NEAR(where(crowd, caught).z, 30.1, 0.2);
    EXPECT_EQ(state_of(crowd, caught), AgentState::idle);
}

TEST(Changes, EditsElsewhereInEveryStepDelayNoSearch) {
    const Ground ground = river_meadow(true);
    NavMesh mesh = baked(ground, {.tile_size = 4});
    bake_tile(mesh, ground, {9, 9}).value();  // So that the index is gone before the search begins.
    const NavMesh baked_again = NavMesh::load(mesh.save().value()).value();
    Crowd crowd = crowd_on(mesh, {.plan_budget = 10});
    const AgentId agent = send(crowd, {5, 0, 5}, {35, 0, 5});
    Crowd undisturbed = crowd_on(baked_again, {.plan_budget = 10});
    const AgentId twin = send(undisturbed, {5, 0, 5}, {35, 0, 5});
    while (state_of(undisturbed, twin) == AgentState::planning) {
        ASSERT_TRUE(bake_tile(mesh, ground, {9, 9}));
        crowd.step(tick).value();
        undisturbed.step(tick).value();
    }
    EXPECT_EQ(crowd.counters().searches, 1U);
    EXPECT_EQ(state_of(crowd, agent), AgentState::moving);
}

/// Any call, with any sensible arguments.
void meddle(Crowd& crowd, AgentId agent, Random& random) {
    const Vec3 point{random.between(0, 40), 0, random.between(0, 40)};
    const std::uint32_t choice = random.below(12);
    if (choice == 0) std::ignore = crowd.teleport(agent, point);
    if (choice == 1) std::ignore = crowd.set_position(agent, point);
    if (choice == 2) std::ignore = crowd.set_velocity(agent, {point.x - 20, point.z - 20});
    if (choice == 3) std::ignore = crowd.clear_target(agent);
    if (choice == 4 && crowd.add(point)) crowd.remove(agent).value();
    if (choice == 5)
        std::ignore = crowd.set_settings(agent, {.speed = 2.0 * random.below(3),
                                                 .filter = static_cast<int>(random.below(2)),
                                                 .fixed = random.below(4) == 0});
    if (choice >= 6) std::ignore = crowd.set_target(agent, choice < 8 ? Vec3{3, 0, 3} : point);
}

TEST(Changes, AnyMixOfCallsAndEditsReplaysFromASnapshot) {
    const std::array grounds{clutter(1, 20).ground(), clutter(2, 20).ground()};
    NavMesh mesh = baked(grounds[0], {.tile_size = 8});
    Crowd crowd = crowd_on(mesh, {.capacity = 64, .plan_budget = 60});
    Crowd twin = crowd_on(mesh, {.capacity = 64, .plan_budget = 60});
    scenes::enlist(crowd, scenes::wanderers(mesh, 50, {20, 20}, 40, 15));
    Random random(7);
    std::pmr::vector<AgentId> ids;
    std::pmr::vector<std::byte> bytes;
    for (int round = 0; round < 300; ++round) {
        const MeshTilePos tile{static_cast<int>(random.below(5)), static_cast<int>(random.below(5))};
        if (round % 9 == 0) mesh.remove_tile(tile);
        if (round % 3 == 1) std::ignore = bake_tile(mesh, grounds[random.below(2)], tile);
        Filter filter;
        filter.set_cost(3, 5).value();
        if (round % 20 == 0) filter.ban(1 + static_cast<int>(random.below(2))).value();
        if (round % 10 == 0) mesh.set_filter(1, filter).value();
        crowd.snapshot(bytes).value();
        twin.restore(bytes).value();
        crowd.agents(ids);
        for (Crowd* each : {&crowd, &twin}) {
            Random same(round);
            for (const AgentId agent : ids) {
                if (same.below(20) == 0) meddle(*each, agent, same);
            }
            each->step(0).value();
            ASSERT_TRUE(Referee(mesh, *each).step(0.05));
            each->step(0.2).value();
        }
        ASSERT_EQ(crowd.hash(), twin.hash()) << round;
    }
}

}  // namespace
}  // namespace wend::testing
