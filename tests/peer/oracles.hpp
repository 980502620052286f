// Slow, plain judges that share no logic with the bake or the queries.
#pragma once

#include <wend/mesh/nav_mesh.hpp>

#include <optional>

#include "scenes/level.hpp"

namespace wend::testing {

/// Whether the level encloses a point: a ray straight up, and at least six of eight level ones, each leave a
/// shape that they had not entered.
bool inside_solid(const scenes::Level& level, Vec3 point);

/// Follows the corners in plan from polygon `first`, passing only through sides that have a neighbour, and
/// samples every 5 cm. Gives the first sample that is on none of the polygons reached, or the last corner
/// if the walk does not end in `last`. Nothing, when the path stays on the mesh.
std::optional<Vec3> leaves_mesh(const NavMesh& mesh, std::span<const Vec3> corners, PolygonRef first,
                                PolygonRef last);

}  // namespace wend::testing
