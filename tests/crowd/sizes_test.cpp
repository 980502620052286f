// One crowd of several sizes on one mesh.
#include "support/sizes.hpp"

#include "crowd/referee.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

/// Steps a crowd until `done`, and checks at every tick that each agent keeps its radius from the solids.
template <class Done>
bool walk_until(const Warren& warren, const NavMesh& mesh, Crowd& crowd, double seconds, Done done) {
    Referee referee(mesh, crowd);
    std::pmr::vector<AgentId> agents;
    crowd.agents(agents);
    while (referee.seconds < seconds && referee.step()) {
        for (const AgentId agent : agents) {
            EXPECT_GE(warren.clearance(where(crowd, agent)), crowd.settings(agent)->radius - wall_tolerance)
                << "agent " << agent.index << " at " << referee.seconds;
        }
        if (done()) return true;
    }
    return false;
}

bool walk_to_state(const Warren& warren, const NavMesh& mesh, Crowd& crowd, AgentId agent, AgentState state,
                   double seconds = 60) {
    return walk_until(warren, mesh, crowd, seconds, [&] { return state_of(crowd, agent) == state; });
}

TEST(MixedCrowd, EachAgentTakesADoorThatItFits) {
    const Warren doors = Warren::doors();
    const NavMesh mesh = baked(doors.level.ground(), {.walker = {.radius = 0.3}});
    for (const auto& [radius, door] : {std::pair{0.3, 8.0}, {0.8, 16.0}, {1.5, 28.0}}) {
        Crowd crowd = crowd_on(mesh);
        const AgentId agent = send(crowd, {10, 0, 8}, {30, 0, 8}, {.radius = radius, .speed = 3.5});
        ASSERT_TRUE(walk_until(doors, mesh, crowd, 20, [&] { return where(crowd, agent).x > 20; }));
        EXPECT_NEAR(where(crowd, agent).z, door, 0.7);
        Route route;
        crowd.route(agent, route).value();
        EXPECT_GE(doors.clearance(route), radius - wall_tolerance);
        EXPECT_TRUE(walk_to_state(doors, mesh, crowd, agent, AgentState::arrived, 8));
    }
}

TEST(MixedCrowd, ThoseTooWideForEveryDoorEndBlockedAndGoOnWhenOneOpens) {
    const Warren doors = Warren::doors();
    NavMesh mesh = baked(doors.level.ground(), {.tile_size = 4});
    const ObstacleId crate = mesh.add_obstacle(Block{{20, 0, 29}, {0.4, 2, 2}}).value();
    mesh.update();
    Crowd crowd = crowd_on(mesh);
    const std::array agents{send(crowd, {10, 0, 8}, {30, 0, 8}, {.radius = 1.5, .speed = 3.5}),
                            send(crowd, {6, 0, 8}, {30, 0, 8}, {.radius = 1.5, .speed = 3.5})};
    for (const AgentId agent : agents) {
        EXPECT_TRUE(walk_to_state(doors, mesh, crowd, agent, AgentState::blocked));
        EXPECT_TRUE(crowd.status(agent)->partial);
    }
    EXPECT_TRUE(Referee(mesh, crowd).rest(20));
    const std::uint64_t searches = crowd.counters().searches;
    mesh.add_obstacle(Cylinder{{38, 0, 38}, 0.2, 2}).value();
    mesh.update();
    Referee(mesh, crowd).run(2);
    EXPECT_EQ(crowd.counters().searches, searches);

    mesh.remove_obstacle(crate).value();
    mesh.update();
    for (const AgentId agent : agents)
        EXPECT_TRUE(walk_to_state(doors, mesh, crowd, agent, AgentState::arrived));
}

TEST(MixedCrowd, ALoneAgentOfAnySizeEndsWhereItsPathDoes) {
    for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
        Random random(seed);
        const Warren warren = Warren::generated(seed);
        const NavMesh mesh = baked(warren.level.ground(), {.tile_size = seed % 2 == 0 ? 8.0 : 32});
        MeshQuery query(mesh);
        Route route;
        for (int trip = 0; trip < 4; ++trip) {
            SCOPED_TRACE(::testing::Message() << "seed " << seed << ", trip " << trip);
            const QueryOptions body{.radius = random.between(0.4, 1.8)};
            const Result<MeshPoint> start = query.nearest(warren.any_point(random), body);
            const Result<MeshPoint> goal = query.nearest(warren.any_point(random), body);
            if (!start || !goal) continue;
            const bool is_joined =
                query.find_path(*start, *goal, route, {.radius = body.radius}) == PathStatus::complete;
            Crowd crowd = crowd_on(mesh);
            const double speed = random.between(1.4, 5);
            const AgentId agent =
                send(crowd, start->position, goal->position, {.radius = body.radius, .speed = speed});
            const double seconds = 1.2 * route.length() / speed + 4;
            ASSERT_TRUE(walk_to_state(warren, mesh, crowd, agent,
                                      is_joined ? AgentState::arrived : AgentState::blocked, seconds));
            EXPECT_LT(distance(where(crowd, agent), route.points().back().position), 0.3);
        }
    }
}

/// Adds agents of three sizes where they fit, and sends them anywhere.
void muster(const Warren& warren, const NavMesh& mesh, Crowd& crowd, Random& random, int count) {
    const MeshQuery query(mesh);
    for (int i = 0; i < count; ++i) {
        const double radius = std::array{0.35, 0.6, 0.35, 1.2, 0.6}[i % 5];
        const Result<MeshPoint> start = query.nearest(warren.any_point(random), {.radius = radius});
        const Result<MeshPoint> goal =
            query.nearest(i % 3 == 0 ? warren.at(20, 20) : warren.any_point(random));
        if (start && goal) send(crowd, start->position, goal->position, {.radius = radius, .speed = 3});
    }
}

TEST(MixedCrowd, NoJostlingTakesAnAgentTooNearAWall) {
    for (std::uint64_t seed = 0; seed < seeds(4); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Warren warren = Warren::generated(seed);
        const NavMesh mesh = baked(warren.level.ground(), {.tile_size = 8});
        Crowd crowd = crowd_on(mesh);
        muster(warren, mesh, crowd, random, 50);
        walk_until(warren, mesh, crowd, 20, [] { return false; });
    }
}

TEST(MixedCrowd, ItKeepsItsRadiiUnderEditsAndReplaysFromAnySnapshot) {
    for (std::uint64_t seed = 0; seed < seeds(3); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Warren warren = Warren::generated(seed);
        NavMesh mesh = baked(warren.level.ground(), {.tile_size = 8});
        Crowd crowd = crowd_on(mesh, {.plan_budget = 40});
        muster(warren, mesh, crowd, random, 25);
        std::pmr::vector<AgentId> agents;
        std::pmr::vector<std::byte> bytes;
        crowd.agents(agents);
        for (int round = 0; round < 25; ++round) {
            const Cylinder post{warren.any_point(random), random.between(0.1, 1), 2};
            mesh.add_obstacle(post).value();
            mesh.update();
            crowd.step(tick).value();
            const NavMesh other_mesh = NavMesh::load(mesh.save().value()).value();
            Crowd other = crowd_on(other_mesh, {.plan_budget = 40});
            crowd.snapshot(bytes).value();
            other.restore(bytes).value();
            for (int step = 0; step < 12; ++step) {
                for (const AgentId agent : agents) {
                    if (state_of(crowd, agent) == AgentState::parked) continue;
                    const Vec3 at = where(crowd, agent);
                    ASSERT_GE(std::min(warren.clearance(at), plan_distance(at, post.base) - post.radius),
                              crowd.settings(agent)->radius - wall_tolerance);
                }
                crowd.step(tick).value();
                other.step(tick).value();
                ASSERT_EQ(crowd.hash(), other.hash()) << "round " << round << ", step " << step;
            }
        }
    }
}

TEST(MixedCrowd, AnAgentTurnsAsideWhenItsDoorIsNarrowed) {
    const Warren doors = Warren::doors();
    NavMesh mesh = baked(doors.level.ground(), {.tile_size = 4});
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = send(crowd, {4, 0, 15}, {30, 0, 15}, {.radius = 0.8, .speed = 3.5});
    crowd.step(0.1).value();
    mesh.add_obstacle(Block{{20, 0, 16.8}, {0.4, 2, 0.6}}).value();
    mesh.update();
    ASSERT_TRUE(walk_until(doors, mesh, crowd, 7, [&] { return where(crowd, agent).x > 20; }));
    EXPECT_GT(where(crowd, agent).z, 26);
}

TEST(MixedCrowd, ASizeLeftUnsetIsTheMeshs) {
    const NavMesh mesh = baked(meadow().ground(), {.walker = Walker::small_creature()});
    Crowd crowd = crowd_on(mesh);
    const AgentSettings settings = crowd.settings(crowd.add({5, 0, 5}).value()).value();
    EXPECT_EQ(settings.radius, 0.15);
    EXPECT_EQ(settings.height, 0.5);
    EXPECT_TRUE(crowd.add({9, 0, 5}, {.height = 3.5}));
    EXPECT_TRUE(crowd_on(baked(meadow().ground(), {.walker = {.radius = 3}})).add({9, 0, 9}));
}

TEST(MixedCrowd, ATallAgentKeepsFromUnderALowBeam) {
    Warren doors = Warren::doors();
    doors.level.add_box({19.8, 2.2, 7}, {20.2, 9, 9});
    const NavMesh mesh = baked(doors.level.ground(), {.more_heights = {3}});
    for (const auto& [height, door] : {std::pair{0.0, 8.0}, {2.5, 16.0}, {9.0, 16.0}}) {
        Crowd crowd = crowd_on(mesh);
        const AgentId agent = send(crowd, {15, 0, 8}, {25, 0, 8}, {.height = height, .speed = 3.5});
        ASSERT_TRUE(walk_until(doors, mesh, crowd, 10, [&] { return where(crowd, agent).x > 20; }));
        EXPECT_NEAR(where(crowd, agent).z, door, 1);
    }
}

TEST(MixedCrowd, ATargetByAWallIsReachedOnlyIfTheBodyThenCoversIt) {
    const Warren doors = Warren::doors();
    const NavMesh mesh = baked(doors.level.ground());
    Crowd crowd = crowd_on(mesh);
    const AgentId by_wall = send(crowd, {10, 0, 20}, {19, 0, 21}, {.radius = 1.5, .speed = 3.5});
    const AgentId in_door = send(crowd, {10, 0, 8}, {20, 0, 8}, {.radius = 1.5, .speed = 3.5});
    EXPECT_TRUE(walk_to_state(doors, mesh, crowd, by_wall, AgentState::arrived));
    EXPECT_TRUE(walk_to_state(doors, mesh, crowd, in_door, AgentState::blocked));
}

TEST(MixedCrowd, OneThatGrowsOrIsAddedWithNoRoomWalksOut) {
    Warren warren;
    warren.add_solid({20, 0, 9.4}, {8, 10}, 0);
    warren.add_solid({20, 0, 30.6}, {8, 10}, 0);
    const NavMesh mesh = baked(warren.level.ground());
    for (const bool grows : {false, true}) {
        Crowd crowd = crowd_on(mesh);
        const AgentId agent = send(crowd, {19, 0, 20}, {4, 0, 4}, {.radius = grows ? 0.35 : 1, .speed = 3.5});
        crowd.step(0.1).value();
        crowd.set_settings(agent, {.radius = 1, .speed = 3.5}).value();
        Referee referee(mesh, crowd);
        while (where(crowd, agent).x > 11 && referee.seconds < 5) referee.step();
        EXPECT_TRUE(walk_to_state(warren, mesh, crowd, agent, AgentState::arrived, 8));
    }
}

TEST(MixedCrowd, AWideAgentTakesALinkAndGoesRoundAFixedOne) {
    NavMesh mesh = baked(river_meadow(false));
    mesh.add_link({.from = {17.6, 0, 8}, .to = {22.4, 0, 8}, .id = 1, .max_radius = 1}).value();
    mesh.add_link({.from = {17.6, 0, 30}, .to = {22.4, 0, 30}, .id = 2}).value();
    Crowd crowd = crowd_on(mesh);
    crowd.add({15, 0, 19}, {.radius = 1.5, .fixed = true}).value();
    const AgentId agent = send(crowd, {16, 0, 8}, {30, 0, 8}, {.radius = 1.5, .speed = 3.5});
    Referee referee(mesh, crowd);
    while (state_of(crowd, agent) != AgentState::crossing && referee.seconds < 15) referee.step();
    EXPECT_EQ(crowd.status(agent)->link, 2U);
    EXPECT_TRUE(referee.arrive(1, 30));
}

}  // namespace
}  // namespace wend::testing
