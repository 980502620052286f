#pragma once

#include "base/containers.hpp"
#include "base/geometry.hpp"

namespace wend::detail {

/// Cuts a convex polygon down to its part in `rect`, which may leave it empty (Sutherland and Hodgman).
inline void clip_polygon(Vector<VecXZ>& polygon, const Rect& rect, Vector<VecXZ>& spare) {
    const auto cut = [&](double VecXZ::* axis, double limit, double inward) {
        spare.clear();
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const VecXZ from = polygon[i];
            const VecXZ to = polygon[i + 1 < polygon.size() ? i + 1 : 0];
            const double here = (from.*axis - limit) * inward;
            const double there = (to.*axis - limit) * inward;
            if (here >= 0) spare.push_back(from);
            if (here * there < 0) {
                spare.push_back(lerp(from, to, here / (here - there)));
                spare.back().*axis = limit;
            }
        }
        polygon.swap(spare);
    };
    cut(&VecXZ::x, rect.min.x, 1);
    cut(&VecXZ::x, rect.max.x, -1);
    cut(&VecXZ::z, rect.min.z, 1);
    cut(&VecXZ::z, rect.max.z, -1);
}

}  // namespace wend::detail
