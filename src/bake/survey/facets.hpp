#pragma once

#include "bake/survey/survey.hpp"

namespace wend::detail {

struct LevelTriangle {
    std::array<Vec3, 3> at;

    /// Its length is the area.
    [[nodiscard]] Vec3 normal() const { return cross(at[1] - at[0], at[2] - at[0]) * 0.5; }
    [[nodiscard]] Vec3 middle() const { return (at[0] + at[1] + at[2]) * (1.0 / 3); }
    [[nodiscard]] Box bounds() const {
        Box box;
        for (const Vec3 corner : at) box.include(corner);
        return box;
    }
    [[nodiscard]] double shortest_side() const {
        const auto squared = [](Vec3 side) { return dot(side, side); };
        return std::sqrt(std::min({squared(at[1] - at[0]), squared(at[2] - at[1]), squared(at[0] - at[2])}));
    }
    [[nodiscard]] Vec3 size() const { return bounds().max - bounds().min; }
};

/// With `z_up`, each is turned upright.
template <class Visit>
void for_each_facet(std::span<const LevelPart> level, bool z_up, Visit visit) {
    for (const LevelPart& part : level) {
        const auto corner = [&](std::uint32_t vertex) {
            const Vec3 at = part.vertices[vertex];
            return z_up ? Vec3{at.x, at.z, -at.y} : at;
        };
        for (const auto& [a, b, c] : part.faces) visit(LevelTriangle{{corner(a), corner(b), corner(c)}});
    }
}

inline Box bounds_of(std::span<const LevelPart> level) {
    Box bounds;
    for (const LevelPart& part : level) {
        for (const Vec3 vertex : part.vertices) bounds.include(vertex);
    }
    return bounds;
}

/// Of the angle, about 2 degrees, within which a face is level or upright.
inline constexpr double level_cosine = 0.9995;
inline constexpr double upright_cosine = 0.03;

}  // namespace wend::detail
