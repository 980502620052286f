#include "mesh/snap_rounding.hpp"

namespace wend::detail {
namespace {

/// The whole number nearest a quotient, halves going up. The divisor is positive.
std::int32_t rounded_quotient(std::int64_t dividend, std::int64_t divisor) {
    const std::int64_t top = 2 * dividend + divisor;
    return static_cast<std::int32_t>(top / (2 * divisor) - (top % (2 * divisor) < 0 ? 1 : 0));
}

bool differ_in_sign(std::int64_t a, std::int64_t b) { return (a < 0 && b > 0) || (a > 0 && b < 0); }

}  // namespace

void SnapRounding::heat_crossing(Point a, Point b, Point c, Point d) {
    const std::int64_t before = turn(c, d, a);
    const std::int64_t after = turn(c, d, b);
    if (!differ_in_sign(before, after) || !differ_in_sign(turn(a, b, c), turn(a, b, d))) return;
    const std::int64_t whole = std::abs(before - after);
    hot_.push_back({a.x + rounded_quotient((b.x - a.x) * std::abs(before), whole),
                    a.z + rounded_quotient((b.z - a.z) * std::abs(before), whole)});
}

void SnapRounding::settle() {
    std::ranges::sort(hot_);
    hot_.erase(std::ranges::unique(hot_).begin(), hot_.end());
}

void SnapRounding::bend(Point from, Point to, Vector<Point>& out) const {
    out.push_back(from);
    const auto first = std::ssize(out);
    const std::int64_t dx = to.x - from.x;
    const std::int64_t dz = to.z - from.z;
    const auto [low_z, high_z] = std::minmax(from.z, to.z);
    auto hot = std::ranges::lower_bound(hot_, std::min(from.x, to.x), {}, &Point::x);
    for (; hot != hot_.end() && hot->x <= std::max(from.x, to.x); ++hot) {
        if (hot->z < low_z || hot->z > high_z || *hot == from || *hot == to) continue;
        // Of its corners a square holds only the lowest, just as halves round up.
        const std::int64_t side = 2 * turn(from, to, *hot);
        if (std::abs(side) < std::abs(dx) + std::abs(dz) || side == dz - dx) out.push_back(*hot);
    }
    std::ranges::sort(out.begin() + first, out.end(), {},
                      [&](Point point) { return dot_from(from, to, point); });
}

}  // namespace wend::detail
