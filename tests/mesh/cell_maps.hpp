// Meshes of whole squares, where lines through several vertices and walls that touch at a point are common.
#pragma once

#include <string_view>
#include <vector>

#include "support/worlds.hpp"

namespace wend::testing {

/// Squares of 1 m from the origin, where `is_open(x, z)`.
template <class IsOpen>
NavMesh cell_mesh(int width, int depth, IsOpen is_open, bool merge = true) {
    std::vector<Vec3> positions;
    std::vector<std::uint32_t> indices;
    for (int z = 0; z < depth; ++z) {
        for (int x = 0; x < width; ++x) {
            if (!is_open(x, z)) continue;
            const auto first = static_cast<std::uint32_t>(positions.size());
            positions.insert(
                positions.end(),
                {{x + 0.0, 0, z + 0.0}, {x + 0.0, 0, z + 1.0}, {x + 1.0, 0, z + 1.0}, {x + 1.0, 0, z + 0.0}});
            indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
        }
    }
    return NavMesh::from_polygons({.positions = positions, .indices = indices}, {.merge = merge}).value();
}

inline NavMesh cell_mesh(const std::vector<std::string_view>& rows) {
    return cell_mesh(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()),
                     [&](int x, int z) { return rows[z][x] == '.'; });
}

inline double plan_length(const Route& route) {
    Route flat = route;
    flat.set_metric(Metric::plan());
    return flat.length();
}

/// Anywhere on the mesh, on any storey.
inline MeshPoint any_point(const NavMesh& mesh, const MeshQuery& query, Random& random, int filter = 0) {
    const Box box = mesh.bounds();
    while (true) {
        const Vec3 at{random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y + 0.1),
                      random.between(box.min.z, box.max.z)};
        if (const Result<MeshPoint> point = query.nearest(at, {filter, {0.5, 2}})) return *point;
    }
}

/// Walls that must be walked round, with posts between them: enough polygons for an index.
inline scenes::Level hedged_park(std::uint64_t seed) {
    scenes::Level level;
    level.add_floor({0, 0}, {96, 96}, 0);
    Random random(seed);
    for (int i = 1; i < 4; ++i) {
        const double gap = random.between(4, 88);
        level.add_box({24.0 * i, 0, -1}, {24.0 * i + 0.4, 3, gap});
        level.add_box({24.0 * i, 0, gap + 3}, {24.0 * i + 0.4, 3, 97});
    }
    for (int i = 0; i < 40; ++i)
        level.add_trunk({random.between(2, 94), -1, random.between(2, 94)}, random.between(0.1, 0.4), 5);
    return level;
}

}  // namespace wend::testing
