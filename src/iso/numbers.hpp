#pragma once

#include <wend/base/result.hpp>

#include <cmath>

#include "base/checks.hpp"
#include "base/geometry.hpp"

namespace wend::detail {

inline Result<> check_finite(std::string_view name, double x, double y) {
    if (std::isfinite(x) && std::isfinite(y)) return {};
    return Error(ErrorCode::bad_argument, name, " is (", x, ", ", y, "); it must be finite");
}

/// The row or column that holds a coordinate. The next one still fits in 32 bits, and NaN counts as 0.
inline std::int32_t tile_of(double value) {
    return std::isnan(value) ? 0 : floor_within(value, INT32_MIN, INT32_MAX - 1);
}

}  // namespace wend::detail
