#pragma once

#include <wend/motion/route.hpp>

namespace wend::detail {

struct RouteAccess {
    /// For searches that write many points at once. The caller measures them, and then calls `set_clearance`
    /// and `finish`.
    static std::pmr::vector<RoutePoint>& points(Route& route) {
        route.failure_.reset();
        return route.points_;
    }

    /// These mean nothing while the route is empty.
    static const std::optional<Clearance>& clearance(const Route& route) { return route.clearance_; }
    static std::span<const WideCorner> wide_corners(const Route& route) { return route.wide_corners_; }

    /// After the points have been written. It forgets the wide corners.
    static void set_clearance(Route& route, const std::optional<Clearance>& clearance) {
        route.clearance_ = clearance;
        route.wide_corners_.clear();
    }
    static void add_wide_corner(Route& route, const WideCorner& corner) {
        route.wide_corners_.push_back(corner);
    }
};

}  // namespace wend::detail
