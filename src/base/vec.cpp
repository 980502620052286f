#include <wend/base/vec.hpp>

#include "base/geometry.hpp"

namespace wend {

double distance(Vec3 a, Vec3 b) { return detail::length(b - a); }

double plan_distance(Vec3 a, Vec3 b) { return detail::length(detail::plan(b - a)); }

Vec3 move_towards(Vec3 from, Vec3 to, double step) {
    const double gap = distance(from, to);
    return detail::finite_or(gap <= step || gap == 0 ? to : from + (to - from) * (step / gap), from);
}

bool is_finite(Vec3 point) {
    return std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z);
}

bool Box::empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }

void Box::include(Vec3 point) {
    min = {std::min(min.x, point.x), std::min(min.y, point.y), std::min(min.z, point.z)};
    max = {std::max(max.x, point.x), std::max(max.y, point.y), std::max(max.z, point.z)};
}

Transform Transform::scaling(double factor) {
    return {{{{factor, 0, 0, 0}, {0, factor, 0, 0}, {0, 0, factor, 0}}}};
}

Transform Transform::translation(Vec3 offset) {
    return {{{{1, 0, 0, offset.x}, {0, 1, 0, offset.y}, {0, 0, 1, offset.z}}}};
}

Transform Transform::z_up() { return {{{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}}}}; }

Transform Transform::then(const Transform& next) const {
    Transform both;
    for (std::size_t row = 0; row < 3; ++row) {
        const auto& outer = next.rows[row];
        for (std::size_t column = 0; column < 4; ++column) {
            both.rows[row][column] =
                outer[0] * rows[0][column] + outer[1] * rows[1][column] + outer[2] * rows[2][column];
        }
        both.rows[row][3] += outer[3];
    }
    return both;
}

Vec3 Transform::apply(Vec3 point) const {
    const auto axis = [&](const std::array<double, 4>& row) {
        return row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
    };
    return {axis(rows[0]), axis(rows[1]), axis(rows[2])};
}

bool Transform::mirrors() const {
    const auto linear = [&](std::size_t row) { return Vec3{rows[row][0], rows[row][1], rows[row][2]}; };
    return detail::dot(linear(0), detail::cross(linear(1), linear(2))) < 0;
}

}  // namespace wend
