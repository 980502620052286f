// Exact distances in plan to the outline of a block.
#pragma once

#include <wend/base/maths.hpp>

#include <algorithm>
#include <vector>

namespace wend::testing {

using Outline = std::vector<VecXZ>;

/// A regular polygon round the origin, with its corners `radius` metres out.
inline Outline regular_outline(int sides, double radius, double turn = 0) {
    Outline outline;
    for (int i = 0; i < sides; ++i) {
        const double angle = turn + tau * i / sides;
        outline.push_back({radius * maths::cos(angle), radius * maths::sin(angle)});
    }
    return outline;
}

inline double gap_to_line(VecXZ point, VecXZ from, VecXZ to) {
    const VecXZ along = to - from;
    const VecXZ off = point - from;
    const double square = std::max(along.x * along.x + along.z * along.z, 1e-30);
    const VecXZ rest = off - along * clamp((off.x * along.x + off.z * along.z) / square, 0, 1);
    return plan_distance({}, {rest.x, 0, rest.z});
}

/// Metres from the line between two points to the outline, from either side; 0 if they cross.
inline double gap_to_outline(const Outline& outline, Vec3 from, Vec3 to) {
    const auto side = [](VecXZ p, VecXZ q, VecXZ r) {
        return (q.x - p.x) * (r.z - p.z) - (q.z - p.z) * (r.x - p.x);
    };
    const VecXZ a{from.x, from.z};
    const VecXZ b{to.x, to.z};
    double least = DBL_MAX;
    VecXZ c = outline.back();
    for (const VecXZ d : outline) {
        if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) return 0;
        least = std::min({least, gap_to_line(a, c, d), gap_to_line(b, c, d), gap_to_line(d, a, b)});
        c = d;
    }
    return least;
}

}  // namespace wend::testing
