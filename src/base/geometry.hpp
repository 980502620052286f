// Vector arithmetic for the library's own use, inline because the library's flags are known.
#pragma once

#include <wend/base/vec.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>

namespace wend::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline VecXZ plan(Vec3 v) { return {v.x, v.z}; }
inline double dot(VecXZ a, VecXZ b) { return a.x * b.x + a.z * b.z; }
inline double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double length_squared(VecXZ v) { return dot(v, v); }
inline double length(VecXZ v) { return std::sqrt(dot(v, v)); }
inline double length(Vec3 v) { return std::sqrt(dot(v, v)); }
inline VecXZ lerp(VecXZ a, VecXZ b, double t) { return a + (b - a) * t; }

inline Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Positive when `b` points to the left of `a`, seen from above: the y of their cross product.
inline double cross(VecXZ a, VecXZ b) { return a.z * b.x - a.x * b.z; }

/// `v` turned a quarter to the left.
inline VecXZ left_of(VecXZ v) { return {v.z, -v.x}; }

/// `v` at length 1; zero stays zero.
inline VecXZ unit(VecXZ v) {
    const double size = length(v);
    return size > 0 ? VecXZ{v.x / size, v.z / size} : VecXZ{};
}

/// The point of segment `a` to `b` that is nearest `point`.
inline VecXZ nearest_on_segment(VecXZ point, VecXZ a, VecXZ b) {
    const VecXZ span = b - a;
    const double along = dot(point - a, span);
    if (along <= 0) return a;
    const double size = length_squared(span);
    return along >= size ? b : a + span * (along / size);
}

/// For state that is fed back each frame, where one NaN would stay for good.
inline double finite_or(double value, double kept) { return std::isfinite(value) ? value : kept; }
inline Vec3 finite_or(Vec3 value, Vec3 kept) { return is_finite(value) ? value : kept; }

/// For values that are known to fit. Faster than `std::floor` without SSE4.
inline std::int32_t floor_to_int(double value) {
    const auto truncated = static_cast<std::int32_t>(value);
    return truncated - static_cast<std::int32_t>(truncated > value);
}
inline std::int32_t ceil_to_int(double value) { return -floor_to_int(-value); }
inline std::int32_t round_to_int(double value) { return floor_to_int(value + 0.5); }

/// The floor of any number but NaN, limited to `low` to `high`.
inline std::int32_t floor_within(double value, std::int32_t low, std::int32_t high) {
    return floor_to_int(std::min<double>(std::max<double>(value, low), high));
}

/// A rectangle in plan that includes its edges.
struct Rect {
    VecXZ min{infinity, infinity};
    VecXZ max{-infinity, -infinity};

    static Rect around(VecXZ centre, double radius) {
        return {centre - VecXZ{radius, radius}, centre + VecXZ{radius, radius}};
    }
    void include(VecXZ point) {
        min = {std::min(min.x, point.x), std::min(min.z, point.z)};
        max = {std::max(max.x, point.x), std::max(max.z, point.z)};
    }
    [[nodiscard]] Rect grown(double margin) const {
        return {min - VecXZ{margin, margin}, max + VecXZ{margin, margin}};
    }
    [[nodiscard]] Rect within(const Rect& other) const {
        return {{std::max(min.x, other.min.x), std::max(min.z, other.min.z)},
                {std::min(max.x, other.max.x), std::min(max.z, other.max.z)}};
    }
    [[nodiscard]] bool empty() const { return min.x > max.x || min.z > max.z; }
    [[nodiscard]] VecXZ nearest(VecXZ point) const {
        return {std::min(std::max(point.x, min.x), max.x), std::min(std::max(point.z, min.z), max.z)};
    }
};

inline Rect bounds_of(std::span<const VecXZ> points) {
    Rect bounds;
    for (const VecXZ point : points) bounds.include(point);
    return bounds;
}

/// Shortens segment `a` to `b` to its part in `rect`. False when there is none.
inline bool clip_segment(VecXZ& a, VecXZ& b, const Rect& rect) {
    double enter = 0;
    double leave = 1;
    const auto slab = [&](double from, double step, double low, double high) {
        if (step == 0) return from >= low && from <= high;
        const double first = (low - from) / step;
        const double second = (high - from) / step;
        enter = std::max(enter, std::min(first, second));
        leave = std::min(leave, std::max(first, second));
        return enter <= leave;
    };
    const VecXZ span = b - a;
    if (!slab(a.x, span.x, rect.min.x, rect.max.x) || !slab(a.z, span.z, rect.min.z, rect.max.z))
        return false;
    b = a + span * leave;
    a = a + span * enter;
    return true;
}

/// A point of an integer lattice, on which predicates are exact.
struct Point {
    std::int32_t x = 0;
    std::int32_t z = 0;

    [[nodiscard]] VecXZ vec() const { return {static_cast<double>(x), static_cast<double>(z)}; }
    friend auto operator<=>(const Point&, const Point&) = default;
};

/// Twice the signed area of a triangle: positive when `c` is left of the line from `a` to `b`.
/// Exact while the points are within 2^30 of each other.
inline std::int64_t turn(Point a, Point b, Point c) {
    return std::int64_t{b.z - a.z} * (c.x - a.x) - std::int64_t{b.x - a.x} * (c.z - a.z);
}

/// The dot product of the vectors from `a` to `b` and from `a` to `c`.
inline std::int64_t dot_from(Point a, Point b, Point c) {
    return std::int64_t{b.x - a.x} * (c.x - a.x) + std::int64_t{b.z - a.z} * (c.z - a.z);
}

}  // namespace wend::detail
