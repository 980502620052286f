#pragma once

#include <gtest/gtest.h>
#include <wend/iso.hpp>

#include <cmath>
#include <limits>

namespace wend::iso {

inline constexpr double nan = std::numeric_limits<double>::quiet_NaN();
inline constexpr double inf = std::numeric_limits<double>::infinity();

template <class T>
::testing::AssertionResult refused(const Result<T>& result, std::string_view words) {
    if (result.ok()) return ::testing::AssertionFailure() << "it was accepted";
    if (result.error().message().find(words) != std::string_view::npos) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "'" << words << "' is not in: " << result.error().message();
}

inline ::testing::AssertionResult is_near(Point point, double x, double y) {
    if (std::abs(point.x - x) < 1e-9 && std::abs(point.y - y) < 1e-9) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "it is (" << point.x << ", " << point.y << ")";
}

inline Camera camera_with(const CameraSettings& options = {}) {
    return Camera::create(800, 600, options).value();
}

}  // namespace wend::iso
