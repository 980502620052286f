// What `arrived` means.
#include "crowd/referee.hpp"
#include "support/seeds.hpp"

namespace wend::testing {
namespace {

/// Agents of the default size, and their goals.
struct Party {
    explicit Party(const NavMesh& mesh) : crowd(crowd_on(mesh)) {}

    void add(Vec3 from, Vec3 to) {
        ids.push_back(send(crowd, from, to));
        goals.push_back(to);
    }

    [[nodiscard]] std::size_t arrived() const {
        return std::ranges::count(ids, AgentState::arrived, [&](AgentId id) { return state_of(crowd, id); });
    }

    /// Each who has arrived is at its goal, or reaches somebody on that through others who have arrived.
    void expect_truthful() {
        constexpr double steps = 2 * 1.4 * tick;  // The crowd judges by how things stood before the last one.
        std::vector<Vec3> at;
        std::vector<bool> links = std::exchange(had_arrived, {});
        links.resize(ids.size());
        for (const AgentId id : ids) {
            at.push_back(where(crowd, id));
            had_arrived.push_back(state_of(crowd, id) == AgentState::arrived);
        }
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (!had_arrived[i] || distance(at[i], goals[i]) <= 0.2001) continue;
            std::vector<std::size_t> reached{i};
            bool held = false;
            for (std::size_t next = 0; next < reached.size() && !held; ++next) {
                for (std::size_t j = 0; j < ids.size(); ++j) {
                    if (j == i || distance(at[reached[next]], at[j]) > 0.7 + 0.35 + steps) continue;
                    held = held || distance(at[j], goals[i]) < 0.7 + steps;
                    if (links[j] && std::ranges::count(reached, j) == 0) reached.push_back(j);
                }
            }
            ASSERT_TRUE(held) << i;
        }
    }

    /// Those who touch one who has arrived, and have not themselves.
    [[nodiscard]] std::vector<std::size_t> beside_the_arrived() const {
        std::vector<std::size_t> found;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            for (std::size_t j = 0; j < ids.size() && !had_arrived[i]; ++j) {
                if (had_arrived[j] && distance(where(crowd, ids[i]), where(crowd, ids[j])) < 0.75)
                    found.push_back(i);
            }
        }
        return found;
    }

    void run(double seconds) {
        for (int step = 0; step < seconds / tick && !::testing::Test::HasFailure(); ++step) {
            crowd.step(tick).value();
            expect_truthful();
        }
    }

    Crowd crowd;
    std::vector<AgentId> ids;
    std::vector<Vec3> goals;
    std::vector<bool> had_arrived;
};

TEST(Arrival, IsTrueAtEveryTickInPassagesThatAgentsPushEachOtherAlong) {
    for (std::uint64_t seed = 0; seed < seeds(12) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        scenes::Level level;
        level.placement = scenes::turned(random.between(0, tau), {random.between(-9, 9), 0, 0});
        const double half = random.between(0.55, 0.9);
        level.add_floor({-8, -half}, {8, half}, 0);
        level.add_floor({-half, seed % 2 == 0 ? 0.0 : -8.0}, {half, 8}, 0);
        const NavMesh mesh = baked(level.ground());
        Party party(mesh);
        const std::array<Vec3, 3> arms{{{-1, 0, 0}, {1, 0, 0}, {0, 0, 1}}};
        for (std::uint64_t i = 0; i < 2 + seed % 7; ++i) {
            const std::uint64_t rank = i / 3;
            party.add(level.placement.apply(arms[i % 3] * (7.0 - static_cast<double>(rank))),
                      level.placement.apply(arms[random.below(3)] * (7.0 - 2 * random.below(3))));
        }
        party.run(60);
    }
}

TEST(Arrival, OneThatIsPushedFarOffWalksBackAndRaisesNoSecondEvent) {
    scenes::Level level;
    level.add_floor({0, 0}, {40, 1}, 0);
    const NavMesh mesh = baked(level.ground());
    Crowd crowd = crowd_on(mesh);
    const Vec3 goal{3, 0, 0.5};
    const AgentId agent = send(crowd, {4, 0, 0.5}, goal);
    const AgentId plough = crowd.add({1, 0, 0.5}, {.fixed = true}).value();
    Referee referee(mesh, crowd);
    ASSERT_TRUE(referee.arrive(1, 3));
    crowd.set_velocity(plough, {1, 0}).value();
    while (where(crowd, plough).x < 35) {
        crowd.set_position(plough, where(crowd, plough) + Vec3{tick, 0, 0}).value();
        crowd.step(tick).value();
        ASSERT_TRUE(where(crowd, agent).x < 3.25 || state_of(crowd, agent) != AgentState::arrived);
    }
    ASSERT_GT(where(crowd, agent).x, 35);
    crowd.remove(plough).value();

    std::pmr::vector<std::byte> snapshot;
    crowd.snapshot(snapshot).value();
    Crowd twin = crowd_on(mesh);
    twin.restore(snapshot).value();
    referee.run(30);
    Referee(mesh, twin).run(30);
    EXPECT_EQ(twin.hash(), crowd.hash());
    EXPECT_EQ(state_of(crowd, agent), AgentState::arrived);
    EXPECT_LE(distance(where(crowd, agent), goal), 0.2);
    EXPECT_EQ(referee.events[CrowdEvent::Kind::arrived], 1U);
}

TEST(Arrival, ARingClosesInWhenThoseInsideItLeave) {
    const NavMesh mesh = baked(meadow().ground());
    const Vec3 goal{20, 0, 20};
    Party party(mesh);
    for (int row = 0; row < 5; ++row) {
        for (int file = 0; file < 8; ++file) party.add({8.0 + row, 0, 16.0 + file}, goal);
    }
    party.run(30);
    ASSERT_EQ(party.arrived(), 40U);
    std::erase_if(party.ids, [&](AgentId id) {
        return distance(where(party.crowd, id), goal) < 2 && party.crowd.remove(id);
    });
    ASSERT_GT(party.ids.size(), 5U);
    party.had_arrived.assign(party.ids.size(), true);
    party.run(20);
    EXPECT_EQ(party.arrived(), party.ids.size());
    EXPECT_TRUE(Referee(mesh, party.crowd).rest(5));
}

TEST(Arrival, AQueueRoundCornersHasArrivedAndRests) {
    std::uint64_t wedged = 0;
    for (std::uint64_t seed = 0; seed < seeds(8) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        scenes::Level level;
        level.placement = scenes::turned(seed == 0 ? 0 : random.between(0, tau));
        const double width = seed == 0 ? 1 : random.between(1, 2.2);
        level.add_floor({0, 0}, {5, width}, 0);
        level.add_floor({5 - width, 0}, {5, 2 * width + 1}, 0);
        level.add_floor({-25, width + 1}, {5, 2 * width + 1}, 0);
        const NavMesh mesh = baked(level.ground());
        Party party(mesh);
        for (int i = 0; i < 20; ++i)
            party.add(level.placement.apply({-1.0 * i, 0, 1.5 * width + 1}),
                      level.placement.apply({0.5, 0, width / 2}));
        party.run(60);
        if (party.arrived() == party.ids.size() && Referee(mesh, party.crowd).rest(15)) continue;
        // Walkers can wedge each other in a bend, short of the queue. Nobody who reached it may be left out.
        ++wedged;
        const std::vector<std::size_t> left_out = party.beside_the_arrived();
        party.run(3);
        EXPECT_EQ(std::ranges::find_first_of(left_out, party.beside_the_arrived()), left_out.end());
    }
    EXPECT_LE(wedged, seeds(8) / 50);
}

TEST(Arrival, AgentsWhoseGoalsAreTooCloseForAllOfThemComeToRest) {
    const NavMesh mesh = baked(meadow().ground());
    for (const double spacing : {0.3, 0.55, 0.65, 0.72, 0.8}) {
        Party party(mesh);
        for (int row = 0; row < 5; ++row) {
            for (int file = 0; file < 5; ++file)
                party.add({8.0 + row, 0, 18.0 + file}, {20 + spacing * row, 0, 20 + spacing * file});
        }
        party.run(60);
        EXPECT_EQ(party.arrived(), 25U) << spacing;
        EXPECT_TRUE(Referee(mesh, party.crowd).rest(5)) << spacing;
    }
}

TEST(Arrival, AThrongSentIntoTooSmallAnAreaComesToRest) {
    const NavMesh mesh = baked(meadow().ground());
    for (std::uint64_t seed = 0; seed < seeds(4) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Party party(mesh);
        const double side = random.between(1, 6);
        for (int row = 0; row < 10; ++row) {
            for (int file = 0; file < 8; ++file) {
                const Vec3 goal{random.between(0, side), 0, random.between(0, side)};
                party.add({5.0 + row, 0, 16.0 + file}, goal + Vec3{seed % 2 == 0 ? 22 : 39.5 - side, 0, 18});
            }
        }
        party.run(60);
        EXPECT_TRUE(Referee(mesh, party.crowd).rest(90));
        EXPECT_EQ(party.arrived(), 80U);
    }
}

TEST(Arrival, TwoLinesThatStandOnEachOthersGoalsHaveNotArrived) {
    scenes::Level level;
    level.add_floor({-9, 0}, {9, 1}, 0);
    const NavMesh mesh = baked(level.ground());
    Party party(mesh);
    for (int rank = 0; rank < 8; ++rank) {
        for (const double x : {0.5 + 0.8 * rank, -0.5 - 0.8 * rank}) party.add({x, 0, 0.5}, {-x, 0, 0.5});
    }
    for (int second = 0; second < 100; ++second) {
        party.run(1);
        ASSERT_LE(party.arrived(), 8U) << "only one line can have its way";
    }
}

TEST(Arrival, NobodyArrivesAgainstAnotherThroughAWall) {
    scenes::Level level = meadow();
    level.add_box({19.98, -0.1, 10}, {20.02, 2, 30}, 0);
    const NavMesh mesh = baked(level.ground(), {.walker = {.radius = 0.1}});
    Party party(mesh);
    for (int i = 0; i < 6; ++i) party.add({23.0 + i, 0, 20}, {20.2, 0, 20});
    party.add({10, 0, 20}, {20.2, 0, 20});
    party.run(40);
    ASSERT_EQ(party.arrived(), 7U);
    party.crowd.set_position(party.ids[6], {20.2, 0, 31}).value();
    party.crowd.set_position(party.ids[6], {19.8, 0, 31}).value();
    party.crowd.set_position(party.ids[6], {19.8, 0, 19.6}).value();
    party.run(0.1);
    ASSERT_LT(where(party.crowd, party.ids[6]).x, 20);
    EXPECT_EQ(state_of(party.crowd, party.ids[6]), AgentState::moving);
}

TEST(Arrival, FollowsWhatStandsOnTheGoal) {
    NavMesh mesh = baked(meadow().ground());
    Crowd crowd = crowd_on(mesh, {.max_displacement = 8});
    const Vec3 goal{20, 0, 20};
    const AgentId post = crowd.add(goal, {.fixed = true}).value();
    const AgentId agent = send(crowd, {15, 0, 20}, goal);
    const auto expect_arrived = [&](double least, double most) {
        crowd.step(8).value();
        EXPECT_EQ(state_of(crowd, agent), AgentState::arrived);
        EXPECT_GE(distance(where(crowd, agent), goal), least);
        EXPECT_LE(distance(where(crowd, agent), goal), most);
    };
    expect_arrived(0.69, 1.05);
    crowd.remove(post).value();
    expect_arrived(0, 0.2);
    for (const double radius : {1.0, 5.0}) {
        const ObstacleId barrel =
            mesh.add_obstacle(Cylinder{.base = goal, .radius = radius, .height = 2}).value();
        mesh.update();
        crowd.step(5).value();
        EXPECT_EQ(state_of(crowd, agent), radius < 2 ? AgentState::arrived : AgentState::blocked);
        mesh.remove_obstacle(barrel).value();
        mesh.update();
        expect_arrived(0, 0.2);
    }
}

}  // namespace
}  // namespace wend::testing
