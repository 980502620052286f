#pragma once

#include <wend/base/maths.hpp>

#include "motion/projection.hpp"

namespace wend::detail {

/// A link leaves from it.
inline bool is_link(const RoutePoint& point) { return point.link != RoutePoint::no_link; }

/// Some consecutive segments of a route, read near a known one so that their number does not matter.
struct RouteLine {
    /// The segment that holds an arc length, found by walking from another.
    [[nodiscard]] std::size_t segment_at(double along, std::size_t segment) const {
        segment = std::clamp(segment, first, last);
        while (segment > first && points[segment].along > along) --segment;
        while (segment < last && points[segment + 1].along <= along) ++segment;
        return segment;
    }

    /// The point of a segment that is nearest an arc length.
    [[nodiscard]] RoutePoint point_at(double along, std::size_t segment) const {
        const RoutePoint& from = points[segment];
        const RoutePoint& to = points[segment + 1];
        if (along >= to.along) return to;
        if (along <= from.along) return from;
        return {wend::lerp(from.position, to.position, (along - from.along) / (to.along - from.along)),
                along};
    }

    [[nodiscard]] Projection project(std::size_t segment, Vec3 position) const {
        return detail::project(metric, points[segment], points[segment + 1], position);
    }

    [[nodiscard]] const RoutePoint& start() const { return points[first]; }
    [[nodiscard]] const RoutePoint& end() const { return points[last + 1]; }

    std::span<const RoutePoint> points;  ///< All the route's.
    const Metric& metric;                ///< Decides which place is nearest a position.
    std::size_t first = 0;
    std::size_t last = points.size() - 2;
};

/// An agent at its last update and at this one.
struct AgentMove {
    /// Metres or tiles that it cannot be asked to get nearer than: its position may be a float, or be damped.
    [[nodiscard]] double slack() const { return 1e-3 + 0x1p-22 * std::max(std::abs(to.x), std::abs(to.z)); }
    /// One that can land on a point does so in the update after it came this near.
    [[nodiscard]] bool lingers_at(Vec3 point) const {
        return std::max(length(plan(from - point)), length(plan(to - point))) <= slack();
    }

    Vec3 from;
    Vec3 to;
};

}  // namespace wend::detail
