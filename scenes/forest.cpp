#include "scenes/forest.hpp"

#include <wend/base/maths.hpp>
#include <wend/base/random.hpp>

#include <algorithm>
#include <cmath>

#include "scenes/hills.hpp"

namespace wend::scenes {
namespace {

constexpr double trunks_a_square_metre = 5000.0 / (1024 * 1024);
constexpr double trunk_depth = 1;  // Metres below its foot, so that no gap shows on a slope.
constexpr double trunk_height = 6;
constexpr double river_half_width = 4;
constexpr double ford_half_width = 4;
constexpr double moat_width = 4;
constexpr double island_clearing = 3;

VecXZ island_center(const Forest& forest) { return {0.2 * forest.size, 0.5 * forest.size}; }

double from_island(const Forest& forest, double x, double z) {
    const VecXZ center = island_center(forest);
    return plan_distance({x, 0, z}, {center.x, 0, center.z});
}

bool in_river(const Forest& forest, double x, double z) {
    const double middle = forest.size * (0.6 + 0.06 * maths::sin(1.5 * tau * z / forest.size));
    return std::abs(x - middle) < river_half_width;
}

bool level_with_a_ford(const Forest& forest, double z) {
    return std::min(std::abs(z - 0.25 * forest.size), std::abs(z - 0.75 * forest.size)) < ford_half_width;
}

}  // namespace

Level Forest::level() const {
    Level made;
    made.add_terrain({.min = {0, 0},
                      .max = {size, size},
                      .height = [&](double x, double z) { return hills(x, z, seed); },
                      .area = [&](double x, double z) { return area(x, z); }});
    for (const Trunk& trunk : trunks()) {
        made.add_trunk(trunk.foot - Vec3{0, trunk_depth, 0}, trunk.radius, trunk_depth + trunk_height);
    }
    return made;
}

std::vector<Trunk> Forest::trunks() const {
    const auto wanted = static_cast<std::size_t>(std::lround(trunks_a_square_metre * size * size));
    std::vector<Trunk> made;
    Random random(~seed);
    while (made.size() < wanted) {
        const double x = random.between(1, size - 1);
        const double z = random.between(1, size - 1);
        const double radius = random.between(0.25, 0.6);
        if (area(x, z) != grass_area || from_island(*this, x, z) < island_clearing) continue;
        made.push_back({{x, height(x, z), z}, radius});
    }
    return made;
}

double Forest::height(double x, double z) const {
    const double column = std::floor(x);
    const double row = std::floor(z);
    const auto stored = [&](int right, int down) -> double {
        return static_cast<float>(hills(column + right, row + down, seed));
    };
    const double u = x - column;
    const double v = z - row;
    if (u + v <= 1) return stored(0, 0) * (1 - u - v) + stored(1, 0) * u + stored(0, 1) * v;
    return stored(1, 1) * (u + v - 1) + stored(1, 0) * (1 - v) + stored(0, 1) * (1 - u);
}

int Forest::area(double x, double z) const {
    const double square_x = std::floor(x) + 0.5;
    const double square_z = std::floor(z) + 0.5;
    const double off_shore = from_island(*this, square_x, square_z) - island_radius();
    if (off_shore > 0 && off_shore < moat_width) return water_area;
    if (!in_river(*this, square_x, square_z)) return grass_area;
    return level_with_a_ford(*this, square_z) ? ford_area : water_area;
}

Vec3 Forest::island() const {
    const VecXZ center = island_center(*this);
    return {center.x, height(center.x, center.z), center.z};
}

double Forest::island_radius() const { return std::max(5.0, 0.03 * size); }

Level forest(double size, std::uint64_t seed) { return Forest{size, seed}.level(); }

}  // namespace wend::scenes
