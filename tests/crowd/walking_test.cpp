#include "crowd/referee.hpp"
#include "crowd/speed_limits.hpp"
#include "scenes/forest.hpp"

namespace wend::testing {
namespace {

TEST(Walking, AllSortsCrossClutterWithoutTouching) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const NavMesh mesh = baked(clutter(seed, 30).ground(), {.tile_size = 8});
        std::vector<scenes::Extra> cast = scenes::wanderers(mesh, 80, {20, 20}, 40, 15, seed);
        Random random(seed);
        for (scenes::Extra& extra : cast) {
            extra.settings = {.radius = random.between(0.15, 0.35),
                              .speed = random.between(1, 9),
                              .acceleration = random.between(3, 40),
                              .separation = random.between(0, 0.3),
                              .priority = static_cast<int>(random.below(3))};
        }
        Crowd crowd = crowd_on(mesh);
        scenes::enlist(crowd, cast);
        EXPECT_TRUE(Referee(mesh, crowd).arrive(cast.size(), 150)) << seed;
    }
}

TEST(Walking, FeetStayAtTheHeightOfTheMesh) {
    scenes::Level steps = clutter(4, 10);
    steps.add_stairs({5, 0, 5}, {35, 6, 15}, 20);
    for (const scenes::Level& level : {scenes::forest(64), steps}) {
        const NavMesh mesh = baked(level.ground(), {.tile_size = 16});
        const MeshQuery query(mesh);
        Crowd crowd = crowd_on(mesh);
        scenes::enlist(crowd, scenes::wanderers(mesh, 40, {20, 20}, 40, 15));
        std::pmr::vector<Vec3> positions;
        for (int step = 0; step < 300; ++step) {
            crowd.step(tick).value();
            crowd.positions(positions);
            for (const Vec3 at : positions)
                ASSERT_NEAR(at.y, query.nearest(at, {.reach = {1e-5, 0.5}})->position.y, 1e-5) << step;
        }
    }
}

TEST(Walking, AStepOfFiveSecondsIsAHundredShortOnes) {
    const scenes::CrowdScene scene = scenes::crowd_scene("circle", 1);
    const NavMesh mesh = scene.bake();
    Crowd hurried = scene.populate(mesh);
    Crowd steady = scene.populate(mesh);
    Referee(mesh, hurried).run(10, 5);
    Referee(mesh, steady).run(10, 0.05);
    std::pmr::vector<Vec3> first;
    std::pmr::vector<Vec3> second;
    hurried.positions(first);
    steady.positions(second);
    EXPECT_EQ(first, second);
}

TEST(Walking, APileOnOnePointPartsSmoothly) {
    const NavMesh mesh = baked(meadow().ground());
    for (const std::size_t count : {2U, 7U, 60U}) {
        Crowd crowd = crowd_on(mesh);
        for (std::size_t i = 0; i < count; ++i) ASSERT_TRUE(crowd.add({20, 0, 20}));
        EXPECT_TRUE(Referee(mesh, crowd).rest(12)) << count;
        std::pmr::vector<Vec3> at;
        crowd.positions(at);
        for (std::size_t i = 0; i < count; ++i) {
            EXPECT_LT(plan_distance(at[i], {20, 0, 20}), 1 + 0.7 * std::sqrt(count));
            for (std::size_t j = 0; j < i; ++j) ASSERT_GE(plan_distance(at[i], at[j]), 0.699);
        }
    }
}

TEST(Walking, OtherFloorsAndOtherLayersAreIgnored) {
    scenes::Level level = meadow();
    level.add_floor({0, 0}, {40, 40}, 2.1);
    const NavMesh mesh = baked(level.ground());
    for (const auto& [y, layers] : {std::pair{2.1, 1U}, {0.0, 2U}}) {
        Crowd crowd = crowd_on(mesh);
        const AgentId first = send(crowd, {15, 0, 20}, {25, 0, 20}, {.height = 2.5, .avoids = 1});
        const AgentId second = send(crowd, {25, y, 20}, {15, y, 20}, {.layers = layers, .avoids = layers});
        Referee referee(mesh, crowd);
        while (referee.seconds < 8 && referee.step()) {
            ASSERT_EQ(where(crowd, first).z, 20);
            ASSERT_EQ(where(crowd, second).z, 20);
        }
        EXPECT_EQ(referee.events[CrowdEvent::Kind::arrived], 2U);
    }
}

TEST(Walking, ShortAgentsMeetOnSteepStairs) {
    scenes::Level level = meadow();
    level.add_stairs({10, 0, 18}, {16, 5, 22}, 10);
    level.add_box({16, 0, 18}, {22, 5, 22});
    const NavMesh mesh = baked(level.ground());
    Crowd crowd = crowd_on(mesh);
    send(crowd, {7, 0, 20}, {20, 5, 20}, {.height = 0.3});
    send(crowd, {19, 5, 20}, {6, 0, 20}, {.height = 0.3});
    EXPECT_TRUE(Referee(mesh, crowd).arrive(2, 15));
}

TEST(Walking, ThePlayerIsGivenWayToAndIsNeverMoved) {
    const NavMesh mesh = baked(meadow().ground());
    Crowd crowd = crowd_on(mesh);
    std::vector<AgentId> bystanders;
    for (int i = 0; i < 10; ++i) {
        for (const double z : {19.0, 20.0, 21.0}) bystanders.push_back(crowd.add({15.0 + i, 0, z}).value());
    }
    const AgentId player = crowd.add({10, 0, 20}, {.fixed = true}).value();
    crowd.set_velocity(player, {1.2, 0}).value();
    Referee referee(mesh, crowd);
    for (Vec3 at{10, 0, 20}; at.x < 30; at.x += 1.2 * tick) {
        crowd.set_position(player, at).value();
        ASSERT_TRUE(referee.step());
        ASSERT_EQ(where(crowd, player), at);
        for (const AgentId other : bystanders) ASSERT_GT(plan_distance(where(crowd, other), at), 0.699);
    }
}

TEST(Walking, OneWhoIsPushedOffItsTargetWalksBack) {
    const NavMesh mesh = baked(meadow().ground());
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = send(crowd, {18, 0, 20}, {20, 0, 20});
    Referee referee(mesh, crowd);
    ASSERT_TRUE(referee.arrive(1, 3));
    crowd.set_position(agent, {23, 0, 22}).value();
    EXPECT_TRUE(referee.rest(8));
    EXPECT_LT(plan_distance(where(crowd, agent), {20, 0, 20}), 0.2);
    EXPECT_EQ(referee.events[CrowdEvent::Kind::arrived], 1U);
}

TEST(Walking, AnAgentKeepsToItsAccelerationAndNeverCircles) {
    const NavMesh mesh = baked(meadow().ground());
    for (const double acceleration : {0.5, 8.0, 500.0}) {
        Crowd crowd = crowd_on(mesh);
        const AgentId agent = send(crowd, {5, 0, 20}, {35, 0, 20},
                                   {.speed = 3, .acceleration = acceleration, .arrival_radius = 0});
        Referee referee(mesh, crowd);
        referee.run(4);
        const Vec3 beside = where(crowd, agent) + Vec3{0, 0, 1};
        crowd.set_target(agent, beside).value();
        for (VecXZ before = crowd.status(agent)->velocity; referee.seconds < 24 && referee.step();) {
            const VecXZ now = crowd.status(agent)->velocity;
            ASSERT_LE(size_of(now - std::exchange(before, now)), acceleration * tick + 1e-9);
        }
        EXPECT_EQ(referee.events[CrowdEvent::Kind::arrived], 1U);
        EXPECT_LE(plan_distance(where(crowd, agent), beside), 0.0011);
    }
}

TEST(Walking, SteeringByVelocitySlidesAlongWallsWithinTheSpeed) {
    const NavMesh mesh = baked(meadow().ground());
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = crowd.add({38, 0, 10}, {.speed = 2}).value();
    crowd.set_velocity(agent, {30, 40}).value();
    Referee referee(mesh, crowd);
    referee.run(5);
    EXPECT_EQ(state_of(crowd, agent), AgentState::steered);
    EXPECT_NEAR(where(crowd, agent).x, 39.65, 0.1);
    EXPECT_NEAR(crowd.status(agent)->velocity.z, 1.6, 0.05);
    crowd.set_speed(agent, 0.5).value();
    referee.run(1);
    crowd.clear_target(agent).value();
    EXPECT_TRUE(referee.rest(6.2));
    EXPECT_EQ(state_of(crowd, agent), AgentState::idle);
}

TEST(Walking, AWorldAThousandKilometresOutWalksAlike) {
    std::array<Vec3, 2> ends;
    for (const std::size_t far : {0U, 1U}) {
        const Vec3 shift{1'000'000.0 * static_cast<double>(far), 0, -1'000'000.0 * static_cast<double>(far)};
        const scenes::CrowdScene scene = scenes::crowd_scene("ten_against_ten");
        Triangles triangles = scene.level.triangles();
        triangles.transform = Transform::translation(shift);
        Ground ground;
        ground.add_triangles(triangles).value();
        const NavMesh mesh = baked(ground);
        Crowd crowd = crowd_on(mesh);
        for (const scenes::Extra& extra : scene.agents)
            send(crowd, extra.start + shift, extra.goal.value_or(Vec3{}) + shift);
        const AgentId loner = send(crowd, Vec3{-18, 0, 15} + shift, Vec3{18, 0, 18} + shift);
        Referee referee(mesh, crowd);
        referee.run(20);
        ends[far] = where(crowd, loner) - shift;
        EXPECT_TRUE(referee.arrive(21, scene.seconds));
    }
    EXPECT_LT(distance(ends[0], ends[1]), 1e-6);
}

TEST(Walking, CrowdsOnTwoMeshesAvoidEachOtherWhenSteppedTogether) {
    const NavMesh for_people = baked(meadow().ground());
    const NavMesh for_giants = baked(meadow().ground(), {.walker = Walker::large_creature()});
    Crowd people = crowd_on(for_people);
    Crowd giants = crowd_on(for_giants);
    const AgentId person = send(people, {15, 0, 20}, {25, 0, 20});
    const AgentId giant = send(giants, {25, 0, 20}, {15, 0, 20}, {.radius = 0.8});
    for (int i = 0; i < 360; ++i) {
        step_together(std::array{&people, &giants}, tick).value();
        ASSERT_GE(plan_distance(where(people, person), where(giants, giant)), 1.149);
    }
    EXPECT_EQ(state_of(people, person), AgentState::arrived);
    EXPECT_EQ(state_of(giants, giant), AgentState::arrived);
    EXPECT_TRUE(
        refused_with(step_together(std::array{&people, &people}, tick), ErrorCode::bad_argument, "twice"));
}

TEST(SpeedLimits, GiveTheNearestVelocityThatKeepsThemAll) {
    Random random(1);
    const auto any_velocity = [&] { return VecXZ{random.between(-2, 2), random.between(-2, 2)}; };
    for (std::uint32_t round = 0; round < 400; ++round) {
        detail::SpeedLimits limits;
        std::vector<std::pair<VecXZ, double>> all;
        for (std::uint32_t i = 0; i <= round % 40; ++i) {
            all.emplace_back(detail::unit(any_velocity()), random.below(8) == 0 ? 0 : random.unit());
            limits.add(all.back().first, all.back().second);
        }
        const auto keeps = [&](VecXZ velocity) {
            return std::ranges::all_of(
                all, [&](auto limit) { return detail::dot(limit.first, velocity) <= limit.second + 1e-8; });
        };
        const VecXZ wanted = any_velocity();
        const VecXZ found = limits.nearest(wanted);
        ASSERT_TRUE(keeps(found));
        for (int i = 0; i < 300 && all.size() <= detail::SpeedLimits::capacity; ++i) {
            const VecXZ other = found + any_velocity() * (0.2 * random.unit());
            ASSERT_TRUE(!keeps(other) || size_of(other - wanted) >= size_of(found - wanted) - 1e-6);
        }
    }
}

}  // namespace
}  // namespace wend::testing
