// Generated worlds, in which a streamed mesh must answer as the whole one does.
#include <wend/crowd.hpp>

#include "mesh/stream/twin_worlds.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

template <class Check>
void for_each_world(std::uint64_t usual, Check check) {
    for (std::uint64_t seed = 0; seed < seeds(usual); ++seed) {
        SCOPED_TRACE(seed);
        TwinWorlds worlds(seed);
        check(worlds);
    }
}

void expect_same_verdicts(TwinWorlds& worlds) {
    const MeshQuery whole(worlds.whole);
    const MeshQuery streamed(worlds.streamed);
    for (int trip = 0; trip < 40; ++trip) {
        const Vec3 from = worlds.somewhere();
        const Vec3 to = worlds.beside_a_wall();
        keep_round(worlds.streamed, from, 6, 14);
        const Result<bool> answer = streamed.reachable(from, to);
        ASSERT_TRUE(answer.ok() || answer.error().code() == ErrorCode::not_resident) << answer.error().message();
        ASSERT_EQ(whole.reachable(from, to).value(), !answer.ok() || *answer) << "trip " << trip;
    }
}

TEST(AsWhole, AGoalBesideAWallIsReachableOrNotWhateverHasBeenEdited) { for_each_world(6, expect_same_verdicts); }

void expect_slices_to_agree(TwinWorlds& worlds) {
    MeshQuery query(worlds.streamed);
    Route route;
    Route sliced;
    for (int trip = 0; trip < 12; ++trip) {
        const Vec3 from = worlds.somewhere();
        const Vec3 to = worlds.beside_a_wall();
        keep_round(worlds.streamed, from, 6, 14);
        const PathStatus expected = MeshQuery(worlds.streamed).find_path(from, to, route);
        const std::uint64_t budget = 1 + worlds.random.below(20);
        std::uint64_t expanded = query.counters().expanded;
        PathStatus status = query.find_path(from, to, sliced, {.budget = budget});
        for (; status == PathStatus::budget_spent; status = query.resume(sliced)) {
            ASSERT_LE(query.counters().expanded - expanded, budget);
            std::ignore = query.reachable(from, worlds.anywhere());
            expanded = query.counters().expanded;
        }
        ASSERT_EQ(status, expected);
        ASSERT_TRUE(std::ranges::equal(route.points(), sliced.points()));
    }
}

TEST(AsWhole, SlicesKeepToTheirBudgetAndGiveTheSamePath) { for_each_world(3, expect_slices_to_agree); }

/// One agent, with tiles kept round it.
struct Outing {
    Outing(NavMesh& on, Vec3 from, Vec3 to, Budget budget) : mesh(on), crowd(Crowd::create(on, {.capacity = 1, .plan_budget = budget}).value()) {
        keep_round(mesh, from, 6, 10);
        agent = crowd.add(from, {.speed = 5, .acceleration = 40}).value();
        crowd.set_target(agent, to).value();
    }

    void step() {
        if (looks_ahead) {
            crowd.points_to_keep(points);
        } else {
            crowd.positions(points);
        }
        mesh.keep_tiles(points, 6, 10).value();
        crowd.step(0.1).value();
    }

    /// Once it has stood still for ten seconds, or after ten minutes.
    AgentStatus finish() {
        for (int steps = 0, still = 0; steps < 6000 && still < 100; ++steps) {
            const Vec3 before = crowd.status(agent)->position;
            step();
            still = distance(before, crowd.status(agent)->position) < 1e-4 ? still + 1 : 0;
        }
        return crowd.status(agent).value();
    }

    NavMesh& mesh;
    Crowd crowd;
    AgentId agent;
    bool looks_ahead = false;
    std::pmr::vector<Vec3> points;
};

void expect_same_ends(TwinWorlds& worlds) {
    for (int number = 0; number < 8; ++number) {
        SCOPED_TRACE(number);
        const Vec3 from = worlds.somewhere();
        const Vec3 to = worlds.beside_a_wall();
        Outing trip(worlds.streamed, from, to, number % 4 == 3 ? Budget{40} : Budget{});
        trip.looks_ahead = number % 2 == 0;
        const AgentStatus end = trip.finish();
        const AgentStatus expected = Outing(worlds.whole, from, to, {}).finish();
        ASSERT_EQ(to_string(end.state), to_string(expected.state));
        ASSERT_EQ(end.partial, expected.partial);
        ASSERT_LT(std::hypot(end.velocity.x, end.velocity.z), 1e-3);
        ASSERT_NEAR(distance(end.position, to), distance(expected.position, to), 0.3);
    }
}

TEST(AsWhole, AnAgentComesToRestWhereItDoesOnTheWholeMesh) { for_each_world(6, expect_same_ends); }

void expect_rollbacks_to_repeat(TwinWorlds& worlds) {
    Outing trip(worlds.streamed, worlds.somewhere(), worlds.somewhere(), 7);
    Crowd copy = Crowd::create(worlds.streamed, {.capacity = 1, .plan_budget = 7}).value();
    std::pmr::vector<std::byte> bytes;
    for (int round = 0; round < 30; ++round) {
        trip.crowd.snapshot(bytes).value();
        ASSERT_TRUE(copy.restore(bytes).ok());
        if (round % 3 == 0) worlds.edit();
        for (int step = 0; step < 9; ++step) {
            const std::uint64_t expanded = trip.crowd.counters().expanded;
            trip.step();
            copy.step(0.1).value();
            ASSERT_LE(trip.crowd.counters().expanded - expanded, 7U);
            ASSERT_EQ(copy.hash(), trip.crowd.hash());
        }
    }
}

TEST(AsWhole, ACrowdRestoredInTheMiddleOfASearchRunsTheSame) { for_each_world(3, expect_rollbacks_to_repeat); }

void expect_no_trace_of_history(TwinWorlds& worlds) {
    Pack pack(worlds.whole);
    NavMesh opened = pack.open();
    std::pmr::vector<std::byte> bytes;
    worlds.whole.snapshot(bytes).value();
    NavMesh restored = worlds.reopen();
    ASSERT_TRUE(restored.restore(bytes).ok());
    std::array<Route, 2> routes;
    for (int trip = 0; trip < 20; ++trip) {
        const Vec3 from = worlds.somewhere();
        const Vec3 to = worlds.beside_a_wall();
        for (NavMesh* mesh : {&worlds.streamed, &restored, &opened}) keep_round(*mesh, from, 9, 9);
        const PathStatus status = MeshQuery(worlds.streamed).find_path(from, to, routes[0]);
        ASSERT_EQ(MeshQuery(restored).find_path(from, to, routes[1]), status);
        ASSERT_TRUE(std::ranges::equal(routes[0].points(), routes[1].points()));
        ASSERT_EQ(MeshQuery(opened).find_path(from, to, routes[1]) == PathStatus::partial, status == PathStatus::partial);
    }
}

TEST(AsWhole, EditsCountTheSameFromASnapshotOrAFile) { for_each_world(3, expect_no_trace_of_history); }

}  // namespace
}  // namespace wend::testing
