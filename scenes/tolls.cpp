#include "scenes/tolls.hpp"

#include <wend/base/maths.hpp>

#include <algorithm>

namespace wend::scenes {
namespace {

VecXZ point_in(const Box& bounds, Random& random) {
    return {random.between(bounds.min.x, bounds.max.x), random.between(bounds.min.z, bounds.max.z)};
}

VecXZ heading(double angle) { return {maths::cos(angle), maths::sin(angle)}; }

}  // namespace

double Tolls::cheapest_rate() const {
    return std::min({1.0, patch_rate, teleporters.empty() ? 1 : teleporter_rate});
}

Tolls roads_across(const Box& bounds) {
    constexpr double half_width = 2;
    constexpr double spacing = 40;
    const double diagonal = plan_distance(bounds.min, bounds.max);
    Tolls tolls{.patch_rate = 0.5};
    tolls.patches.resize(static_cast<std::size_t>((bounds.max.x - bounds.min.x) / spacing) + 1);
    Random random(4);
    for (std::vector<VecXZ>& road : tolls.patches) {
        const VecXZ middle = point_in(bounds, random);
        const VecXZ way = heading(random.between(0, tau));
        const VecXZ along = way * diagonal;
        const VecXZ across = VecXZ{-way.z, way.x} * half_width;
        road = {middle - along - across, middle + along - across, middle + along + across,
                middle - along + across};
    }
    return tolls;
}

Tolls discs_over(const Box& bounds, const Discs& discs) {
    constexpr int sides = 12;
    const Vec3 size = bounds.max - bounds.min;
    Tolls tolls{.patch_rate = discs.rate};
    tolls.patches.resize(static_cast<std::size_t>(size.x * size.z / discs.area_each));
    Random random(5);
    for (std::vector<VecXZ>& disc : tolls.patches) {
        const VecXZ middle = point_in(bounds, random);
        const double radius = random.between(discs.least_radius, discs.most_radius);
        for (int side = 0; side < sides; ++side)
            disc.push_back(middle + heading(tau * side / sides) * radius);
    }
    return tolls;
}

Tolls teleporters(std::size_t count, const std::function<Vec3(Random&)>& draw) {
    Tolls tolls;
    Random random(6);
    for (std::size_t id = 1; id <= count; ++id) {
        Link link{.from = draw(random), .to = draw(random), .id = id};
        link.cost = distance(link.from, link.to) * Tolls::teleporter_rate;
        tolls.teleporters.push_back(link);
    }
    return tolls;
}

}  // namespace wend::scenes
