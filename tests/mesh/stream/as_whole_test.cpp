// Generated worlds, in which a streamed mesh must answer as the whole one does.
#include <wend/crowd.hpp>

#include "mesh/stream/twin_worlds.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

void for_each_world(std::uint64_t usual, void (*check)(TwinWorlds&)) {
    for (std::uint64_t seed = 0; seed < seeds(usual) && !::testing::Test::HasFailure(); ++seed) {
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
        ASSERT_TRUE(answer.ok() || answer.error().code() == ErrorCode::not_resident)
            << answer.error().message();
        ASSERT_EQ(whole.reachable(from, to).value(), !answer.ok() || *answer) << "trip " << trip;
    }
}

TEST(AsWhole, AGoalBesideAWallIsReachableOrNotWhateverHasBeenEdited) {
    for_each_world(6, expect_same_verdicts);
}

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

struct Habits {
    Budget budget{};
    bool keeps_all = false;  ///< The game keeps the crowd's `points_to_keep`, and not only its positions.
    double load_radius = 6;
    double evict_radius = 10;
    double body_radius = 0;
};

/// One agent, with tiles kept round it.
struct Outing {
    Outing(NavMesh& on, Vec3 from, Vec3 to, const Habits& chosen)
        : mesh(on),
          habits(chosen),
          crowd(Crowd::create(on, {.capacity = 1, .plan_budget = chosen.budget}).value()) {
        keep_round(mesh, from, habits.load_radius, habits.evict_radius);
        agent = crowd.add(from, {.radius = habits.body_radius, .speed = 5, .acceleration = 40}).value();
        crowd.set_target(agent, to).value();
    }

    void step() {
        if (habits.keeps_all) {
            crowd.points_to_keep(points);
        } else {
            crowd.positions(points);
        }
        mesh.keep_tiles(points, habits.load_radius, habits.evict_radius).value();
        crowd.step(0.1).value();
    }

    /// Once it has stood still for ten seconds, or after an hour.
    AgentStatus finish() {
        for (int steps = 0, still = 0; steps < 36000 && still < 100; ++steps) {
            const Vec3 before = crowd.status(agent)->position;
            step();
            still = distance(before, crowd.status(agent)->position) < 1e-4 ? still + 1 : 0;
        }
        return crowd.status(agent).value();
    }

    NavMesh& mesh;
    Habits habits;
    Crowd crowd;
    AgentId agent;
    std::pmr::vector<Vec3> points;
};

void expect_same_end(NavMesh& whole, NavMesh& streamed, Vec3 from, Vec3 to, const Habits& habits) {
    const AgentStatus end = Outing(streamed, from, to, habits).finish();
    const AgentStatus expected = Outing(whole, from, to, {}).finish();
    ASSERT_EQ(to_string(end.state), to_string(expected.state));
    ASSERT_EQ(end.partial, expected.partial);
    ASSERT_LT(std::hypot(end.velocity.x, end.velocity.z), 1e-3);
    ASSERT_NEAR(distance(end.position, to), distance(expected.position, to), 0.3);
}

void expect_same_ends(TwinWorlds& worlds) {
    for (int number = 0; number < 8; ++number) {
        SCOPED_TRACE(number);
        const Vec3 from = worlds.somewhere();
        const Vec3 to = worlds.beside_a_wall();
        expect_same_end(worlds.whole, worlds.streamed, from, to,
                        {number % 4 == 3 ? Budget{40} : Budget{}, number % 2 == 0});
    }
}

TEST(AsWhole, AnAgentComesToRestWhereItDoesOnTheWholeMesh) { for_each_world(6, expect_same_ends); }

/// Square rooms, whose walls are missing, whole, or have a door that only the baked walker fits through.
class Maze {
public:
    explicit Maze(std::uint64_t seed) : random_(seed), side_(random_.between(3.5, 9)), whole(bake_rooms()) {}

    Vec3 some_room() {
        return {(random_.below(rooms) + 0.5) * side_, 0, (random_.below(rooms) + 0.5) * side_};
    }
    Habits some_radii() {
        const double radius = random_.between(4, 24);
        return {.load_radius = radius, .evict_radius = radius * random_.between(1, 1.6)};
    }

private:
    static constexpr std::uint32_t rooms = 14;

    NavMesh bake_rooms() {
        const double walled = random_.between(0.35, 0.55);
        scenes::Level level;
        level.add_floor({0, 0}, {side_ * rooms, side_ * rooms}, 0);
        for (std::uint32_t wall = 0; wall < 2 * rooms * rooms; ++wall) {
            const double roll = random_.between(0, 1);
            if (roll >= walled) continue;
            const std::uint32_t column = wall / (2 * rooms);
            const Vec3 corner{side_ * column, 0, side_ * (wall / 2 % rooms)};
            const Vec3 along = wall % 2 == 0 ? Vec3{0, 0, 1} : Vec3{1, 0, 0};
            const Vec3 across = Vec3{along.z, 0, along.x} * 0.15;
            const double door = roll < 0.3 * walled ? 1.3 : 0;
            level.add_box(corner + along * door - across - Vec3{0, 1, 0},
                          corner + along * side_ + across + Vec3{0, 4, 0}, 0);
        }
        return baked(level.ground(), {.tile_size = 8});
    }

    Random random_;
    double side_;

public:
    NavMesh whole;
};

void for_each_maze_trip(std::uint64_t usual, void (*check)(NavMesh&, NavMesh&, Vec3, Vec3, const Habits&)) {
    for (std::uint64_t seed = 0; seed < seeds(usual) && !::testing::Test::HasFailure(); ++seed) {
        Maze maze(seed);
        Pack pack(maze.whole);
        for (int number = 0; number < 8; ++number) {
            SCOPED_TRACE(std::to_string(seed) + ", trip " + std::to_string(number));
            NavMesh streamed = pack.open();
            const Vec3 from = maze.some_room();
            const Vec3 to = maze.some_room();
            Habits habits = maze.some_radii();
            habits.keeps_all = number % 2 == 0;
            check(maze.whole, streamed, from, to, habits);
        }
    }
}

TEST(AsWhole, AnAgentGetsThroughAMazeWhateverTheRadii) { for_each_maze_trip(20, expect_same_end); }

void expect_wide_body_to_rest(NavMesh& whole, NavMesh& streamed, Vec3 from, Vec3 to, const Habits& usual) {
    Habits habits = usual;
    habits.body_radius = 0.8;
    const AgentStatus end = Outing(streamed, from, to, habits).finish();
    EXPECT_LT(std::hypot(end.velocity.x, end.velocity.z), 1e-3);
    const bool is_reachable = MeshQuery(whole).reachable(from, to, {.radius = 0.8}).value();
    EXPECT_TRUE(end.state == AgentState::blocked || (end.state == AgentState::arrived && is_reachable));
}

TEST(AsWhole, AWideAgentComesToRestThoughTheAtlasKnowsNoSizes) {
    for_each_maze_trip(2, expect_wide_body_to_rest);
}

void expect_rollbacks_to_repeat(TwinWorlds& worlds) {
    Outing trip(worlds.streamed, worlds.somewhere(), worlds.somewhere(), {.budget = 7});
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

TEST(AsWhole, ACrowdRestoredInTheMiddleOfASearchRunsTheSame) {
    for_each_world(3, expect_rollbacks_to_repeat);
}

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
        ASSERT_EQ(MeshQuery(opened).find_path(from, to, routes[1]) == PathStatus::partial,
                  status == PathStatus::partial);
    }
}

TEST(AsWhole, EditsCountTheSameFromASnapshotOrAFile) { for_each_world(3, expect_no_trace_of_history); }

}  // namespace
}  // namespace wend::testing
