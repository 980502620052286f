#include "bench/peer/ground_points.hpp"

#include <wend/base/maths.hpp>
#include <wend/mesh/settings.hpp>

#include <algorithm>
#include <stdexcept>

#include "base/geometry.hpp"

namespace wend::peer {

GroundPoints::GroundPoints(const scenes::Level& level) : level_(&level) {
    const double least_upright = wend::maths::cos(radians(Walker::person().slope));
    double total = 0;
    area_so_far_.reserve(level.triangle_count());
    for (std::size_t triangle = 0; triangle < level.triangle_count(); ++triangle) {
        const Vec3 first = level.corner(triangle, 0);
        const Vec3 normal =
            detail::cross(level.corner(triangle, 1) - first, level.corner(triangle, 2) - first);
        if (level.areas[triangle] != 0 && normal.y > least_upright * distance({}, normal))
            total += normal.y / 2;
        area_so_far_.push_back(total);
    }
    if (total == 0) throw std::runtime_error("the level has no triangle to stand on");
}

Vec3 GroundPoints::draw(Random& random) const {
    const auto found = std::ranges::lower_bound(area_so_far_, (1 - random.unit()) * area_so_far_.back());
    const auto triangle = static_cast<std::size_t>(found - area_so_far_.begin());
    double u = random.unit();
    double v = random.unit();
    if (u + v > 1) {
        u = 1 - u;
        v = 1 - v;
    }
    const Vec3 first = level_->corner(triangle, 0);
    return first + (level_->corner(triangle, 1) - first) * u + (level_->corner(triangle, 2) - first) * v;
}

std::optional<Vec3> GroundPoints::draw_near(Random& random, Vec3 center, double least, double most) const {
    for (int attempt = 0; attempt < 20'000; ++attempt) {
        const Vec3 point = draw(random);
        const double apart = plan_distance(point, center);
        if (apart >= least && apart <= most) return point;
    }
    return std::nullopt;
}

}  // namespace wend::peer
