#include <gtest/gtest.h>
#include <wend/base.hpp>

#include <cmath>
#include <limits>

namespace wend {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

double ulps_off(double value, long double truth) {
    const auto rounded = static_cast<double>(truth);
    return static_cast<double>(std::abs(value - truth) /
                               (std::nextafter(std::abs(rounded), endless) - std::abs(rounded)));
}

TEST(Maths, SineAndCosineAreWithinTwoUlp) {
    Random random(1);
    for (const double range : {1e-6, 1.0, 10.0, 1e3, 1e6}) {
        for (int i = 0; i < 20000; ++i) {
            const double angle = i < 100 ? i * tau / 4 : random.between(-range, range);
            ASSERT_LE(ulps_off(maths::sin(angle), std::sin(static_cast<long double>(angle))), 2) << angle;
            ASSERT_LE(ulps_off(maths::cos(angle), std::cos(static_cast<long double>(angle))), 2) << angle;
        }
    }
    EXPECT_TRUE(std::isnan(maths::sin(1e300)));
    EXPECT_TRUE(std::isnan(maths::cos(NAN)));
}

TEST(Maths, ExpIsWithinTwoUlpDownToSubnormals) {
    Random random(2);
    for (const double range : {1e-9, 0.4, 3.0, 40.0, 745.0}) {
        for (int i = 0; i < 20000; ++i) {
            const double power = random.between(-range, std::min(range, 709.7));
            ASSERT_LE(ulps_off(maths::exp(power), std::exp(static_cast<long double>(power))), 2) << power;
        }
    }
    EXPECT_EQ(maths::exp(0), 1);
    EXPECT_EQ(maths::exp(-746), 0);
    EXPECT_EQ(maths::exp(-endless), 0);
    EXPECT_EQ(maths::exp(709.8), endless);
    EXPECT_EQ(maths::exp(endless), endless);
    EXPECT_TRUE(std::isnan(maths::exp(NAN)));
}

TEST(Maths, LogIsWithinTwoUlp) {
    Random random(3);
    for (const double range : {1e-9, 0.4, 3.0, 40.0, 740.0}) {
        for (int i = 0; i < 20000; ++i) {
            const double rough = std::exp(random.between(-range, std::min(range, 709.0)));
            const double value = rough * (1 + std::min(range, 1.0) * random.unit());
            ASSERT_LE(ulps_off(maths::log(value), std::log(static_cast<long double>(value))), 2) << value;
        }
    }
    EXPECT_EQ(maths::log(1), 0);
    EXPECT_EQ(maths::log(0), -endless);
    EXPECT_EQ(maths::log(endless), endless);
    EXPECT_TRUE(std::isnan(maths::log(-1)));
}

TEST(Maths, Atan2IsWithinTwoUlpInEveryOctant) {
    Random random(4);
    for (const double range : {1e-300, 1e-3, 0.5, 1.0, 30.0, 1e300}) {
        for (int i = 0; i < 20000; ++i) {
            const double y = random.between(-range, range);
            const double x = random.between(-1, 1);
            const long double truth = std::atan2(static_cast<long double>(y), static_cast<long double>(x));
            ASSERT_LE(ulps_off(maths::atan2(y, x), truth), 2) << y << ", " << x;
        }
    }
    EXPECT_EQ(maths::atan2(0, 0), 0);
    EXPECT_EQ(maths::atan2(-0.0, -1), tau / 2);
    EXPECT_EQ(maths::atan2(-1, 0), -tau / 4);
    EXPECT_EQ(maths::atan2(endless, endless), tau / 8);
    EXPECT_TRUE(std::isnan(maths::atan2(0, NAN)));
}

TEST(Maths, ConvertsAngles) {
    EXPECT_EQ(radians(180), tau / 2);
    EXPECT_EQ(degrees(tau / 4), 90);
}

TEST(Maths, ClampKeepsNanAndPrefersTheLowEnd) {
    EXPECT_EQ(clamp(5, 0, 3), 3);
    EXPECT_EQ(clamp(-5, 0, 3), 0);
    EXPECT_EQ(clamp(2, 0, 3), 2);
    EXPECT_EQ(clamp(2, 3, 0), 3);
    EXPECT_TRUE(std::isnan(clamp(NAN, 0, 1)));
}

TEST(Maths, LerpIsExactAtItsEndsAndGoesBeyondThem) {
    Random random(5);
    for (int i = 0; i < 1000; ++i) {
        const double a = random.between(-1e9, 1e9);
        const double b = random.between(-1e-3, 1e-3);
        ASSERT_EQ(lerp(a, b, 0), a);
        ASSERT_EQ(lerp(a, b, 1), b);
        ASSERT_EQ(lerp(a, a, random.unit()), a);
    }
    EXPECT_EQ(lerp(10, 20, 1.5), 25);
    EXPECT_EQ(lerp(Vec3{0, 2, 4}, Vec3{4, 2, 0}, 0.25), (Vec3{1, 2, 3}));
}

TEST(Maths, SmoothstepEasesEitherWayAndStepsWhenItsEdgesMeet) {
    EXPECT_EQ(smoothstep(2, 6, 1), 0);
    EXPECT_EQ(smoothstep(2, 6, 3), 0.15625);
    EXPECT_EQ(smoothstep(2, 6, 4), 0.5);
    EXPECT_EQ(smoothstep(2, 6, 7), 1);
    EXPECT_EQ(smoothstep(6, 2, 5), 0.15625);
    EXPECT_EQ(smoothstep(2, 2, 1.9), 0);
    EXPECT_EQ(smoothstep(2, 2, 2), 1);
    EXPECT_EQ(smoothstep(2, 2, 2.1), 1);
}

}  // namespace
}  // namespace wend
