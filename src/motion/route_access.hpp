#pragma once

#include <wend/motion/route.hpp>

namespace wend::detail {

/// For searches that write many points at once. The caller measures them, and then calls `finish`.
struct RouteAccess {
    static std::pmr::vector<RoutePoint>& points(Route& route) {
        route.failure_.reset();
        return route.points_;
    }
};

}  // namespace wend::detail
