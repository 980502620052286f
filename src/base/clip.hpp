#pragma once

#include <functional>

#include "base/containers.hpp"
#include "base/geometry.hpp"

namespace wend::detail {

/// Cuts a convex polygon down to where `depth`, which is linear, is not negative (Sutherland and Hodgman).
/// `place` may correct each new corner.
template <std::invocable<VecXZ> Depth, class Place = std::identity>
void clip_polygon(Vector<VecXZ>& polygon, Depth depth, Vector<VecXZ>& spare, Place place = {}) {
    spare.clear();
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const VecXZ from = polygon[i];
        const VecXZ to = polygon[i + 1 < polygon.size() ? i + 1 : 0];
        const double here = depth(from);
        const double there = depth(to);
        if (here >= 0) spare.push_back(from);
        if (here * there < 0) spare.push_back(place(lerp(from, to, here / (here - there))));
    }
    polygon.swap(spare);
}

/// Cuts a convex polygon down to its part in `rect`, which may leave it empty.
inline void clip_polygon(Vector<VecXZ>& polygon, const Rect& rect, Vector<VecXZ>& spare) {
    const auto cut = [&](double VecXZ::* axis, double limit, double inward) {
        const auto onto_limit = [&](VecXZ point) {
            point.*axis = limit;
            return point;
        };
        clip_polygon(polygon, [&](VecXZ point) { return (point.*axis - limit) * inward; }, spare, onto_limit);
    };
    cut(&VecXZ::x, rect.min.x, 1);
    cut(&VecXZ::x, rect.max.x, -1);
    cut(&VecXZ::z, rect.min.z, 1);
    cut(&VecXZ::z, rect.max.z, -1);
}

}  // namespace wend::detail
