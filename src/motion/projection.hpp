#pragma once

#include <wend/motion/route.hpp>

#include "base/geometry.hpp"

namespace wend::detail {

inline constexpr Metric in_space{};
inline constexpr Metric in_plan{{{{{1, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 1, 0}}}}};

/// A step in the space where the metric is ordinary length.
inline Vec3 image(const Metric& metric, Vec3 step) {
    const auto axis = [&](const std::array<double, 4>& row) { return dot({row[0], row[1], row[2]}, step); };
    return {axis(metric.map.rows[0]), axis(metric.map.rows[1]), axis(metric.map.rows[2])};
}

/// A place on a route, and how far a position is from it.
struct Projection {
    double along = 0;
    double gap_squared = infinity;
};

/// The place between two points of a route that is nearest `position`, by the route's metric.
inline Projection project(const Metric& metric, const RoutePoint& from, const RoutePoint& to, Vec3 position) {
    const Vec3 span = image(metric, to.position - from.position);
    const Vec3 offset = image(metric, position - from.position);
    const double ahead = dot(offset, span);
    if (ahead <= 0) return {from.along, dot(offset, offset)};
    const double part = std::min(ahead / dot(span, span), 1.0);
    const Vec3 gap = offset - span * part;
    return {part < 1 ? from.along + (to.along - from.along) * part : to.along, dot(gap, gap)};
}

}  // namespace wend::detail
