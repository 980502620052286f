// Small worlds, and checks on meshes that go through the public interface alone.
#pragma once

#include <gtest/gtest.h>
#include <wend/wend.hpp>

#include <algorithm>
#include <cmath>
#include <string>

#include "scenes/level.hpp"
#include "support/refusal.hpp"

namespace wend::testing {

inline NavMesh baked(const Ground& ground, const MeshSettings& settings = {}) {
    return bake(ground, settings, {.threads = 1}).value();
}

/// Level ground 40 m square, from the origin.
inline scenes::Level meadow() {
    scenes::Level level;
    level.add_floor({0, 0}, {40, 40}, 0);
    return level;
}

inline void add_rectangle(Ground& ground, VecXZ min, VecXZ max, int area) {
    const std::array<VecXZ, 4> points{{min, {max.x, min.z}, max, {min.x, max.z}}};
    ground.add_footprint({.points = points, .y_min = -1, .y_max = 2, .area = area}).value();
}

/// The meadow with a river from x 18 to 22, and perhaps a ford of area 2 from z 28 to 32.
inline Ground river_meadow(bool ford) {
    scenes::Level level;
    level.add_floor({0, 0}, {18, 40}, 0);
    level.add_floor({22, 0}, {40, 40}, 0);
    level.add_floor({18, 0}, {22, 28}, 0, 0);
    level.add_floor({18, 28}, {22, 32}, 0, ford ? 2 : 0);
    level.add_floor({18, 32}, {22, 40}, 0, 0);
    return level.ground();
}

/// Boxes of every size and angle, some on legs of air, and ramps, on the meadow.
inline scenes::Level clutter(std::uint64_t seed, int count) {
    scenes::Level level = meadow();
    Random random(seed);
    for (int i = 0; i < count; ++i) {
        const Vec3 centre{random.between(2, 38), 0, random.between(2, 38)};
        level.placement = scenes::turned(random.between(0, tau), centre);
        const Vec3 half{random.between(0.02, 4), random.between(0.2, 4), random.between(0.02, 2)};
        const int area = 1 + static_cast<int>(random.below(3));
        if (i % 4 == 0) {
            level.add_ramp({-half.x, -half.z}, {half.x, half.z}, 0, half.y, area);
        } else {
            level.add_box({-half.x, i % 4 == 1 ? half.y - 0.2 : -0.1, -half.z}, half, area);
        }
    }
    return level;
}

inline bool connects(const NavMesh& mesh, Vec3 from, Vec3 to) {
    Route route;
    return MeshQuery(mesh).find_path(from, to, route, {.reach = {0.1, 0.25}}) == PathStatus::complete;
}

inline bool is_walkable(const MeshQuery& query, Vec3 point) {
    return query.nearest(point, {.reach = {0, 0.25}}).ok();
}

/// Calls `visit` with every side of every polygon.
template <class Visit>
void for_each_side(const NavMesh& mesh, Visit visit) {
    std::pmr::vector<PolygonRef> polygons;
    std::pmr::vector<PolygonSide> sides;
    mesh.polygons(polygons);
    for (const PolygonRef polygon : polygons) {
        mesh.polygon_sides(polygon, sides).value();
        for (const PolygonSide& side : sides) visit(polygon, side);
    }
}

inline void expect_convex_and_joined(const NavMesh& mesh) {
    std::pmr::vector<PolygonSide> own;
    std::pmr::vector<PolygonSide> beyond;
    for_each_side(mesh, [&](PolygonRef polygon, const PolygonSide& side) {
        mesh.polygon_sides(polygon, own).value();
        for (const PolygonSide& other : own) {
            const Vec3 span = side.to - side.from;
            const Vec3 offset = other.from - side.from;
            ASSERT_GE(span.z * offset.x - span.x * offset.z, -1e-9);
        }
        if (!side.neighbor) return;
        mesh.polygon_sides(side.neighbor, beyond).value();
        ASSERT_TRUE(std::ranges::any_of(beyond, [&](const PolygonSide& back) {
            return back.neighbor == polygon && plan_distance(back.from, side.to) == 0 &&
                   plan_distance(back.to, side.from) == 0;
        }));
    });
}

inline Vec3 between(Vec3 from, Vec3 to, double part) { return from + (to - from) * part; }

}  // namespace wend::testing
