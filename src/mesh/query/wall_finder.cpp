#include "mesh/query/wall_finder.hpp"

namespace wend::detail {
namespace {

/// An edge as a disc that moves along a line sees it: x is ahead of its start, and z to the left.
struct Passing {
    /// How far the disc goes before it touches the edge, from which it starts clear. Infinite if it never
    /// does.
    [[nodiscard]] double first_touch(double radius) const {
        double least = infinity;
        for (const VecXZ end : {a, b}) {
            if (std::abs(end.z) < radius && end.x > 0)
                least = std::min(least, end.x - std::sqrt(radius * radius - end.z * end.z));
        }
        if (a.z == b.z) return std::max(least, 0.0);
        const VecXZ side = b - a;
        const VecXZ ahead = VecXZ{side.z, -side.x} * ((side.z > 0 ? radius : -radius) / length(side));
        const double part = (ahead.z - a.z) / side.z;
        const double reached = a.x + side.x * part;
        if (part >= 0 && part <= 1 && reached > 0) least = std::min(least, reached - ahead.x);
        return std::max(least, 0.0);
    }

    VecXZ a;
    VecXZ b;
};

}  // namespace

WallPoint WallFinder::nearest(const MeshView& view, Place place, VecXZ at, double limit) {
    return nearest(view, place, at, limit, [&](const Edge& edge) { return view.is_wall(edge); });
}

WallFinder::Contact WallFinder::sweep(const MeshView& view, Place place, VecXZ from, VecXZ to) {
    const double whole = length(to - from);
    if (whole == 0) return {};
    const VecXZ heading = (to - from) * (1 / whole);
    const double margin = view.size.margin;
    const auto seen = [&](VecXZ point) {
        return VecXZ{dot(heading, point - from), cross(heading, point - from)};
    };
    const Edge* met = nullptr;
    double stop = whole;
    spread(view, place, stop, [&](Side side) {
        const Passing edge{seen(side.edge->start()), seen(side.edge->end())};
        if (std::min(edge.a.z, edge.b.z) > margin || std::max(edge.a.z, edge.b.z) < -margin ||
            std::max(edge.a.x, edge.b.x) < -margin || std::min(edge.a.x, edge.b.x) > stop + margin)
            return infinity;
        const double apart = length(nearest_on_segment({}, edge.a, edge.b));
        const double touches = apart <= margin ? 0 : edge.first_touch(margin);
        if (!view.is_wall(*side.edge)) return touches;
        // It stops where it touches, but only for a wall that it would do more than graze.
        const double core = std::min(margin - view.graze() / 2, apart - touch);
        if (touches < stop && core > 0 && edge.first_touch(core) < whole) {
            stop = touches;
            met = side.edge;
        }
        return infinity;
    });
    if (met == nullptr) return {};
    const VecXZ at = from + heading * stop;
    return {stop / whole, unit(at - nearest_on_segment(at, met->start(), met->end()))};
}

}  // namespace wend::detail
