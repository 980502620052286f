#include "bake/oracle/lattice.hpp"

#include <wend/base/maths.hpp>

#include <algorithm>
#include <cmath>

namespace wend::testing {
namespace {

/// Twice the area in plan; positive when counter-clockwise seen from above.
double plan_area(Vec3 a, Vec3 b, Vec3 c) { return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z); }

double normal_y(Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 u = b - a;
    const Vec3 v = c - a;
    const Vec3 normal{u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    return normal.y / std::max(distance({}, normal), 1e-30);
}

}  // namespace

Lattice::Lattice(const Building& building, double spacing) : spacing_(spacing) {
    const scenes::Level& level = building.level();
    const Box bounds = level.bounds();
    // The odd fractions keep the lines off the edges of triangles with round coordinates.
    origin_ = {bounds.min.x - 2.3719043 * spacing, 0, bounds.min.z - 2.6180339 * spacing};
    columns_ = static_cast<int>((bounds.max.x - origin_.x) / spacing) + 4;
    rows_ = static_cast<int>((bounds.max.z - origin_.z) / spacing) + 4;
    first_.assign(static_cast<std::size_t>(columns_) * rows_, -1);
    hits_.reserve(4 * first_.size());
    for (std::size_t i = 0; i < level.triangle_count(); ++i) {
        Corners corners{level.corner(i, 0), level.corner(i, 1), level.corner(i, 2)};
        const double up = normal_y(corners[0], corners[1], corners[2]);
        for (Vec3& corner : corners)
            corner = {(corner.x - origin_.x) / spacing, corner.y, (corner.z - origin_.z) / spacing};
        if (std::abs(up) < 0.001) {
            trace_upright(corners);
        } else {
            pierce(corners, up, building.bounds_a_solid(i));
        }
    }
}

bool Lattice::is_outermost(int line) const {
    const int x = line % columns_;
    const int z = line / columns_;
    return x == 0 || z == 0 || x + 1 == columns_ || z + 1 == rows_;
}

Vec3 Lattice::position(int line, double y) const {
    const int row = line / columns_;
    return origin_ + Vec3{(line % columns_) * spacing_, y, row * spacing_};
}

std::vector<int> Lattice::lines_round(Vec3 point) const {
    const int x = static_cast<int>(std::floor((point.x - origin_.x) / spacing_));
    const int z = static_cast<int>(std::floor((point.z - origin_.z) / spacing_));
    if (x < 0 || z < 0 || x + 1 >= columns_ || z + 1 >= rows_) return {};
    const int line = z * columns_ + x;
    return {line, line + 1, line + columns_, line + columns_ + 1};
}

void Lattice::pierce(const Corners& corners, double up, bool solid) {
    const auto& [a, b, c] = corners;
    const double per_area = 1 / plan_area(a, b, c);
    Box box;
    for (const Vec3 corner : corners) box.include(corner);
    for (int z = static_cast<int>(box.min.z); z <= box.max.z; ++z) {
        for (int x = static_cast<int>(box.min.x); x <= box.max.x; ++x) {
            const Vec3 point{static_cast<double>(x), 0, static_cast<double>(z)};
            const double of_a = plan_area(point, b, c) * per_area;
            const double of_b = plan_area(point, c, a) * per_area;
            const double of_c = plan_area(point, a, b) * per_area;
            if (of_a < 0 || of_b < 0 || of_c < 0) continue;
            const auto y = static_cast<float>(of_a * a.y + of_b * b.y + of_c * c.y);
            add(x, z, {y, y, static_cast<float>(up), solid});
        }
    }
}

/// Goes along the face in plan, and gives its lowest and highest point at each place to the nearest line.
void Lattice::trace_upright(const Corners& corners) {
    auto [from, middle, to] = corners;
    if (plan_distance(from, middle) > plan_distance(from, to)) std::swap(middle, to);
    if (plan_distance(middle, to) > plan_distance(from, to)) std::swap(middle, from);
    const double length = plan_distance(from, to);
    if (length < 1e-6) return;
    const double bend = plan_distance(from, middle) / length;
    const int samples = static_cast<int>(2 * length) + 1;
    for (int i = 0; i < samples; ++i) {
        const double part = (i + 0.5) / samples;
        const Vec3 point = lerp(from, to, part);
        const double other = part < bend ? lerp(from.y, middle.y, part / bend)
                                         : lerp(middle.y, to.y, (part - bend) / (1 - bend));
        add(static_cast<int>(std::lround(point.x)), static_cast<int>(std::lround(point.z)),
            {static_cast<float>(std::min(point.y, other)), static_cast<float>(std::max(point.y, other))});
    }
}

void Lattice::add(int x, int z, Hit hit) {
    std::int32_t& first = first_[z * columns_ + x];
    hit.next = first;
    first = static_cast<std::int32_t>(hits_.size());
    hits_.push_back(hit);
}

}  // namespace wend::testing
