#include "peer/oracles.hpp"

#include <wend/base/maths.hpp>

#include <algorithm>

#include "base/geometry.hpp"

namespace wend::testing {
namespace {

using namespace detail;

constexpr double sample_spacing = 0.05;
constexpr double tolerance = 1e-6;  // Metres; for rounding alone.

struct Hit {
    double distance = 0;
    bool from_behind = false;

    friend auto operator<=>(const Hit&, const Hit&) = default;
};

// Möller and Trumbore, "Fast, minimum storage ray/triangle intersection" (1997).
std::optional<Hit> hit(const scenes::Level& level, std::size_t triangle, Vec3 origin, Vec3 direction) {
    const Vec3 corner = level.corner(triangle, 0);
    const Vec3 first = level.corner(triangle, 1) - corner;
    const Vec3 second = level.corner(triangle, 2) - corner;
    const Vec3 across = cross(direction, second);
    const double facing = dot(first, across);
    if (facing == 0) return std::nullopt;
    const double u = dot(origin - corner, across) / facing;
    if (u < 0 || u > 1) return std::nullopt;
    const Vec3 lean = cross(origin - corner, first);
    const double v = dot(direction, lean) / facing;
    const double distance = dot(second, lean) / facing;
    if (v < 0 || u + v > 1 || distance <= 0) return std::nullopt;
    return Hit{distance, facing < 0};
}

bool leaves_a_shape(const scenes::Level& level, Vec3 origin, Vec3 direction) {
    std::vector<Hit> hits;
    for (std::size_t triangle = 0; triangle < level.triangle_count(); ++triangle) {
        if (const auto found = hit(level, triangle, origin, direction)) hits.push_back(*found);
    }
    // Where faces coincide, the front comes first: a two-sided sheet or two boxes that touch are not an exit.
    for (Hit& one : hits) one.distance += one.from_behind ? 1e-4 : 0;
    std::ranges::sort(hits, std::less<>{});
    int depth = 0;
    return std::ranges::any_of(hits, [&](const Hit& one) { return (depth += one.from_behind ? -1 : 1) < 0; });
}

struct Polygon {
    Polygon(const NavMesh& mesh, PolygonRef which) : ref(which) { mesh.polygon_sides(ref, sides).value(); }

    [[nodiscard]] bool holds(VecXZ point) const {
        return std::ranges::all_of(sides, [&](const PolygonSide& side) {
            return cross(unit(plan(side.to - side.from)), point - plan(side.from)) >= -tolerance;
        });
    }

    PolygonRef ref;
    std::pmr::vector<PolygonSide> sides;
};

bool segments_touch(VecXZ a, VecXZ b, VecXZ c, VecXZ d) {
    const auto near = [](VecXZ point, VecXZ from, VecXZ to) {
        return length(point - nearest_on_segment(point, from, to)) <= tolerance;
    };
    const auto straddles = [](VecXZ from, VecXZ to, VecXZ one, VecXZ other) {
        return cross(to - from, one - from) * cross(to - from, other - from) < 0;
    };
    return (straddles(a, b, c, d) && straddles(c, d, a, b)) || near(a, c, d) || near(b, c, d) ||
           near(c, a, b) || near(d, a, b);
}

bool includes(std::span<const Polygon> polygons, PolygonRef ref) {
    return std::ranges::find(polygons, ref, &Polygon::ref) != polygons.end();
}

/// Adds every polygon that a step from `a` to `b` can pass into, and keeps those that hold `b`.
void step(const NavMesh& mesh, std::vector<Polygon>& reached, VecXZ a, VecXZ b) {
    for (std::size_t at = 0; at < reached.size(); ++at) {
        for (std::size_t index = 0; index < reached[at].sides.size(); ++index) {
            const PolygonSide side = reached[at].sides[index];
            if (!side.neighbor || !segments_touch(a, b, plan(side.from), plan(side.to))) continue;
            if (!includes(reached, side.neighbor)) reached.emplace_back(mesh, side.neighbor);
        }
    }
    std::erase_if(reached, [&](const Polygon& polygon) { return !polygon.holds(b); });
}

}  // namespace

bool inside_solid(const scenes::Level& level, Vec3 point) {
    if (!leaves_a_shape(level, point, {0, 1, 0})) return false;
    int exits = 0;
    for (int ray = 0; ray < 8; ++ray) {
        const double angle = 0.1 + tau * ray / 8;
        if (leaves_a_shape(level, point, {maths::cos(angle), 0, maths::sin(angle)})) ++exits;
    }
    return exits >= 6;
}

std::optional<Vec3> leaves_mesh(const NavMesh& mesh, std::span<const Vec3> corners, PolygonRef first,
                                PolygonRef last) {
    std::vector<Polygon> reached{{mesh, first}};
    Vec3 here = corners.front();
    for (const Vec3 corner : corners) {
        const Vec3 start = here;
        const int samples = 1 + static_cast<int>(plan_distance(start, corner) / sample_spacing);
        for (int sample = 1; sample <= samples; ++sample) {
            const Vec3 next = start + (corner - start) * (static_cast<double>(sample) / samples);
            step(mesh, reached, plan(here), plan(next));
            if (reached.empty()) return next;
            here = next;
        }
    }
    if (!includes(reached, last)) return corners.back();
    return std::nullopt;
}

}  // namespace wend::testing
