#include "crowd/referee.hpp"
#include "scenes/forest.hpp"

namespace wend::testing {
namespace {

TEST(Calls, EachRefusalNamesItsCauseAndChangesNothing) {
    const NavMesh mesh = baked(meadow().ground());
    EXPECT_TRUE(refused_with(Crowd::create(mesh, {.capacity = 0}), ErrorCode::bad_argument, "capacity 0"));
    EXPECT_TRUE(
        refused_with(Crowd::create(mesh, {.max_radius = NAN}), ErrorCode::bad_argument, "max_radius"));
    EXPECT_TRUE(
        refused_with(Crowd::create(mesh, {.plan_budget = 0}), ErrorCode::bad_argument, "plan_budget"));
    Crowd crowd = crowd_on(mesh, {.capacity = 2, .max_radius = 0.5});
    const AgentId agent = send(crowd, {5, 0, 5}, {30, 0, 30});
    crowd.step(tick).value();
    const std::uint64_t hash = crowd.hash();

    EXPECT_TRUE(refused_with(crowd.add({90, 0, 5}), ErrorCode::off_map, "no walkable ground"));
    EXPECT_TRUE(refused_with(crowd.set_target(agent, {90, 0, 5}), ErrorCode::off_map, "the target"));
    EXPECT_TRUE(refused_with(crowd.teleport(agent, {90, 0, 5}), ErrorCode::off_map, "no walkable ground"));
    EXPECT_TRUE(refused_with(crowd.set_position(agent, {NAN, 0, 5}), ErrorCode::bad_argument, "not finite"));
    EXPECT_TRUE(refused_with(crowd.set_velocity(agent, {NAN, 0}), ErrorCode::bad_argument, "velocity"));
    EXPECT_TRUE(refused_with(crowd.set_speed(agent, -1), ErrorCode::bad_argument, "speed -1"));
    for (const auto& [settings, words] : {std::pair{AgentSettings{.radius = 0.6}, "max_radius"},
                                          {{.height = -1}, "height"},
                                          {{.radius = NAN}, "radius"},
                                          {{.acceleration = NAN}, "acceleration"},
                                          {{.separation = -1}, "separation"},
                                          {{.arrival_radius = -1}, "arrival"},
                                          {{.filter = 16}, "filter 16"},
                                          {{.priority = 128}, "priority"}}) {
        EXPECT_TRUE(refused_with(crowd.add({9, 0, 9}, settings), ErrorCode::bad_argument, words));
        EXPECT_TRUE(refused_with(crowd.set_settings(agent, settings), ErrorCode::bad_argument, words));
    }
    for (const double dt : {-0.1, 61.0, double{NAN}, double{INFINITY}})
        EXPECT_TRUE(refused_with(crowd.step(dt), ErrorCode::bad_argument, "dt"));
    EXPECT_EQ(crowd.hash(), hash);

    const AgentId post = crowd.add({9, 0, 9}, {.fixed = true}).value();
    EXPECT_TRUE(refused_with(crowd.set_target(post, {5, 0, 5}), ErrorCode::bad_argument, "fixed"));
    EXPECT_TRUE(refused_with(crowd.add({12, 0, 9}), ErrorCode::over_limit, "capacity is 2"));
}

TEST(Calls, AnIdIsStaleOnceItsAgentIsRemoved) {
    const NavMesh mesh = baked(meadow().ground());
    Crowd crowd = crowd_on(mesh);
    const AgentId first = send(crowd, {5, 0, 5}, {30, 0, 30});
    const AgentId second = crowd.add({7, 1, 5}).value();
    crowd.remove(first).value();
    std::pmr::vector<Vec3> positions;
    crowd.positions(positions);
    EXPECT_EQ(positions, (std::pmr::vector<Vec3>{{7, 0, 5}}));
    const AgentId third = crowd.add({9, 0, 5}).value();
    EXPECT_EQ(third.index, first.index);
    for (const AgentId gone : {first, AgentId{}, AgentId{900, 1}}) {
        EXPECT_TRUE(refused_with(crowd.status(gone), ErrorCode::stale, "removed"));
        EXPECT_TRUE(refused_with(crowd.remove(gone), ErrorCode::stale, "removed"));
    }
    crowd.step(1).value();
    std::pmr::vector<AgentId> ids;
    crowd.agents(ids);
    EXPECT_EQ(ids, (std::pmr::vector<AgentId>{third, second}));
    EXPECT_EQ(where(crowd, third), (Vec3{9, 0, 5})) << "it inherits no order";
}

TEST(Calls, ACrowdFollowsAMovedMeshAndEndsWithIt) {
    CountingResource memory;
    std::optional<NavMesh> first = baked(meadow().ground());
    Crowd crowd = Crowd::create(*first, {}, &memory).value();
    std::ignore = crowd_on(*first);  // One that goes before the mesh does.
    const AgentId agent = send(crowd, {5, 0, 5}, {8, 0, 5});
    NavMesh second = std::move(*first);
    first.reset();
    EXPECT_TRUE(Referee(second, crowd).arrive(1, 4));

    second = baked(meadow().ground());
    EXPECT_TRUE(crowd.ended());
    EXPECT_LT(memory.bytes(), 200U);
    EXPECT_EQ(crowd.size(), 0U);
    EXPECT_TRUE(crowd.events().empty());
    EXPECT_GT(crowd.counters().micros, 0);
    EXPECT_TRUE(refused_with(crowd.step(tick), ErrorCode::stale, "ended"));
    EXPECT_TRUE(refused_with(crowd.status(agent), ErrorCode::stale, "ended"));
    EXPECT_TRUE(refused_with(crowd.add({5, 0, 5}), ErrorCode::stale, "ended"));
    const Crowd orphan = crowd_on(baked(meadow().ground()));
    EXPECT_TRUE(orphan.ended());
}

TEST(Calls, EventsComeOnceEachByIndexAndKind) {
    const NavMesh mesh = baked(river_meadow(false));
    Crowd crowd = crowd_on(mesh);
    const AgentId late = send(crowd, {5, 0, 5}, {12, 0, 5});
    const AgentId cut_off = send(crowd, {12, 0, 15}, {30, 0, 15});
    const AgentId early = send(crowd, {5, 0, 25}, {5, 0, 25}, {.speed = 0});
    crowd.step(10).value();
    using enum CrowdEvent::Kind;
    const std::vector<CrowdEvent> expected{
        {late, arrived}, {cut_off, partial_path}, {cut_off, blocked}, {early, arrived}};
    EXPECT_TRUE(std::ranges::equal(crowd.events(), expected));
    EXPECT_TRUE(crowd.status(cut_off)->partial);
    EXPECT_NEAR(where(crowd, cut_off).x, 17.6, 0.3);
    crowd.set_target(late, {12, 0, 5}).value();
    crowd.step(10).value();
    EXPECT_TRUE(crowd.events().empty());
}

TEST(Calls, ACorrectionKeepsThePathAndATeleportPlansAnother) {
    const NavMesh mesh = baked(river_meadow(true));
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = send(crowd, {5, 0, 5}, {35, 0, 5});
    Referee referee(mesh, crowd);
    referee.run(1);
    crowd.set_position(agent, {30, 0, where(crowd, agent).z}).value();
    EXPECT_NEAR(where(crowd, agent).x, 17.6, 0.1) << "the river stops it";
    Route route;
    Route shortest;
    crowd.route(agent, route).value();
    MeshQuery(mesh).find_path(where(crowd, agent), {35, 0, 5}, shortest);
    EXPECT_NEAR(route.length(), shortest.length(), 0.5);
    referee.run(1);
    EXPECT_EQ(crowd.counters().paths, 1U);
    crowd.teleport(agent, {30, 0, 5}).value();
    EXPECT_EQ(crowd.status(agent)->velocity, VecXZ{});
    EXPECT_TRUE(referee.arrive(1, 6.5));
}

TEST(Calls, AFixedAgentThatIsLetGoReturnsToTheGround) {
    const NavMesh mesh = baked(meadow().ground());
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = send(crowd, {5, 0, 5}, {35, 0, 5});
    crowd.set_settings(agent, {.fixed = true}).value();
    crowd.set_position(agent, {10, 3, 10}).value();
    crowd.set_velocity(agent, {9, 0}).value();
    crowd.step(1).value();
    EXPECT_EQ(where(crowd, agent), (Vec3{10, 3, 10}));
    crowd.set_settings(agent, {}).value();
    EXPECT_EQ(where(crowd, agent), (Vec3{10, 0, 10}));
    EXPECT_TRUE(Referee(mesh, crowd).rest(1));
}

TEST(Calls, StepsAllocateNothingAndAgentsLeaveNothingBehind) {
    const NavMesh mesh = baked(scenes::forest(256).ground());
    const std::vector<scenes::Extra> cast = scenes::wanderers(mesh, 1000, {128, 128}, 256, 80);
    CountingResource memory;
    Crowd crowd = Crowd::create(mesh, {.capacity = 1000}, &memory).value();
    const std::size_t allocations = memory.allocations();
    const std::size_t bytes = memory.bytes();
    for (int round = 0; round < 3; ++round) {
        const std::vector<AgentId> ids = scenes::enlist(crowd, cast);
        for (int i = 0; i < 30; ++i) crowd.step(tick).value();
        for (const AgentId id : ids) crowd.remove(id).value();
    }
    EXPECT_GE(crowd.counters().paths, 3000U);
    EXPECT_EQ(memory.allocations(), allocations);
    EXPECT_EQ(memory.bytes(), bytes);
}

}  // namespace
}  // namespace wend::testing
