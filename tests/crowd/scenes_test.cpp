// WEND_CROWD_SEEDS=20 runs every scene with that many seeds.
#include "crowd/referee.hpp"

namespace wend::testing {
namespace {

class Scene : public ::testing::TestWithParam<std::string> {};

/// Gives the seconds to the last arrival, which must be by the deadline.
double play_out(const std::string& name, std::uint64_t seed, double deadline) {
    SCOPED_TRACE(seed);
    const scenes::CrowdScene scene = scenes::crowd_scene(name, seed);
    const NavMesh mesh = scene.bake();
    Crowd crowd = scene.populate(mesh);
    Referee referee(mesh, crowd);
    EXPECT_TRUE(referee.arrive(scene.goals(), deadline));
    const double last_arrival = referee.seconds;
    EXPECT_TRUE(referee.rest(name == "one_point" ? deadline : last_arrival + 20));
    EXPECT_EQ(referee.events[CrowdEvent::Kind::arrived], scene.goals()) << "nobody arrives twice";
    EXPECT_EQ(referee.events[CrowdEvent::Kind::partial_path], 0U);
    return last_arrival;
}

std::uint64_t seeds_for(const scenes::CrowdScene& scene) {
    if (const char* asked = std::getenv("WEND_CROWD_SEEDS")) return std::strtoull(asked, nullptr, 10);
    if (scene.seconds > 1000) return 0;
    return scene.agents.size() > 30 ? 1 : 3;
}

TEST_P(Scene, EveryoneArrivesInTimeAndThenStandsStill) {
    const scenes::CrowdScene drawn = scenes::crowd_scene(GetParam());
    for (std::uint64_t seed = 0; seed <= seeds_for(drawn) && !HasFailure(); ++seed)
        play_out(GetParam(), seed, drawn.seconds);
}

INSTANTIATE_TEST_SUITE_P(Crowds, Scene, ::testing::ValuesIn(scenes::crowd_scene_names()),
                         [](const auto& test) { return test.param; });

TEST(Scenes, TheLowerPriorityBacksOutOfAPassageWhicheverWasSentFirst) {
    for (const std::size_t loser : {0U, 1U}) {
        scenes::CrowdScene scene = scenes::crowd_scene("passage");
        scene.agents[loser].settings.priority = -1;
        scene.agents[1 - loser].settings.priority = 0;
        const NavMesh mesh = scene.bake();
        Crowd crowd = crowd_on(mesh);
        const std::vector<AgentId> ids = scenes::enlist(crowd, scene.agents);
        Referee referee(mesh, crowd);
        std::array<double, 2> backwards{};
        while (referee.seconds < scene.seconds && referee.step()) {
            backwards[0] += std::max(-crowd.status(ids[0])->velocity.x, 0.0) * tick;
            backwards[1] += std::max(crowd.status(ids[1])->velocity.x, 0.0) * tick;
        }
        EXPECT_EQ(referee.events[CrowdEvent::Kind::arrived], 2U);
        EXPECT_GT(backwards[loser], 2);
        EXPECT_LT(backwards[1 - loser], 0.1);
    }
}

TEST(Scenes, ARowWithNoWayRoundBlocksUntilItOpens) {
    scenes::Level level;
    level.add_floor({-10, -2}, {10, 2}, 0);
    const NavMesh mesh = baked(level.ground());
    Crowd crowd = crowd_on(mesh);
    std::vector<AgentId> row;
    for (int i = -2; i <= 2; ++i) row.push_back(crowd.add({0, 0, 0.7 * i}, {.fixed = true}).value());
    std::vector<AgentId> walkers;
    walkers.reserve(8);
    for (int i = 0; i < 8; ++i) walkers.push_back(send(crowd, {-2.0 - i, 0, 0}, {9.0 - i, 0, 0}));
    Referee referee(mesh, crowd);
    EXPECT_TRUE(referee.rest(13));
    EXPECT_EQ(referee.events[CrowdEvent::Kind::blocked], 8U);
    for (const AgentId walker : walkers) EXPECT_EQ(state_of(crowd, walker), AgentState::blocked);

    crowd.remove(row[3]).value();
    crowd.remove(row[4]).value();
    EXPECT_TRUE(referee.arrive(8, referee.seconds + 25));
}

TEST(Scenes, ThoseSentToOnePointStandCloseRoundIt) {
    const scenes::CrowdScene scene = scenes::crowd_scene("one_point");
    const NavMesh mesh = scene.bake();
    Crowd crowd = scene.populate(mesh);
    Referee(mesh, crowd).run(scene.seconds);
    std::pmr::vector<Vec3> positions;
    crowd.positions(positions);
    for (const Vec3 at : positions)
        EXPECT_LT(plan_distance(at, {}), 3) << "packed tight, they would reach 1.5";
}

TEST(Scenes, NobodyStepsInDislikedMud) {
    const scenes::CrowdScene scene = scenes::crowd_scene("mud", 1);
    const NavMesh mesh = scene.bake();
    Crowd crowd = crowd_on(mesh);
    const AgentId agent = scenes::enlist(crowd, scene.agents)[0];
    const MeshQuery query(mesh);
    Referee referee(mesh, crowd);
    while (referee.seconds < scene.seconds && referee.step())
        ASSERT_EQ(query.area_at(where(crowd, agent)).value(), 1);
}

TEST(Scenes, OtherRatesOfStepDoAsWell) {
    for (const char* name : {"swap", "passage", "tunnel_both_ways", "one_point", "fixed_row"}) {
        const scenes::CrowdScene scene = scenes::crowd_scene(name, 2);
        const NavMesh mesh = scene.bake();
        for (const double hz : {4, 20, 144}) {
            Crowd crowd = scene.populate(mesh);
            EXPECT_TRUE(Referee(mesh, crowd).arrive(scene.goals(), scene.seconds, 1 / hz))
                << name << " at " << hz;
        }
    }
}

}  // namespace
}  // namespace wend::testing
