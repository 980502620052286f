#pragma once

#include <array>
#include <cfloat>

namespace wend {

/// A position or direction in metres, y up.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// A position or direction in plan, seen from above.
struct VecXZ {
    double x = 0;
    double z = 0;

    friend bool operator==(const VecXZ&, const VecXZ&) = default;
};

// One rounding each, so no compiler flag changes them. Longer arithmetic is compiled into the library.
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 a, double k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
constexpr VecXZ operator+(VecXZ a, VecXZ b) { return {a.x + b.x, a.z + b.z}; }
constexpr VecXZ operator-(VecXZ a, VecXZ b) { return {a.x - b.x, a.z - b.z}; }
constexpr VecXZ operator*(VecXZ a, double k) { return {a.x * k, a.z * k}; }
constexpr VecXZ& operator+=(VecXZ& a, VecXZ b) { return a = a + b; }
constexpr VecXZ& operator-=(VecXZ& a, VecXZ b) { return a = a - b; }

double distance(Vec3 a, Vec3 b);
/// The distance with heights ignored.
double plan_distance(Vec3 a, Vec3 b);
/// The point `step` metres from `from` on the line to `to`, or `to` itself if that is no farther.
/// A `step` or a `to` that is NaN gives `from`.
Vec3 move_towards(Vec3 from, Vec3 to, double step);
bool is_finite(Vec3 point);

/// An axis-aligned box that includes its faces. It starts empty.
struct Box {
    Vec3 min{DBL_MAX, DBL_MAX, DBL_MAX};
    Vec3 max{-DBL_MAX, -DBL_MAX, -DBL_MAX};

    [[nodiscard]] bool empty() const;
    /// Grows to hold the point.
    void include(Vec3 point);
};

/// An affine map from a source's coordinates to metres, y up.
struct Transform {
    /// Output axis i is rows[i] times (x, y, z, 1).
    std::array<std::array<double, 4>, 3> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

    /// 0.01 reads centimetres.
    static Transform scaling(double factor);
    static Transform translation(Vec3 offset);
    /// Turns a right-handed z-up source upright: (x, y, z) becomes (x, z, -y).
    static Transform z_up();

    /// This map followed by `next`.
    [[nodiscard]] Transform then(const Transform& next) const;
    [[nodiscard]] Vec3 apply(Vec3 point) const;
    /// True when the map reverses the winding of triangles.
    [[nodiscard]] bool mirrors() const;
};

}  // namespace wend
