#include <gtest/gtest.h>
#include <wend/motion.hpp>

#include <cmath>
#include <limits>

namespace wend {
namespace {

constexpr double pi = tau / 2;
constexpr double instant = std::numeric_limits<double>::infinity();

/// Runge and Kutta's method. The state is (value, velocity, time), and `slope` gives its derivative.
template <class Slope>
Vec3 integrate(Vec3 state, double seconds, Slope slope) {
    constexpr int steps = 2000;
    const double h = seconds / steps;
    for (int i = 0; i < steps; ++i) {
        const Vec3 a = slope(state);
        const Vec3 b = slope(state + a * (h / 2));
        const Vec3 c = slope(state + b * (h / 2));
        const Vec3 d = slope(state + c * h);
        state = state + (a + b * 2 + c * 2 + d) * (h / 6);
    }
    return state;
}

TEST(Damp, LeavesTheSameGapAtAnyFrameRate) {
    for (const int hertz : {1, 30, 60, 144}) {
        double value = 10;
        for (int frame = 0; frame < hertz; ++frame) value = damp(value, 2, 3, 1.0 / hertz);
        EXPECT_NEAR(value, 2 + 8 * std::exp(-3.0), 1e-12);
    }
}

TEST(Damp, MovesNothingWithoutLambdaOrTimeAndSnapsAtAnEndlessLambda) {
    for (const double nothing : {0.0, -1.0}) {
        EXPECT_EQ(damp(0.1, 7, nothing, 1), 0.1);
        EXPECT_EQ(damp(0.1, 7, instant, nothing), 0.1);
        EXPECT_EQ(damp_tracking(0.1, 7, 5, nothing, 1), 0.1);
        EXPECT_EQ(damp_tracking(0.1, 7, 5, 1, nothing), 0.1);
    }
    EXPECT_EQ(damp(0.1, 7, instant, 1), 7);
    EXPECT_EQ(damp_tracking(0.1, 7, 5, instant, 1), 7);
}

TEST(DampTracking, AgreesWithNumericalIntegration) {
    Random random(1);
    for (const double lambda : {1e-12, 1e-6, 0.01, 0.9, 1.1, 5.0, 40.0}) {
        for (int i = 0; i < 20; ++i) {
            const double a = random.between(-50, 50);
            const double b = random.between(-50, 50);
            const double velocity = random.between(-30, 30);
            const double dt = random.between(0.001, 0.5);
            const Vec3 truth = integrate(
                {a, 0, -dt}, dt, [&](Vec3 at) { return Vec3{lambda * (b + velocity * at.z - at.x), 0, 1}; });
            ASSERT_NEAR(damp_tracking(a, b, velocity, lambda, dt), truth.x, 1e-8) << lambda;
            ASSERT_EQ(damp_tracking(a, b, 0, lambda, dt), damp(a, b, lambda, dt));
        }
    }
}

TEST(DampTracking, SettlesVelocityOverLambdaBehindUnderUnevenFrames) {
    Random random(2);
    for (const double longest : {0.007, 0.033, 0.25}) {
        double value = -40;
        double target = 0;
        while (target < 14 * 12) {
            const double dt = random.between(0, longest);
            target += 14 * dt;
            value = damp_tracking(value, target, 14, 4, dt);
        }
        EXPECT_NEAR(target - value, 14.0 / 4, 1e-9);
    }
}

TEST(Angles, WrapIntoTheHalfOpenTurn) {
    EXPECT_EQ(wrap_angle(pi), pi);
    EXPECT_EQ(wrap_angle(-pi), pi);
    EXPECT_EQ(angle_delta(0, pi), pi);
    EXPECT_EQ(angle_delta(pi, 0), pi);
    EXPECT_EQ(wrap_angle(1e-300), 1e-300);
    EXPECT_TRUE(std::isnan(wrap_angle(instant)));
    Random random(3);
    for (int i = 0; i < 5000; ++i) {
        const double angle = i < 100 ? (i - 50) * pi : random.between(-1000, 1000);
        const double wrapped = wrap_angle(angle);
        ASSERT_TRUE(wrapped > -pi && wrapped <= pi) << angle;
        ASSERT_NEAR(std::sin(wrapped), std::sin(angle), 1e-12);
        ASSERT_NEAR(std::cos(wrapped), std::cos(angle), 1e-12);
    }
}

TEST(Angles, TakeTheShorterArc) {
    EXPECT_NEAR(angle_delta(radians(170), radians(-170)), radians(20), 1e-14);
    EXPECT_NEAR(lerp_angle(radians(170), radians(-170), 0.75), radians(-175), 1e-14);
    EXPECT_NEAR(lerp_angle(radians(10), radians(350), 0.25), radians(5), 1e-14);
    EXPECT_EQ(lerp_angle(3, -3, 1), -3);
    EXPECT_NEAR(damp_angle(radians(170), radians(-170), std::log(4.0), 1), radians(-175), 1e-14);
    EXPECT_EQ(damp_angle(3, -3, 0, 1), 3);
}

TEST(Spring, AgreesWithNumericalIntegration) {
    Random random(4);
    for (int i = 0; i < 100; ++i) {
        Spring spring{random.between(-50, 50), random.between(-30, 30)};
        const double target = random.between(-50, 50);
        const double speed = random.between(-30, 30);
        const double rate = i % 10 == 0 ? 0 : random.between(0, 20);
        const double dt = random.between(0.001, 0.5);
        const Vec3 truth = integrate({spring.value, spring.velocity, -dt}, dt, [&](Vec3 at) {
            return Vec3{at.y, rate * rate * (target + speed * at.z - at.x) + 2 * rate * (speed - at.y), 1};
        });
        ASSERT_NEAR(spring.step(target, speed, rate, dt), truth.x, 1e-7);
        ASSERT_NEAR(spring.velocity, truth.y, 1e-6);
    }
}

TEST(Spring, RidesAMovingTargetWithNoStandingError) {
    for (const int hertz : {30, 60, 144}) {
        Spring spring;
        for (int frame = 1; frame <= 8 * hertz; ++frame)
            spring.step(14.0 * frame / hertz, 14, 5, 1.0 / hertz);
        EXPECT_NEAR(spring.value, 14 * 8, 1e-9);
        EXPECT_NEAR(spring.velocity, 14, 1e-9);
    }
}

TEST(Spring, DoesNotOvershootInALongFrame) {
    for (const double rate : {1.0, 10.0, 100.0, 1e300, instant}) {
        Spring still;
        Spring riding{-5, 14};
        for (int frame = 1; frame <= 20; ++frame) {
            const double before = still.value;
            still.step(1, 0, rate, 0.25);
            ASSERT_TRUE(still.value >= before && still.value <= 1) << rate;
            ASSERT_LE(riding.step(3.5 * frame, 14, rate, 0.25), 3.5 * frame) << rate;
        }
    }
}

TEST(Spring, CoastsAtANegativeRateAndWaitsWhileNoTimePasses) {
    Spring spring;
    spring.reset(1, 2);
    EXPECT_EQ(spring.step(100, 4, -3, 0.5), 2);
    EXPECT_EQ(spring.step(100, 4, 3, 0), 2);
    EXPECT_EQ(spring.velocity, 2);
    spring.reset(7);
    EXPECT_EQ(spring.value, 7);
    EXPECT_EQ(spring.velocity, 0);
}

TEST(Spring, FollowsASpinningAngleAndStaysWrapped) {
    Spring angle{3};
    Spring unwrapped{3};
    for (int frame = 1; frame <= 600; ++frame) {
        const double target = 3.5 + 4.0 * frame / 60;
        angle.step_angle(wrap_angle(target), 4, 6, 1.0 / 60);
        unwrapped.step(target, 4, 6, 1.0 / 60);
        ASSERT_TRUE(angle.value > -pi && angle.value <= pi);
        ASSERT_NEAR(angle_delta(angle.value, unwrapped.value), 0, 1e-9);
    }
}

TEST(Smoothing, AFrameWithANaNInAnyArgumentMovesNothing) {
    for (std::size_t bad = 0; bad < 4; ++bad) {
        std::array given{2.0, 1.0, 5.0, 0.1};
        given[bad] = std::numeric_limits<double>::quiet_NaN();
        const auto [target, velocity, rate, dt] = given;
        Spring spring{0.5, 3};
        EXPECT_EQ(spring.step(target, velocity, rate, dt), 0.5);
        EXPECT_EQ(spring.step_angle(target, velocity, rate, dt), 0.5);
        EXPECT_EQ(spring.velocity, 3);
        const Vec3 at{1, 2, 3};
        EXPECT_EQ((Spring3{at, at}).step({0, target, 0}, {velocity, 0, 0}, rate, dt), at);
        EXPECT_EQ(damp_tracking(0.5, target, velocity, rate, dt), 0.5);
        EXPECT_EQ(damp_tracking(at, {target, 0, 0}, {0, 0, velocity}, rate, dt), at);
        if (bad == 1) continue;
        EXPECT_EQ(damp(0.5, target, rate, dt), 0.5);
        EXPECT_EQ(damp(at, {target, 0, 0}, rate, dt), at);
        EXPECT_EQ(damp_angle(0.5, target, rate, dt), 0.5);
        EXPECT_EQ(lerp_angle(0.5, target, rate * dt), 0.5);
        EXPECT_EQ(move_towards(at, {target, 0, 0}, rate * dt), at);
    }
    EXPECT_EQ(damp_tracking(0, 10, 4, 2, instant), 8);
}

TEST(Smoothing, TreatsAVectorAsThreeNumbers) {
    const Vec3 a{1, 2, 3};
    const Vec3 b{-4, 5, 9};
    const Vec3 velocity{7, -8, 0.5};
    Spring3 whole;
    whole.reset(a, b);
    whole.step(b, velocity, 3, 0.1);
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        Spring part{a.*axis, b.*axis};
        EXPECT_EQ(whole.value.*axis, part.step(b.*axis, velocity.*axis, 3, 0.1));
        EXPECT_EQ(whole.velocity.*axis, part.velocity);
        EXPECT_EQ(damp(a, b, 3, 0.1).*axis, damp(a.*axis, b.*axis, 3, 0.1));
        EXPECT_EQ(damp_tracking(a, b, velocity, 3, 0.1).*axis,
                  damp_tracking(a.*axis, b.*axis, velocity.*axis, 3, 0.1));
    }
}

}  // namespace
}  // namespace wend
