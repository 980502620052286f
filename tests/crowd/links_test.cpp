// Crowds over links, past obstacles and through tiles that come and go.
#include "crowd/referee.hpp"

namespace wend::testing {
namespace {

using Kind = CrowdEvent::Kind;

NavMesh river_with_link(bool ford = false) {
    NavMesh mesh = baked(river_meadow(ford), {.tile_size = 8});
    mesh.add_link({{17, 0, 10}, {23, 0, 10}, 5}).value();
    return mesh;
}

TEST(CrowdLinks, AnAgentCrossesByItself) {
    const NavMesh mesh = river_with_link();
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = send(crowd, {12, 0, 10}, {28, 0, 10});
    Referee referee(mesh, crowd);
    referee.run(1);
    Route route;
    crowd.route(agent, route).value();
    EXPECT_EQ(route.point(1)->link, 5U);
    referee.run(4);
    EXPECT_EQ(state_of(crowd, agent), AgentState::crossing);
    EXPECT_EQ(crowd.status(agent)->link, 5U);
    EXPECT_TRUE(referee.arrive(1, 14));
    EXPECT_EQ(referee.events[Kind::link], 1U);
}

TEST(CrowdLinks, AnAgentWaitsForTheGameAndThenForRoom) {
    const NavMesh mesh = river_with_link();
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = send(crowd, {15, 0, 10}, {28, 0, 10}, {.crosses_links = false});
    const AgentId giant = crowd.add({24, 0, 10}, {.radius = 2, .fixed = true}).value();
    crowd.set_position(giant, {23, 0, 10}).value();
    EXPECT_TRUE(refused_with(crowd.finish_link(agent), ErrorCode::bad_argument, "not at_link"));
    Referee referee(mesh, crowd);
    EXPECT_TRUE(referee.rest(4));
    EXPECT_EQ(state_of(crowd, agent), AgentState::at_link);
    EXPECT_EQ(crowd.status(agent)->link_end, (Vec3{23, 0, 10}));
    crowd.set_position(agent, {20, 3, 10}).value();
    crowd.finish_link(agent).value();
    referee.run(3);
    EXPECT_EQ(state_of(crowd, agent), AgentState::crossing);
    crowd.remove(giant).value();
    EXPECT_TRUE(referee.arrive(1, referee.seconds + 6));
}

TEST(CrowdLinks, TwoThrongsPassOnOneWithoutOverlapOrJam) {
    for (const bool one_goal : {false, true}) {
        const NavMesh mesh = river_with_link();
        Crowd crowd = crowd_on(mesh);
        for (int i = 0; i < 30; ++i) {
            const Vec3 offset{1.0 * (i % 5), 0, 1.0 * (i - i % 5) / 5};
            const Vec3 spread = one_goal ? Vec3{} : offset;
            send(crowd, Vec3{8, 0, 7} + offset, Vec3{33, 0, 25} + spread);
            send(crowd, Vec3{28, 0, 7} + offset, Vec3{3, 0, 25} + spread);
        }
        Referee referee(mesh, crowd);
        EXPECT_TRUE(referee.arrive(60, 150)) << referee.events[Kind::arrived];
        EXPECT_EQ(referee.events[Kind::link], 60U);
    }
}

TEST(CrowdLinks, AClosedLinkTurnsThoseNotYetOnIt) {
    NavMesh mesh = river_with_link(true);
    Crowd crowd = crowd_on(mesh);
    for (const double x : {16, 8}) send(crowd, {x, 0, 10}, {x + 20, 0, 10});
    Referee referee(mesh, crowd);
    referee.run(2);
    mesh.set_link_open(5, false);
    EXPECT_TRUE(referee.arrive(2, 45));
    EXPECT_EQ(referee.events[Kind::link], 1U);
}

TEST(CrowdLinks, ARollbackOfMeshAndCrowdRepeats) {
    NavMesh mesh = river_with_link(true);
    Crowd crowd = crowd_on(mesh);
    for (int i = 0; i < 12; ++i) send(crowd, {10 + i * 0.5, 0, 4.0 + i}, {30, 0, 12});
    const auto play = [&](int first, int last) {
        std::vector<std::uint64_t> hashes;
        for (int step = first; step < last; ++step) {
            if (step % 60 == 0)
                static_cast<void>(mesh.add_obstacle(Cylinder{{25 + step / 100.0, 0, 11}, 0.4, 2}));
            if (step == 250) mesh.set_link_open(5, false);
            mesh.update();
            crowd.step(tick).value();
            hashes.push_back(crowd.hash() ^ mesh.hash());
        }
        return hashes;
    };
    play(0, 130);
    std::pmr::vector<std::byte> world;
    std::pmr::vector<std::byte> walkers;
    mesh.snapshot(world).value();
    crowd.snapshot(walkers).value();
    const std::vector<std::uint64_t> first = play(130, 400);
    mesh.restore(world).value();
    crowd.restore(walkers).value();
    EXPECT_EQ(play(130, 400), first);
}

TEST(CrowdObstacles, TwoCylindersTurnAWalkerOnItsWay) {
    NavMesh mesh = baked(meadow().ground(), {.tile_size = 20});
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = send(crowd, {10, 0, 20}, {30, 0, 20});
    const AgentId idler = crowd.add({20.2, 0, 21.5}).value();
    Referee referee(mesh, crowd);
    referee.run(3);
    for (const double z : {18.75, 21.25}) EXPECT_TRUE(mesh.add_obstacle(Cylinder{{20, 0, z}, 1, 2}));
    mesh.update();
    crowd.step(tick).value();
    EXPECT_GE(plan_distance(where(crowd, idler), {20, 0, 21.25}), 1.35);
    while (where(crowd, agent).x < 20 && referee.seconds < 15 && referee.step()) {
    }
    EXPECT_GT(std::abs(where(crowd, agent).z - 20), 2.5);
    EXPECT_TRUE(referee.arrive(1, 20));
}

TEST(CrowdObstacles, ALockedDoorHoldsAWalkerUntilItOpens) {
    NavMesh mesh = baked(river_meadow(true));
    Filter keyless;
    keyless.set_exclude(1);
    mesh.set_filter(0, keyless).value();
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = send(crowd, {12, 0, 30}, {28, 0, 30});
    Referee referee(mesh, crowd);
    referee.run(1);
    const Box ford{{17, -1, 27}, {23, 1, 33}};
    EXPECT_TRUE(mesh.set_flags(ford, 2, 1));
    referee.run(12);
    EXPECT_EQ(state_of(crowd, agent), AgentState::blocked);
    EXPECT_LE(where(crowd, agent).x, 18);
    EXPECT_TRUE(mesh.set_flags(ford, 2, 0));
    EXPECT_TRUE(referee.arrive(1, referee.seconds + 12));
}

}  // namespace
}  // namespace wend::testing
