#include <gtest/gtest.h>
#include <wend/motion.hpp>

#include <cmath>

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
    const Metric pixels{{{{{32, 0, -32, 0}, {16, 0, 16, 0}, {0, 0, 0, 0}}}}};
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

TEST(Route, RemembersAFailureUntilItIsPushedTo) {
    Route route = bent(Metric::space());
    const std::uint64_t version = route.version();
    route.fail(PathStatus::off_map, Error(ErrorCode::off_map, "the goal is in the sea"));
    EXPECT_GT(route.version(), version);
    EXPECT_EQ(to_string(route.status()), "off_map");
    EXPECT_EQ(route.sample(0).error().message(), "the route is empty: the goal is in the sea");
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
