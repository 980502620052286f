#include <gtest/gtest.h>
#include <wend/motion.hpp>

#include <cmath>

namespace wend {
namespace {

Route route_over(const std::vector<VecXZ>& points, const Metric& metric = {}) {
    Route route(metric);
    for (const VecXZ point : points) route.push({point.x, 0, point.z}).value();
    return route;
}

Follower follower_of(const Route& route) {
    Follower follower;
    follower.follow(route);
    return follower;
}

Route corner_route() { return route_over({{0, 0}, {10, 0}, {10, 10}}); }

Guidance at(Follower& follower, double x, double z) { return follower.update({x, 0, z}).value(); }

/// Steers straight at the aim. Gives how many steps it took to be done, or -1.
int pursue(Follower& follower, double stride) {
    Vec3 position = follower.route().points().front().position;
    for (int step = 0; step < 100 + 2 * follower.length() / stride; ++step) {
        const Guidance guidance = follower.update(position).value();
        if (guidance.done()) return step;
        const double gap = distance(position, guidance.aim);
        position = gap <= stride ? guidance.aim : lerp(position, guidance.aim, stride / gap);
    }
    return -1;
}

TEST(Follower, AimsALookaheadAlongTheLineAndStopsAtItsEnd) {
    Follower follower = follower_of(corner_route());
    EXPECT_TRUE(follower.active());
    EXPECT_EQ(follower.size(), 3U);
    EXPECT_EQ(follower.length(), 20);
    EXPECT_EQ(at(follower, 0, 0).aim, (Vec3{2, 0, 0}));
    const Guidance before_corner = at(follower, 9, -1);
    EXPECT_EQ(before_corner.place, (Vec3{9, 0, 0}));
    EXPECT_EQ(before_corner.aim, (Vec3{10, 0, 1}));
    EXPECT_EQ(before_corner.remaining, 11);
    const Guidance near_end = at(follower, 10, 9);
    EXPECT_EQ(near_end.aim, (Vec3{10, 0, 10}));
    EXPECT_FALSE(near_end.done());
    EXPECT_EQ(at(follower, 10, 9.5).state, FollowState::arrived);
}

TEST(Follower, LosesOnlyProgressWhenShovedBackPastAWaypoint) {
    Follower follower = follower_of(corner_route());
    EXPECT_EQ(at(follower, 10, 3).progress, 13);
    const Guidance shoved = at(follower, 7, 0);
    EXPECT_EQ(shoved.progress, 7);
    EXPECT_EQ(shoved.aim, (Vec3{9, 0, 0}));
    EXPECT_EQ(at(follower, 10, 10).state, FollowState::arrived);
    EXPECT_EQ(at(follower, 10, 8).state, FollowState::following);
}

TEST(Follower, HasNotArrivedFarToTheSideOfTheLastNode) {
    Follower follower = follower_of(corner_route());
    const Guidance beside = at(follower, 40, 10);
    EXPECT_EQ(beside.remaining, 0);
    EXPECT_EQ(beside.state, FollowState::following);
    EXPECT_EQ(beside.aim, (Vec3{10, 0, 10}));
}

TEST(Follower, EndsShortOnARouteThatIsNotComplete) {
    for (const PathStatus status : {PathStatus::partial, PathStatus::buffer_full, PathStatus::budget_spent}) {
        Route route = corner_route();
        route.finish(status, 20);
        Follower follower = follower_of(route);
        EXPECT_EQ(at(follower, 5, 0).state, FollowState::following);
        EXPECT_EQ(at(follower, 10, 10).state, FollowState::ended_short);
        EXPECT_TRUE(follower.advance(99)->done());
    }
    EXPECT_EQ(to_string(FollowState::ended_short), "ended_short");
}

TEST(Follower, AimsWhereTheAgentStandsWithoutALine) {
    Route stuck = route_over({{1, 1}});
    stuck.finish(PathStatus::partial, 0);
    Follower cleared = follower_of(corner_route());
    cleared.clear();
    const std::vector<std::pair<Follower, FollowState>> cases{
        {Follower(), FollowState::no_route},
        {cleared, FollowState::no_route},
        {follower_of(stuck), FollowState::no_route},
        {follower_of(route_over({{1, 1}})), FollowState::arrived}};
    for (auto [follower, state] : cases) {
        const Guidance guidance = at(follower, 3, 4);
        EXPECT_FALSE(follower.active());
        EXPECT_EQ(guidance.state, state);
        EXPECT_TRUE(guidance.done());
        EXPECT_EQ(guidance.aim, (Vec3{3, 0, 4}));
        EXPECT_EQ(guidance.remaining, 0);
        EXPECT_EQ(follower.advance(1)->place, (Vec3{3, 0, 4}));
    }
}

TEST(Follower, KeepsToItsLegOfAHairpinWhileNearerTheOther) {
    Follower follower = follower_of(route_over({{0, 0}, {50, 0}, {50, 1}, {0, 1}}));
    for (int i = 0; i <= 490; ++i) ASSERT_NEAR(at(follower, i / 10.0, 0.9).progress, i / 10.0, 1e-9);
    at(follower, 50, 1);
    at(follower, 48, 1);
    for (int i = 480; i >= 0; --i) ASSERT_NEAR(at(follower, i / 10.0, 0.1).remaining, i / 10.0, 1e-9);
}

TEST(Follower, KeepsCountOnLoopsCrossingsAndALineWalkedTwice) {
    const std::vector<std::vector<VecXZ>> shapes{{{0, 0}, {10, 0}, {10, 10}, {0, 10}, {0, 0}},
                                                 {{0, 0}, {10, 10}, {10, 0}, {0, 10}},
                                                 {{0, 0}, {9, 0}, {9, 9}, {0, 0}, {9, 0}, {9, 9}, {0, 0}},
                                                 {{0, 0}, {0, 0}, {10, 0}, {10, 0}, {0, 0}, {10, 0}}};
    for (const auto& shape : shapes) {
        const Route route = route_over(shape);
        Follower follower = follower_of(route);
        for (int step = 0; step < 8 * route.length(); ++step) {
            const double along = step / 8.0;
            const Guidance guidance = follower.update(route.sample(along).value()).value();
            ASSERT_NEAR(guidance.progress, along, 1e-9);
            ASSERT_EQ(guidance.done(), route.length() - along <= 0.5);
        }
    }
}

TEST(Follower, BringsAPursuerRoundEveryTurn) {
    for (const double width : {0.0, 0.01, 0.08, 0.3, 1.0, 3.0}) {
        for (const double stride : {0.02, 0.125, 0.5, 3.0}) {
            for (const double end : {0.0, 9.2}) {
                Follower follower = follower_of(route_over({{0, 0}, {10, 0}, {10, width}, {end, width}}));
                EXPECT_GT(pursue(follower, stride), 0) << width << " wide, by " << stride << " to " << end;
            }
        }
    }
}

TEST(Follower, BringsAPursuerToTheEndOfRandomTangles) {
    for (std::uint64_t seed = 0; seed < 5000; ++seed) {
        Random random(seed);
        std::vector<VecXZ> points(2 + random.below(12));
        const double scale = random.between(0.3, 4);
        for (VecXZ& point : points) point = {scale * random.below(5), scale * random.below(3)};
        Follower follower = follower_of(route_over(points));
        ASSERT_GE(pursue(follower, random.between(0.05, 1)), 0) << "seed " << seed;
    }
}

TEST(Follower, FindsAnAgentThatWasCarriedToAnotherLeg) {
    const Route route = route_over({{0, 0}, {500, 0}, {500, 20}, {0, 20}});
    Follower carried = follower_of(route);
    EXPECT_EQ(at(carried, 10, 19).remaining, 10);
    EXPECT_EQ(at(carried, 30, 1).progress, 30);

    Follower wandering = follower_of(route);
    for (int z = 0; z <= 12; ++z) EXPECT_EQ(at(wandering, 10, z).progress, 10);
    for (int z = 13; z < 19; ++z) at(wandering, 10, z);
    EXPECT_EQ(at(wandering, 10, 19).remaining, 10);

    Follower loyal = follower_of(route);
    loyal.set_settings({.rescan_distance = 25}).value();
    EXPECT_EQ(at(loyal, 10, 19).progress, 10);
}

TEST(Follower, AdvancesWithNoOvershootOneArrivalAndNoMotionAfterwards) {
    Follower follower = follower_of(corner_route());
    const std::vector<Vec3> places{{3, 0, 0},  {6, 0, 0},   {9, 0, 0},   {10, 0, 2}, {10, 0, 5},
                                   {10, 0, 8}, {10, 0, 10}, {10, 0, 10}, {10, 0, 10}};
    for (std::size_t frame = 0; frame < places.size(); ++frame) {
        const Guidance guidance = follower.advance(30 * 0.1).value();
        EXPECT_LT(distance(guidance.place, places[frame]), frame < 6 ? 1e-12 : 1e-300);
        EXPECT_EQ(guidance.state, frame < 6 ? FollowState::following : FollowState::arrived);
    }
    EXPECT_FALSE(follower.advance(-0.25)->done());
}

TEST(Follower, MeasuresByTheRoutesMetric) {
    // Along x a tile is 32 pixels across and 16 down; along the diagonal it is 32 straight down.
    Follower follower = follower_of(route_over({{0, 0}, {4, 4}}, Metric::isometric()));
    follower.set_settings({.lookahead = 16, .arrival_radius = 4}).value();
    const Guidance guidance = at(follower, 1, 1);
    EXPECT_EQ(guidance.progress, 32);
    EXPECT_EQ(guidance.aim, (Vec3{1.5, 0, 1.5}));
    EXPECT_FALSE(at(follower, 3.8, 3.8).done());
    EXPECT_TRUE(at(follower, 3.9, 3.9).done());

    Follower flying = follower_of(route_over({{0, 0}, {4, 0}}, Metric::plan()));
    EXPECT_EQ(flying.update({4, 30, 0})->state, FollowState::arrived);
}

// A scan of the whole at each update would be 4e10 projections, and would not end in any test's lifetime.
TEST(Follower, HoldsAVeryLongRouteWholeAndWalksItWithoutScanningOrAllocating) {
    constexpr int points = 200'000;
    Route route;
    for (int i = 0; i < points; ++i) route.push({1.0 * i, 0, 0}).value();
    CountingResource memory;
    Follower follower(&memory);
    follower.follow(route);
    ASSERT_EQ(follower.size(), route.size());
    for (int i = 0; i < points; ++i) ASSERT_NEAR(at(follower, i, 1).progress, i, 1e-6);
    for (int i = 0; i < points; ++i) ASSERT_NEAR(at(follower, 7, 100 + i * 1e-5).progress, 7, 1e-6);
    follower.clear();
    follower.follow(route);
    EXPECT_EQ(memory.allocations(), 1U);
}

TEST(Follower, RefusesBadInputAndStaysAsItWas) {
    Follower follower = follower_of(corner_route());
    at(follower, 4, 0);
    EXPECT_EQ(follower.set_settings({.lookahead = 0}).error().message(),
              "the lookahead is 0; it must be finite and above 0");
    EXPECT_FALSE(follower.set_settings({.lookahead = 5, .arrival_radius = -1}));
    EXPECT_FALSE(follower.set_settings({.rescan_distance = NAN}));
    EXPECT_FALSE(follower.update({NAN, 0, 0}));
    EXPECT_FALSE(follower.advance(NAN));
    EXPECT_EQ(follower.advance(0)->aim, (Vec3{6, 0, 0}));
    EXPECT_FALSE(at(follower, 1e300, -1e300).done());
    EXPECT_EQ(at(follower, 4, 0).progress, 4);
}

}  // namespace
}  // namespace wend
