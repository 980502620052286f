#pragma once

#include <wend/bake/ground.hpp>

#include <cstdint>
#include <functional>
#include <vector>

namespace wend::scenes {

/// Turns about y, counter-clockwise seen from above (+x towards -z), and then moves by `offset`.
Transform turned(double radians, Vec3 offset = {});

/// Wedge-shaped treads that wind counter-clockwise seen from above, starting on the +x side of `base`.
struct SpiralStairs {
    Vec3 base;                  ///< Where the axis meets the lower floor.
    double inner_radius = 0.5;  ///< Metres. The well inside it is left empty.
    double outer_radius = 3;    ///< Metres.
    double rise = 4;            ///< Metres from the lower floor to the top of the last tread.
    double turns = 1;
    int steps = 20;
};

/// Ground in squares of two triangles, each split from its (+x, -z) corner to its (-x, +z) corner.
struct Terrain {
    VecXZ min;
    VecXZ max;
    double spacing = 1;                                ///< Metres a side; it should divide the extent.
    std::function<double(double x, double z)> height;  ///< Asked at the corners of squares.
    std::function<int(double x, double z)> area;       ///< Asked at their centres; 1 when not given.
};

/// Triangles as a game would hand them over, built from simple shapes. A triangle faces the side that
/// (b - a) x (c - a) points to. Shapes that are called closed face outward.
struct Level {
    std::vector<float> positions;        ///< x, y, z for each vertex.
    std::vector<std::uint32_t> indices;  ///< Three a triangle.
    std::vector<std::uint8_t> areas;     ///< One a triangle.
    Transform placement;                 ///< Applied to whatever is added next.

    void add_triangle(Vec3 a, Vec3 b, Vec3 c, int area = 1);
    /// The triangles abc and acd.
    void add_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, int area = 1);
    /// One-sided, facing up.
    void add_floor(VecXZ min, VecXZ max, double y, int area = 1);
    /// Closed.
    void add_box(Vec3 min, Vec3 max, int area = 1);
    /// A sealed box that faces inward.
    void add_room(Vec3 min, Vec3 max, int area = 1);
    /// One-sided, facing up, at `y_start` along `min.x` and `y_end` along `max.x`.
    void add_ramp(VecXZ min, VecXZ max, double y_start, double y_end, int area = 1);
    /// Closed boxes that stand on `min.y` and climb towards +x; the last one's top is at `max.y`.
    void add_stairs(Vec3 min, Vec3 max, int steps, int area = 1);
    /// Each tread is closed and one step thick.
    void add_spiral_stairs(const SpiralStairs& stairs, int area = 1);
    /// A closed upright prism whose corners are `radius` from its axis.
    void add_trunk(Vec3 base, double radius, double height, int sides = 8, int area = 1);
    /// A closed upright prism over a convex outline that runs counter-clockwise seen from above.
    void add_prism(std::span<const VecXZ> outline, double y_min, double y_max, int area = 1);
    void add_terrain(const Terrain& terrain);

    /// A view of the arrays, valid until the next `add`.
    [[nodiscard]] Triangles triangles() const;
    /// Aborts with the cause if the triangles are refused.
    [[nodiscard]] Ground ground(std::pmr::memory_resource* memory = std::pmr::get_default_resource()) const;

    [[nodiscard]] std::size_t triangle_count() const { return indices.size() / 3; }
    /// Corner 0, 1 or 2 of a triangle.
    [[nodiscard]] Vec3 corner(std::size_t triangle, std::size_t which) const;
    [[nodiscard]] Box bounds() const;
};

}  // namespace wend::scenes
