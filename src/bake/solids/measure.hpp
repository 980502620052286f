// The size of a set of faces, and which way they look.
#pragma once

#include "bake/input/ground_data.hpp"

namespace wend::detail::solids {

/// Metres above a shape's lowest point within which an open edge still counts as its bottom.
inline constexpr double bottom_slack = 0.02;

/// A `Box` whose arithmetic is inline.
struct Extent {
    Vec3 min{infinity, infinity, infinity};
    Vec3 max{-infinity, -infinity, -infinity};

    void include(const Extent& other) {
        min = {std::min(other.min.x, min.x), std::min(other.min.y, min.y), std::min(other.min.z, min.z)};
        max = {std::max(other.max.x, max.x), std::max(other.max.y, max.y), std::max(other.max.z, max.z)};
    }
    void include(Vec3 point) { include({point, point}); }
    [[nodiscard]] Extent grown(double margin) const {
        return {min - Vec3{margin, margin, margin}, max + Vec3{margin, margin, margin}};
    }
    [[nodiscard]] bool meets(const Extent& other) const {
        const Vec3 before = min - other.max;
        const Vec3 after = other.min - max;
        return std::max({before.x, before.y, before.z, after.x, after.y, after.z}) <= 0;
    }
    [[nodiscard]] Vec3 centre() const { return (min + max) * 0.5; }
    [[nodiscard]] double height() const { return max.y - min.y; }
};

using Corners = std::array<Vec3, 3>;

inline Corners corners_of(const TriangleSet& set, std::uint32_t face) {
    const IndexTriple& at = set.faces[face];
    return {set.vertices[at[0]], set.vertices[at[1]], set.vertices[at[2]]};
}

inline Extent extent_of(const Corners& corners) {
    Extent extent{corners[0], corners[0]};
    extent.include(corners[1]);
    extent.include(corners[2]);
    return extent;
}

/// As long as the triangle's area.
inline Vec3 normal_of(const Corners& corners) {
    return cross(corners[1] - corners[0], corners[2] - corners[0]) * 0.5;
}

/// Sums over faces. Areas are in square metres.
struct Measure {
    Extent extent;
    double up = 0;      ///< Area in plan of those that look up.
    double down = 0;    ///< And of those that look down.
    double walls = 0;   ///< Area of those that are upright, falling to none at 45 degrees.
    double prisms = 0;  ///< Cubic metres between y = 0 and the faces, negative for those that look down.

    void add(const Measure& other) {
        extent.include(other.extent);
        up += other.up;
        down += other.down;
        walls += other.walls;
        prisms += other.prisms;
    }
    [[nodiscard]] Measure turned_if(bool turn) const {
        return turn ? Measure{extent, down, up, walls, -prisms} : *this;
    }
    /// Negative if the faces look inward. Missing upright faces and a missing level bottom do not change it.
    [[nodiscard]] double volume() const { return prisms - (up - down) * extent.min.y; }
};

}  // namespace wend::detail::solids
