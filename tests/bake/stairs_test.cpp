// Any stairs that people build are open when they are as wide as `narrowest_door`.
#include "bake/houses/stairs.hpp"

#include "bake/houses/trial.hpp"
#include "support/seeds.hpp"
#include "support/worlds.hpp"

namespace wend::testing {
namespace {

/// From the floor that they stand on to a balcony at their top.
void expect_stairs(const Stairs& stairs, bool open, const Walker& walker = {}) {
    const Box bounds = bounds_of(stairs);
    const double top = stairs.rise * stairs.steps;
    const double room = 2 * walker.radius + 0.6;
    Building building;
    building.floor({bounds.min.x - room, bounds.min.z - room}, {room, bounds.max.z + room}, 0);
    building.floor({0, -room}, {2 * room, room}, top, 0.1);
    add_stairs(building, stairs);
    const Vec3 foot{bounds.min.x - room / 2, 0, bounds.min.z - room / 2};
    (open ? expect_joined : expect_apart)(building, foot, {room, top, 0}, walker);
}

using StairsKind = std::tuple<Stairs::Plan, Stairs::Build, Stairs::Sides>;

Stairs narrow_stairs(const StairsKind& kind) {
    const auto [plan, build, sides] = kind;
    return {.plan = plan, .build = build, .sides = sides, .width = narrowest_for({})};
}

class NarrowStairs : public ::testing::TestWithParam<StairsKind> {};

TEST_P(NarrowStairs, AreOpen) {
    Stairs stairs = narrow_stairs(GetParam());
    expect_stairs(stairs, true);
    stairs.nosing = 0.03;
    stairs.mirrored = true;
    expect_stairs(stairs, true);
}

std::string stairs_test_name(const ::testing::TestParamInfo<StairsKind>& test) {
    std::string name = kind_of(narrow_stairs(test.param));
    std::ranges::replace(name, ' ', '_');
    return name;
}

INSTANTIATE_TEST_SUITE_P(Every, NarrowStairs,
                         ::testing::Combine(::testing::ValuesIn(stair_plans),
                                            ::testing::ValuesIn(stair_builds),
                                            ::testing::ValuesIn(stair_sides)),
                         stairs_test_name);

TEST(Flights, OfPlanksWithGapsBetweenThemAreOpen) {
    for (const Stairs::Sides sides : stair_sides)
        expect_stairs({.build = Stairs::Build::planks,
                       .sides = sides,
                       .width = narrowest_for({}),
                       .going = 0.28,
                       .nosing = -0.06},
                      true);
}

TEST(Flights, SteeperThanTheSlopeLimitAreOpen) {
    for (const Stairs::Build build : stair_builds)
        for (const double rise : {0.22, 0.4})
            expect_stairs(
                {.build = build, .width = narrowest_for({}), .rise = rise, .going = 0.16, .steps = 10}, true);
}

TEST(Flights, SteepWithRoundedNosingsAreOpen) {
    constexpr double rise = 0.23;
    constexpr double going = 0.2;
    constexpr double round = 0.05;
    Building building;
    building.floor({-3, -2}, {0.3, 2}, 0);
    building.floor({9 * going, -1.5}, {4, 1.5}, 10 * rise, 0.15);
    for (int step = 0; step < 9; ++step) {
        const auto [x, y] = std::pair(step * going, (step + 1) * rise);
        std::vector<ProfilePoint> tread{{x + going + 0.02, y - 2 * round}, {x + going + 0.02, y}};
        for (int turn = 4; turn <= 12; ++turn)
            tread.push_back({x + 0.03 + round * std::cos(turn * tau / 16),
                             y - round + round * std::sin(turn * tau / 16)});
        building.extrude(tread, -0.42, 0.42);
        building.box({x + 0.02, 0, -0.42}, {x + going + 0.02, y - 2 * round, 0.42});
    }
    expect_joined(building, {-1.5, 0, 0}, {3, 10 * rise, 0});
}

TEST(Flights, SteepWithSomethingOnOneEndOfEachTreadAreOpen) {
    constexpr double rise = 0.3;
    constexpr double going = 0.2;
    Building building;
    building.floor({-3, -2}, {0.3, 2}, 0);
    building.floor({9 * going, -1.5}, {4, 1.5}, 10 * rise, 0.15);
    for (int step = 0; step < 9; ++step) {
        const auto [x, y] = std::pair(step * going, (step + 1) * rise);
        building.box({x, 0, -0.8}, {x + going, y, 0.8});
        building.box({x + 0.05, y, 0.6}, {x + going, y + rise - 0.03, 0.8});
    }
    expect_joined(building, {-1.5, 0, 0}, {3, 10 * rise, 0});
}

TEST(Flights, AreOpenToOtherWalkers) {
    for (const Walker& walker : std::span(walkers).subspan(1))
        for (const Stairs::Build build : stair_builds)
            for (const Stairs::Sides sides : {Stairs::Sides::open, Stairs::Sides::walls})
                expect_stairs({.build = build,
                               .sides = sides,
                               .width = narrowest_for(walker),
                               .going = std::max(0.25, walker.radius / 2)},
                              true, walker);
}

TEST(Flights, UnderACeilingTwoMetresTenOverTheNosingsAreOpen) {
    for (const Stairs::Build build : stair_builds)
        for (const Stairs::Sides sides : {Stairs::Sides::open, Stairs::Sides::walls})
            for (const double width : {narrowest_for({}), 1.0})
                expect_stairs({.build = build, .sides = sides, .width = width, .headroom = 2.1}, true);
}

TEST(Flights, UnderACeilingLowerThanTheWalkerAreShut) {
    for (const Stairs::Build build : stair_builds) expect_stairs({.build = build, .headroom = 1.75}, false);
}

/// The narrow end of a tread may be no wider than a crack.
TEST(Spirals, KeepTheRadiusFromAnOpenWell) {
    Random random(7);
    for (std::uint64_t i = 0; i < seeds(200); ++i) {
        const Walker& walker = walkers[i % walkers.size()];
        const Stairs stairs{.plan = Stairs::Plan::spiral,
                            .build = stair_builds[i % stair_builds.size()],
                            .width = narrowest_for(walker) + 0.3,
                            .rise = std::min(random.between(0.16, 0.22), 0.6 * walker.climb),
                            .nosing = random.below(4) == 0 ? 0 : random.between(0.01, 0.07),
                            .newel = random.between(0.15, 0.9)};
        Building building;
        add_stairs(building, stairs);
        const Transform placement = anywhere(random, 0);
        const Vec3 axis =
            placement.apply({-stairs.newel - stairs.width - 0.5, 0, -stairs.width / 2 - stairs.newel});
        double nearest = 1e9;
        const NavMesh mesh =
            baked(building.placed(placement).ground(), {.walker = walker, .min_island = 0.1});
        for_each_side(mesh, [&](PolygonRef, const PolygonSide& side) {
            nearest = std::min(nearest, plan_distance(side.from, axis));
        });
        const double well = stairs.newel * std::cos(radians(12));
        EXPECT_GT(nearest, well + walker.radius - 0.03)
            << i << ", well " << well << ": " << building.parts_near({}, 1e9);
        EXPECT_LT(nearest, well + stairs.width) << i;
    }
}

TEST(Attics, HaveNoMeshUnderTheEavesOfAOneSidedCeiling) {
    Building building;
    building.floor({-8, -3}, {8, 3}, 0);
    building.strip({{8, 0}, {0, 2.9}, {-8, 0}}, -3, 3);
    const Ground ground = building.level().ground();
    const Explanation eaves = explain(baked(ground), ground, {7, 0, 0}).value();
    EXPECT_EQ(eaves.verdict, Verdict::headroom);
    EXPECT_NEAR(eaves.measured, 2.9 / 8, 0.001);
    expect_everywhere(building, {}, [](const NavMesh& mesh, const Transform& placement) {
        const MeshQuery query(mesh);
        for (const double x : {-7.2, -7.0, -6.7, -4.0, 0.0, 2.0, 6.7, 7.0, 7.2}) {
            if (is_walkable(query, placement.apply({x, 0, 0})) != (std::abs(x) < 3))
                return "wrong at " + std::to_string(x);
        }
        return std::string();
    });
}

TEST(Doorsteps, ThatAreInsideOutAreWalkedThrough) {
    scenes::Level level;
    level.add_floor({-5, -2}, {5, 2}, 0);
    level.add_room({-0.5, 0, -3}, {0.5, 0.2, 3});
    EXPECT_TRUE(crosses(level, {}));
}

TEST(Flights, UnderTwoRadiiWideAreShut) {
    for (const Stairs::Build build : stair_builds)
        for (const Stairs::Sides sides :
             {Stairs::Sides::open, Stairs::Sides::walls, Stairs::Sides::balusters})
            expect_stairs({.build = build, .sides = sides, .width = 0.698}, false);
}

TEST(Flights, WithStepsOverTheClimbAreShut) {
    for (const Stairs::Build build : stair_builds)
        expect_stairs({.build = build, .width = 1.5, .rise = 0.56, .going = 0.6, .steps = 8}, false);
}

}  // namespace
}  // namespace wend::testing
