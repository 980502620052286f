// Paths that edits break, and searches that edits interrupt.
#include "crowd/referee.hpp"
#include "scenes/forest.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

PathStatus route_status(const Crowd& crowd, AgentId agent) {
    Route route;
    crowd.route(agent, route).value();
    return route.status();
}

TEST(Mending, AWallFarAheadTakesNoWholeSearchAndTheNearestComeFirst) {
    scenes::Level level;
    level.add_floor({0, 0}, {200, 16}, 0);
    NavMesh mesh = baked(level.ground(), {.tile_size = 16});
    Crowd crowd = crowd_on(mesh, {.plan_budget = 30});
    std::vector<AgentId> ids(12);
    for (std::size_t i = 0; i < ids.size(); ++i)
        ids[i] = send(crowd, {5 + 10.0 * static_cast<double>(i), 0, 8}, {195, 0, 8});
    for (int i = 0; i < 10; ++i) crowd.step(tick).value();
    crowd.reset_counters();
    mesh.add_obstacle(Block{{170, 0, 8}, {0.3, 2, 2}}).value();
    mesh.update();
    const auto is_whole = [&](AgentId agent) { return route_status(crowd, agent) == PathStatus::complete; };
    for (int i = 0; i < 20; ++i) {
        crowd.step(tick).value();
        EXPECT_TRUE(std::ranges::is_sorted(ids, {}, is_whole));
    }
    EXPECT_TRUE(std::ranges::all_of(ids, is_whole));
    EXPECT_EQ(crowd.counters().searches, 0U);
    EXPECT_EQ(crowd.counters().repairs, ids.size());
    EXPECT_TRUE(Referee(mesh, crowd).arrive(ids.size(), 160));
}

TEST(Mending, GivesWayToAWholeSearchWhenTheWayRoundIsLong) {
    NavMesh mesh = baked(meadow().ground(), {.tile_size = 8});
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = send(crowd, {2, 0, 2}, {38, 0, 2});
    crowd.step(tick).value();
    mesh.add_obstacle(Block{{20, 0, 17}, {0.3, 2, 36}}).value();
    mesh.update();
    crowd.step(tick).value();
    Route route;
    crowd.route(agent, route).value();
    EXPECT_EQ(route.status(), PathStatus::complete);
    EXPECT_LT(route.length(), 2 * std::hypot(18, 33.5) + 1);
}

TEST(Mending, ACrateThatNeverRestsOnTheWayStarvesNobodyAndBreaksNoBudget) {
    const scenes::Forest wood{256};
    const auto in_wood = [&](double x, double z) { return Vec3{x, wood.height(x, z), z}; };
    NavMesh mesh = baked(wood.level().ground(), {.tile_size = 16});
    const Vec3 start = in_wood(90, 128);
    const Vec3 goal = in_wood(170, 128);
    Route best;
    ASSERT_EQ(MeshQuery(mesh).find_path(start, goal, best), PathStatus::complete);
    Crowd crowd = crowd_on(mesh, {.plan_budget = 20});
    const std::array ids{send(crowd, start, goal, {.speed = 6}),
                         send(crowd, in_wood(88, 130), goal, {.speed = 6})};
    const std::array crates{mesh.add_obstacle(Cylinder{start, 1, 2}).value(),
                            mesh.add_obstacle(Cylinder{goal, 1, 2}).value()};
    double walked = 0;
    for (int frame = 0;
         state_of(crowd, ids[0]) != AgentState::arrived || state_of(crowd, ids[1]) != AgentState::arrived;
         ++frame) {
        ASSERT_LT(frame * tick, 8 + best.length() / 6 * 1.1);
        const double sway = frame % 40 * 0.05;
        mesh.move_obstacle(crates[0], Cylinder{in_wood(85, 133 + sway), 0.5, 2}).value();
        mesh.move_obstacle(crates[1], Cylinder{in_wood(174, 131 + sway), 0.5, 2}).value();
        mesh.update();
        const Vec3 from = where(crowd, ids[0]);
        const std::uint64_t before = crowd.counters().expanded;
        crowd.step(tick).value();
        ASSERT_LE(crowd.counters().expanded - before, 20U);
        walked += distance(from, where(crowd, ids[0]));
    }
    EXPECT_LT(walked, 1.05 * best.length());
}

TEST(Mending, ASearchThatHasEnteredAnEditedTileSurvivesTheNextEditElsewhere) {
    scenes::Level level;
    level.add_floor({0, 0}, {200, 16}, 0);
    level.add_floor({0, 100}, {16, 116}, 0);
    for (int i = 1; i < 48; ++i) {
        const double z = i % 2 == 0 ? 4 : -1;
        level.add_box({4.0 * i, 0, z}, {4.0 * i + 0.5, 2, z + 13});
    }
    NavMesh mesh = baked(level.ground(), {.tile_size = 8});
    Crowd crowd = Crowd::create(mesh, {.plan_budget = 5}).value();
    send(crowd, {1, 0, 8}, {198, 0, 8});
    const auto edit_after = [&](int steps, Vec3 place) {
        for (int i = 0; i < steps; ++i) crowd.step(tick).value();
        mesh.add_obstacle(Cylinder{place, 0.2, 2}).value();
        mesh.update();
    };
    edit_after(2, {42, 0, 8});
    edit_after(15, {8, 0, 108});
    edit_after(100, {8, 0, 104});
    EXPECT_EQ(crowd.counters().paths, 1U);
    EXPECT_EQ(crowd.counters().searches, 1U);
}

TEST(Mending, AfterAnyWallsEveryoneWhoCanArrivesAndNobodyElseDoes) {
    for (std::uint64_t seed = 0; seed < seeds(6) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        NavMesh mesh = baked(clutter(seed, 8).ground(), {.tile_size = seed % 2 == 0 ? 8.0 : 32.0});
        Crowd crowd = crowd_on(mesh, {.plan_budget = 10 + random.below(100)});
        const auto somewhere = [&] {
            Result<MeshPoint> point = Error(ErrorCode::off_map, "");
            while (!point)
                point = MeshQuery(mesh).nearest({random.between(1, 39), 0, random.between(1, 39)},
                                                {.reach = {20, 0.2}});
            return point->position;
        };
        std::vector<std::pair<AgentId, Vec3>> errands(16);
        for (auto& [agent, target] : errands)
            agent = send(crowd, somewhere(), target = somewhere(), {.speed = 3, .avoids = 0});
        std::vector<ObstacleId> walls;
        for (int frame = 0; frame < 150; ++frame) {
            const Block wall{somewhere(), {random.between(1, 9), 2, 0.3}, random.between(0, tau)};
            if (walls.size() < 25) walls.push_back(mesh.add_obstacle(wall).value());
            mesh.move_obstacle(walls[random.below(static_cast<std::uint32_t>(walls.size()))], wall).value();
            mesh.update();
            crowd.step(tick).value();
        }
        for (int frame = 0; frame < 1500; ++frame) crowd.step(tick).value();
        const MeshQuery query(mesh);
        for (const auto& [agent, target] : errands) {
            if (state_of(crowd, agent) == AgentState::parked || !is_walkable(query, target)) continue;
            const bool can = query.reachable(where(crowd, agent), target).value();
            EXPECT_EQ(state_of(crowd, agent), can ? AgentState::arrived : AgentState::blocked) << agent.index;
            EXPECT_TRUE(!can || distance(where(crowd, agent), target) < 1) << agent.index;
        }
    }
}

}  // namespace
}  // namespace wend::testing
