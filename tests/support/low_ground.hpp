// Holds a mesh's low ground to separate bakes for its heights.
#pragma once

#include "base/access.hpp"
#include "mesh/tile/heights.hpp"
#include "mesh/world/locate.hpp"
#include "support/worlds.hpp"

namespace wend::testing {

/// Calls `visit` with each polygon's lowness, its square metres and points about `spacing` apart on it.
template <class Visit>
void for_each_sample(const NavMesh& mesh, double spacing, Visit visit) {
    const detail::MeshData& data = detail::Access::data(mesh);
    Random random(1);
    for (const detail::Tile* tile : data.tiles().in_order()) {
        const VecXZ origin =
            detail::Point{tile->shape.coord.x, tile->shape.coord.z}.vec() * data.layout.tile_quanta;
        for (std::uint32_t polygon = 0; polygon < tile->faces.size(); ++polygon) {
            const auto ring = tile->shape.corners_of(tile->shape.polygons[polygon]);
            for (std::size_t i = 2; i < ring.size(); ++i) {
                const VecXZ a = ring[0].at.vec();
                const VecXZ b = ring[i - 1].at.vec();
                const VecXZ c = ring[i].at.vec();
                const double size =
                    std::abs(detail::cross(b - a, c - a)) / 2 * data.layout.quantum * data.layout.quantum;
                const int count = 1 + static_cast<int>(size / spacing / spacing);
                for (int left = count; left > 0 && size > 0; --left) {
                    const double depth = std::sqrt(random.between(0, 1));
                    const VecXZ at = a + (b + (c - b) * random.between(0, 1) - a) * depth;
                    const double y =
                        detail::surface_height(tile->shape, tile->surface_of(polygon), at, data.layout);
                    visit(int{tile->faces[polygon].lowness}, size / count,
                          data.layout.to_world(origin + at, y));
                }
            }
        }
    }
}

/// Square metres of ground that have at least some lowness.
inline double low_area(const NavMesh& mesh, int least = 1) {
    double sum = 0;
    for_each_sample(mesh, 1e3, [&](int lowness, double size, Vec3) { sum += lowness >= least ? size : 0; });
    return sum;
}

/// -1 where there is no ground.
inline int lowness_at(const NavMesh& mesh, Vec3 point) {
    const detail::MeshData& data = detail::Access::data(mesh);
    const detail::Spot spot = detail::nearest_spot({data, data.filters().unfiltered()}, point, {0, 0.25});
    return spot.place.tile == nullptr ? -1 : int{spot.place.face().lowness};
}

struct LowGroundErrors {
    double low = 0;       ///< Square metres that are marked.
    double missed = 0;    ///< Metres that unmarked ground lies from the separate bake's, at most.
    double needless = 0;  ///< Metres that marked ground lies inside the separate bake's, at most.
    Vec3 worst_missed;
    Vec3 worst_needless;
};

/// For one of the mesh's heights. It must keep every island.
inline LowGroundErrors low_ground_errors(const NavMesh& mesh, const Ground& ground, double height,
                                         double spacing) {
    MeshSettings settings = mesh.settings();
    const auto taller =
        std::ranges::count_if(settings.more_heights, [&](double one) { return one > height; });
    settings.more_heights = {};
    settings.walker.height = height;
    const NavMesh oracle = baked(ground, settings);
    const detail::MeshData& data = detail::Access::data(oracle);
    const auto distance = [&](Vec3 point, double reach) {
        const detail::Spot spot =
            detail::nearest_spot({data, data.filters().unfiltered()}, point, {reach, 0.9});
        return spot.place.tile == nullptr ? HUGE_VAL : plan_distance(spot.position, point);
    };
    const auto holds_ring = [&](Vec3 point, double radius) {
        for (int i = 0; i < 16; ++i) {
            if (distance(point + Vec3{std::cos(i * tau / 16), 0, std::sin(i * tau / 16)} * radius, 0) > 0)
                return false;
        }
        return true;
    };
    LowGroundErrors errors;
    for_each_sample(mesh, spacing, [&](int lowness, double size, Vec3 point) {
        const bool is_open = distance(point, 0) == 0;
        if (lowness > taller) {
            errors.low += size;
            for (; is_open && errors.needless < 1 && holds_ring(point, errors.needless + 0.01);
                 errors.needless += 0.01)
                errors.worst_needless = point;
        } else if (!is_open && distance(point, errors.missed) > errors.missed) {
            errors.missed = distance(point, 1);
            errors.worst_missed = point;
        }
    });
    return errors;
}

inline std::ostream& operator<<(std::ostream& out, const LowGroundErrors& errors) {
    const auto [a, b] = std::pair(errors.worst_missed, errors.worst_needless);
    return out << errors.low << " m2 low, " << errors.missed << " m missed at " << a.x << ',' << a.y << ','
               << a.z << ", " << errors.needless << " m needless at " << b.x << ',' << b.y << ',' << b.z;
}

}  // namespace wend::testing
