// Puts a caller's positions on the mesh.
#pragma once

#include "mesh/world/meant_spot.hpp"

namespace wend::detail {

/// The walkable spot for a point, which an error calls `name`. It is `not_resident` when an absent tile may
/// have a better one.
Result<MeantSpot> snap(const MeshData& mesh, const MeshPoint& point, const QueryOptions& options,
                       const char* name);

}  // namespace wend::detail
