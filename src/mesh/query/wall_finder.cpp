#include "mesh/query/wall_finder.hpp"

namespace wend::detail {
namespace {

/// An edge as a disc that moves along a line sees it: x is ahead of its start, and z to the left.
struct Passing {
    [[nodiscard]] double apart() const { return length(nearest_on_segment({}, a, b)); }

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

template <class IsWall>
WallPoint WallFinder::nearest(const MeshView& view, Place place, VecXZ at, double limit, IsWall is_wall) {
    WallPoint best;
    double least = limit * limit;
    spread(view, place, least, [&](PolygonEdge side) {
        const double squared =
            length_squared(nearest_on_segment(at, side.edge->start(), side.edge->end()) - at);
        if (!is_wall(*side.edge)) return squared;
        if (squared > least) return infinity;
        for (const WallPiece& piece : pieces_of(view, side)) {
            const VecXZ point = piece.nearest(at);
            const double apart = length_squared(point - at);
            if (apart < least || (apart == least && best.edge == nullptr)) best = {side, point, 0, piece};
            least = std::min(least, apart);
        }
        return infinity;
    });
    best.distance = best.edge != nullptr ? std::sqrt(least) : limit;
    return best;
}

WallPoint WallFinder::nearest(const MeshView& view, Place place, VecXZ at, double limit) {
    return nearest(view, place, at, limit, [&](const Edge& edge) { return view.is_wall(edge); });
}

WallPoint WallFinder::nearest_edge(const MeshView& view, Place place, VecXZ at, double limit) {
    MeshView sharp = view;
    sharp.size.rounding = 0;
    return nearest(sharp, place, at, limit, [&](const Edge& edge) { return !view.allows(edge); });
}

WallFinder::Contact WallFinder::sweep(const MeshView& view, Place place, VecXZ from, VecXZ to) {
    const double whole = length(to - from);
    if (whole == 0) return {};
    const VecXZ heading = (to - from) * (1 / whole);
    const double margin = view.size.margin;
    const auto seen = [&](VecXZ point) {
        return VecXZ{dot(heading, point - from), cross(heading, point - from)};
    };
    std::optional<WallPiece> met;
    double stop = whole;
    spread(view, place, stop, [&](PolygonEdge side) {
        const Passing edge{seen(side.edge->start()), seen(side.edge->end())};
        if (std::min(edge.a.z, edge.b.z) > margin || std::max(edge.a.z, edge.b.z) < -margin ||
            std::max(edge.a.x, edge.b.x) < -margin || std::min(edge.a.x, edge.b.x) > stop + margin)
            return infinity;
        const double reached = edge.apart() <= margin ? 0 : edge.first_touch(margin);
        if (!view.is_wall(*side.edge)) return reached;
        if (reached >= stop) return infinity;
        for (const WallPiece& piece : pieces_of(view, side)) {
            const Passing wall{seen(piece.from), seen(piece.to)};
            const double apart = wall.apart();
            const double touches = apart <= margin ? 0 : wall.first_touch(margin);
            // It stops where it touches, but only for a wall that it would do more than graze.
            const double core = std::min(margin - view.graze() / 2, apart - touch);
            if (touches >= stop || core <= 0 || wall.first_touch(core) >= whole) continue;
            stop = touches;
            met = piece;
        }
        return infinity;
    });
    if (!met) return {};
    const VecXZ at = from + heading * stop;
    return {stop / whole, unit(at - met->nearest(at))};
}

}  // namespace wend::detail
