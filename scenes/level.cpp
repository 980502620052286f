#include "scenes/level.hpp"

#include <wend/base/maths.hpp>

#include <array>
#include <cmath>

namespace wend::scenes {
namespace {

using Face = std::array<std::uint32_t, 3>;

std::uint32_t vertex_count(const Level& level) {
    return static_cast<std::uint32_t>(level.positions.size() / 3);
}

std::uint32_t add_vertex(Level& level, Vec3 point) {
    const std::uint32_t index = vertex_count(level);
    const Vec3 placed = level.placement.apply(point);
    for (const double value : {placed.x, placed.y, placed.z}) {
        level.positions.push_back(static_cast<float>(value));
    }
    return index;
}

void add_face(Level& level, Face face, int area) {
    if (level.placement.mirrors()) std::swap(face[1], face[2]);
    level.indices.insert(level.indices.end(), face.begin(), face.end());
    level.areas.push_back(static_cast<std::uint8_t>(area));
}

VecXZ on_circle(Vec3 center, double radius, double angle) {
    return {center.x + radius * maths::cos(angle), center.z - radius * maths::sin(angle)};
}

std::uint32_t squares_in(double extent, double spacing) {
    return static_cast<std::uint32_t>(std::lround(extent / spacing));
}

}  // namespace

Transform turned(double radians, Vec3 offset) {
    const double cosine = maths::cos(radians);
    const double sine = maths::sin(radians);
    return {{{{cosine, 0, sine, offset.x}, {0, 1, 0, offset.y}, {-sine, 0, cosine, offset.z}}}};
}

void Level::add_triangle(Vec3 a, Vec3 b, Vec3 c, int area) {
    const std::uint32_t first = vertex_count(*this);
    for (const Vec3 point : {a, b, c}) add_vertex(*this, point);
    add_face(*this, {first, first + 1, first + 2}, area);
}

void Level::add_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, int area) {
    const std::uint32_t first = vertex_count(*this);
    for (const Vec3 point : {a, b, c, d}) add_vertex(*this, point);
    add_face(*this, {first, first + 1, first + 2}, area);
    add_face(*this, {first, first + 2, first + 3}, area);
}

void Level::add_floor(VecXZ min, VecXZ max, double y, int area) { add_ramp(min, max, y, y, area); }

void Level::add_ramp(VecXZ min, VecXZ max, double y_start, double y_end, int area) {
    add_quad({min.x, y_start, min.z}, {min.x, y_start, max.z}, {max.x, y_end, max.z}, {max.x, y_end, min.z},
             area);
}

void Level::add_box(Vec3 min, Vec3 max, int area) {
    const std::array<VecXZ, 4> outline{{{min.x, min.z}, {min.x, max.z}, {max.x, max.z}, {max.x, min.z}}};
    add_prism(outline, min.y, max.y, area);
}

void Level::add_room(Vec3 min, Vec3 max, int area) {
    const std::size_t first = indices.size();
    add_box(min, max, area);
    for (std::size_t at = first; at < indices.size(); at += 3) std::swap(indices[at + 1], indices[at + 2]);
}

void Level::add_stairs(Vec3 min, Vec3 max, int steps, int area) {
    const Vec3 size = max - min;
    for (int step = 0; step < steps; ++step) {
        const double near = static_cast<double>(step) / steps;
        const double far = static_cast<double>(step + 1) / steps;
        add_box({min.x + size.x * near, min.y, min.z}, {min.x + size.x * far, min.y + size.y * far, max.z},
                area);
    }
}

void Level::add_spiral_stairs(const SpiralStairs& stairs, int area) {
    const double sweep = tau * stairs.turns / stairs.steps;
    const double riser = stairs.rise / stairs.steps;
    for (int step = 0; step < stairs.steps; ++step) {
        const std::array<VecXZ, 4> tread{on_circle(stairs.base, stairs.inner_radius, sweep * step),
                                         on_circle(stairs.base, stairs.outer_radius, sweep * step),
                                         on_circle(stairs.base, stairs.outer_radius, sweep * (step + 1)),
                                         on_circle(stairs.base, stairs.inner_radius, sweep * (step + 1))};
        add_prism(tread, stairs.base.y + riser * step, stairs.base.y + riser * (step + 1), area);
    }
}

void Level::add_trunk(Vec3 base, double radius, double height, int sides, int area) {
    std::vector<VecXZ> outline;
    outline.reserve(sides);
    for (int side = 0; side < sides; ++side) outline.push_back(on_circle(base, radius, tau * side / sides));
    add_prism(outline, base.y, base.y + height, area);
}

void Level::add_prism(std::span<const VecXZ> outline, double y_min, double y_max, int area) {
    const auto sides = static_cast<std::uint32_t>(outline.size());
    const std::uint32_t low = vertex_count(*this);
    const std::uint32_t high = low + sides;
    for (const double y : {y_min, y_max}) {
        for (const VecXZ point : outline) add_vertex(*this, {point.x, y, point.z});
    }
    for (std::uint32_t side = 0; side < sides; ++side) {
        const std::uint32_t next = (side + 1) % sides;
        add_face(*this, {low + side, low + next, high + next}, area);
        add_face(*this, {low + side, high + next, high + side}, area);
    }
    for (std::uint32_t side = 1; side + 1 < sides; ++side) {
        add_face(*this, {high, high + side, high + side + 1}, area);
        add_face(*this, {low, low + side + 1, low + side}, area);
    }
}

void Level::add_terrain(const Terrain& terrain) {
    const std::uint32_t columns = squares_in(terrain.max.x - terrain.min.x, terrain.spacing);
    const std::uint32_t rows = squares_in(terrain.max.z - terrain.min.z, terrain.spacing);
    const auto at = [&](double column, double row) {
        return terrain.min + VecXZ{column, row} * terrain.spacing;
    };
    const std::uint32_t first = vertex_count(*this);
    for (std::uint32_t row = 0; row <= rows; ++row) {
        for (std::uint32_t column = 0; column <= columns; ++column) {
            const VecXZ point = at(column, row);
            add_vertex(*this, {point.x, terrain.height(point.x, point.z), point.z});
        }
    }
    for (std::uint32_t row = 0; row < rows; ++row) {
        for (std::uint32_t column = 0; column < columns; ++column) {
            const VecXZ center = at(column + 0.5, row + 0.5);
            const int area = terrain.area ? terrain.area(center.x, center.z) : 1;
            const std::uint32_t near = first + row * (columns + 1) + column;
            const std::uint32_t far = near + columns + 1;
            add_face(*this, {near, far, near + 1}, area);
            add_face(*this, {near + 1, far, far + 1}, area);
        }
    }
}

Triangles Level::triangles() const {
    return {.positions = std::span<const float>(positions),
            .indices = std::span<const std::uint32_t>(indices),
            .areas = areas};
}

Ground Level::ground(std::pmr::memory_resource* memory) const {
    Ground made(memory);
    if (!indices.empty()) made.add_triangles(triangles()).value();
    return made;
}

Vec3 Level::corner(std::size_t triangle, std::size_t which) const {
    const std::size_t at = std::size_t{indices[triangle * 3 + which]} * 3;
    return {positions[at], positions[at + 1], positions[at + 2]};
}

Box Level::bounds() const {
    Box box;
    for (std::size_t at = 0; at < positions.size(); at += 3) {
        box.include({positions[at], positions[at + 1], positions[at + 2]});
    }
    return box;
}

}  // namespace wend::scenes
