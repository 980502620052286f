// Shapes as lists of polygons, and the faults that modelling tools leave in them.
#pragma once

#include "support/worlds.hpp"

namespace wend::testing {

/// Convex, or at least all in sight of its first corner.
using Facing = std::vector<Vec3>;
using Model = std::vector<Facing>;

inline Facing flipped(Facing face) {
    std::reverse(face.begin() + 1, face.end());
    return face;
}

inline Model flipped(Model model) {
    for (Facing& face : model) face = flipped(face);
    return model;
}

inline std::size_t any_below(std::size_t count, Random& random) {
    return random.below(static_cast<std::uint32_t>(count));
}

inline void append(Model& model, const Model& more) { model.insert(model.end(), more.begin(), more.end()); }

inline std::vector<VecXZ> oblong(VecXZ min, VecXZ max) { return {min, {min.x, max.z}, max, {max.x, min.z}}; }

/// Looks up.
inline Facing lid(const std::vector<VecXZ>& outline, double y) {
    Facing face;
    for (const VecXZ at : outline) face.push_back({at.x, y, at.z});
    return face;
}

inline Facing wall(VecXZ from, VecXZ to, double low, double high) {
    return {{from.x, low, from.z}, {to.x, low, to.z}, {to.x, high, to.z}, {from.x, high, from.z}};
}

/// The walls in the outline's order, then the top, then the bottom. All look outward.
inline Model prism(const std::vector<VecXZ>& outline, double low, double high) {
    Model model;
    for (std::size_t i = 0; i < outline.size(); ++i)
        model.push_back(wall(outline[i], outline[(i + 1) % outline.size()], low, high));
    model.push_back(lid(outline, high));
    model.push_back(flipped(lid(outline, low)));
    return model;
}

/// Its first wall is the one at `min.x`.
inline Model block(Vec3 min, Vec3 max) { return prism(oblong({min.x, min.z}, {max.x, max.z}), min.y, max.y); }

/// Cuts a quad in two, which leaves T-junctions on its neighbours.
inline void split(Model& model, std::size_t which, Random& random) {
    if (model[which].size() != 4) return;
    Facing face = model[which];
    std::ranges::rotate(face, face.begin() + static_cast<std::ptrdiff_t>(random.below(2)));
    const double part = random.between(0.2, 0.8);
    const Vec3 near = between(face[0], face[1], part);
    const Vec3 far = between(face[3], face[2], part);
    model[which] = {face[0], near, far, face[3]};
    model.push_back({near, face[1], face[2], far});
}

/// Moves each corner of each face by itself, by up to `metres` on each axis.
inline void loosen(Model& model, double metres, Random& random) {
    for (Facing& face : model) {
        for (Vec3& corner : face)
            corner += Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)} * metres;
    }
}

inline void shuffle(Model& model, Random& random) {
    for (std::size_t i = model.size(); i > 1; --i) std::swap(model[i - 1], model[any_below(i, random)]);
}

inline scenes::Level level_of(const Model& model, const Transform& placement) {
    scenes::Level level{.placement = placement};
    for (const Facing& face : model) {
        for (std::size_t i = 2; i < face.size(); ++i) level.add_triangle(face[0], face[i - 1], face[i]);
    }
    return level;
}

}  // namespace wend::testing
