#include <gtest/gtest.h>
#include <wend/motion.hpp>

#include <cmath>

#include "support/refusal.hpp"

namespace wend {
namespace {

Route bent(const Metric& metric) {
    Route route(metric);
    route.push({0, 0, 0}, 1).value();
    route.push({3, 4, 0}, 2, 77).value();
    route.push({3, 4, 10}).value();
    return route;
}

TEST(Route, MeasuresUnderItsMetric) {
    Route route = bent(Metric::space());
    EXPECT_EQ(route.points()[1], (RoutePoint{{3, 4, 0}, 5, 77, 2}));
    EXPECT_EQ(route.length(), 15);
    route.set_metric(Metric::plan());
    EXPECT_EQ(route.length(), 13);
}

TEST(Route, MeasuresIsometricPixels) {
    const Metric pixels = Metric::isometric();
    EXPECT_NEAR(pixels.length({1, 0, 0}), 35.777, 1e-3);
    EXPECT_EQ(pixels.length({1, 0, 1}), 32);
    EXPECT_EQ(pixels.length({1, 0, -1}), 64);
}

TEST(Route, SamplesWithinItsEnds) {
    const Route route = bent(Metric::space());
    EXPECT_EQ(route.sample(-1).value(), (Vec3{0, 0, 0}));
    EXPECT_EQ(route.sample(10).value(), (Vec3{3, 4, 5}));
    EXPECT_EQ(route.sample(99).value(), (Vec3{3, 4, 10}));
    EXPECT_FALSE(route.sample(NAN).ok());
}

TEST(Route, ProjectsByItsMetricAndTiesGoToTheEarlier) {
    Route route;
    for (const Vec3 point : {Vec3{0, 0, 0}, {10, 0, 0}, {10, 0, 0}, {10, 0, 0.6}, {0, 0, 0.6}})
        route.push(point).value();
    EXPECT_DOUBLE_EQ(route.project({3.3, 0, 0.3}).value(), 3.3);
    EXPECT_DOUBLE_EQ(route.project({3, 0, 0.31}).value(), 17.6);
    EXPECT_EQ(route.project({-5, 0, -5}).value(), 0);
    EXPECT_EQ(route.project({-5, 0, 5}).value(), route.length());
    // In pixels the route runs along (32, 16), and the position is at (0, 32).
    route.set_metric(Metric::isometric());
    route.keep(std::array<std::size_t, 2>{0, 1}).value();
    EXPECT_DOUBLE_EQ(route.project({1, 0, 1}).value(), 32 * 16 / std::hypot(32, 16));
    EXPECT_FALSE(route.project({NAN, 0, 0}).ok());
}

TEST(Route, KeepsChosenPointsOrStaysAsItWas) {
    Route route = bent(Metric::plan());
    const std::uint64_t version = route.version();
    using Indices = std::vector<std::size_t>;
    EXPECT_TRUE(testing::refused_with(route.keep(Indices{0, 3}), ErrorCode::bad_argument,
                                      "no point 3 in a route of 3"));
    EXPECT_TRUE(testing::refused_with(route.keep(Indices{1, 1}), ErrorCode::bad_argument, "must rise"));
    EXPECT_EQ(route.version(), version);
    route.keep(Indices{1, 2}).value();
    EXPECT_EQ(route.point(0).value(), (RoutePoint{{3, 4, 0}, 0, 77, 2}));
    EXPECT_EQ(route.length(), 10);
    EXPECT_GT(route.version(), version);
    EXPECT_FALSE(route.point(2).ok());
}

TEST(Route, RemembersAFailureUntilItIsPushedTo) {
    Route route = bent(Metric::space());
    const std::uint64_t version = route.version();
    route.fail(PathStatus::off_map, Error(ErrorCode::off_map, "the goal is in the sea"));
    EXPECT_GT(route.version(), version);
    EXPECT_EQ(to_string(route.status()), "off_map");
    EXPECT_EQ(route.sample(0).error().message(), "the route is empty: the goal is in the sea");
    EXPECT_EQ(route.project({}).error().message(), "the route is empty: the goal is in the sea");
    EXPECT_EQ(route.point(0).error().message(), "the route is empty: the goal is in the sea");
    route.push({1, 2, 3}).value();
    EXPECT_EQ(route.failure(), nullptr);
    EXPECT_EQ(route.status(), PathStatus::complete);
}

TEST(Route, RefusesAPointThatIsNotFiniteAndStaysAsItWas) {
    Route route = bent(Metric::space());
    const std::uint64_t version = route.version();
    EXPECT_FALSE(route.push({0, INFINITY, 0}).ok());
    EXPECT_EQ(route.size(), 3U);
    EXPECT_EQ(route.version(), version);
}

}  // namespace
}  // namespace wend
