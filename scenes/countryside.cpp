#include "scenes/countryside.hpp"

#include <wend/base/maths.hpp>
#include <wend/base/random.hpp>

#include <algorithm>
#include <cmath>

namespace wend::scenes {
namespace {

constexpr double widest_trunk = 0.8;  // Metres of radius.
constexpr int ford_width = 12;

double hill_height(double x, double z) {
    return 6 * maths::sin(0.021 * x) * maths::cos(0.017 * z) + 1.2 * maths::sin(0.08 * x + 0.06 * z);
}

double x_of(const Cylinder& trunk) { return trunk.base.x; }

}  // namespace

Countryside::Countryside(int size) : size_(size) {
    for (int z = 0; z <= size; ++z) {
        for (int x = 0; x <= size; ++x) heights_.push_back(static_cast<float>(hill_height(x, z)));
    }
    Random random(1);
    trunks_.resize(std::size_t{5000} * size * size / 1024 / 1024);
    for (Cylinder& trunk : trunks_) {
        const double x = random.between(2, size - 2);
        const double z = random.between(2, size - 2);
        trunk = {on_ground(x, z) - Vec3{0, 1, 0}, random.between(0.3, widest_trunk), 8};
    }
    std::ranges::sort(trunks_, {}, x_of);
}

Vec3 Countryside::on_ground(double x, double z) const {
    return {x, heights_[sample(static_cast<int>(x), static_cast<int>(z))], z};
}

bool Countryside::is_clear(Vec3 point, double metres) const {
    if (point.x > river() - metres && point.x < river() + river_width + metres) return false;
    return std::ranges::none_of(
        trunks_between(point.x - metres, point.x + metres),
        [&](const Cylinder& trunk) { return plan_distance(point, trunk.base) < trunk.radius + metres; });
}

void Countryside::set_heights(const HeightmapPart& part) {
    for (std::size_t row = 0; row < part.rows; ++row) {
        const std::size_t first =
            sample(static_cast<int>(part.first_column), static_cast<int>(part.first_row + row));
        std::ranges::copy(part.heights.subspan(row * part.columns, part.columns), &heights_[first]);
    }
}

Ground Countryside::ground(int first, int last) const {
    std::vector<float> heights;
    std::vector<std::uint8_t> areas;
    for (int z = first; z <= last; ++z) {
        for (int x = first; x <= last; ++x) {
            heights.push_back(heights_[sample(x, z)]);
            if (x < last && z < last) areas.push_back(is_water(x, z) ? 0 : 1);
        }
    }
    const std::size_t samples = static_cast<std::size_t>(last - first) + 1;
    const Vec3 origin = Vec3{1, 0, 1} * first;
    Ground made;
    made.add_heightmap(
            {.heights = heights, .columns = samples, .rows = samples, .origin = origin, .areas = areas})
        .value();
    for (const Cylinder& trunk : trunks_between(first, last)) {
        if (trunk.base.z > first - trunk.radius && trunk.base.z < last + trunk.radius)
            made.add_cylinder(trunk).value();
    }
    return made;
}

Level Countryside::triangles(const Box& box) const {
    const auto within = [&](double metres) { return clamp(metres, 0, size_); };
    Level made;
    made.add_terrain(
        {.min = {within(std::floor(box.min.x)), within(std::floor(box.min.z))},
         .max = {within(std::ceil(box.max.x)), within(std::ceil(box.max.z))},
         .height = [&](double x, double z) { return on_ground(x, z).y; },
         .area = [&](double x,
                     double z) { return is_water(static_cast<int>(x), static_cast<int>(z)) ? 0 : 1; }});
    std::size_t kept = 0;
    for (std::size_t triangle = 0; triangle < made.areas.size(); ++triangle) {
        if (made.areas[triangle] == 0) continue;
        for (std::size_t corner = 0; corner < 3; ++corner)
            made.indices[kept++] = made.indices[triangle * 3 + corner];
    }
    made.indices.resize(kept);
    std::erase(made.areas, 0);
    for (const Cylinder& trunk : trunks_between(box.min.x, box.max.x)) {
        if (trunk.base.z > box.min.z - trunk.radius && trunk.base.z < box.max.z + trunk.radius)
            made.add_trunk(trunk.base, trunk.radius, trunk.height, 8, trunk.area);
    }
    return made;
}

std::size_t Countryside::sample(int x, int z) const { return static_cast<std::size_t>(z) * (size_ + 1) + x; }

bool Countryside::is_water(int x, int z) const {
    const auto in_ford = [&](int start) { return z >= start && z < start + ford_width; };
    return x >= river() && x < river() + river_width && !in_ford(size_ * 200 / 1024) &&
           !in_ford(size_ * 800 / 1024);
}

std::span<const Cylinder> Countryside::trunks_between(double low, double high) const {
    return {std::ranges::lower_bound(trunks_, low - widest_trunk, {}, x_of),
            std::ranges::upper_bound(trunks_, high + widest_trunk, {}, x_of)};
}

}  // namespace wend::scenes
