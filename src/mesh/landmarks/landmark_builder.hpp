#pragma once

#include <wend/base/jobs.hpp>

#include "mesh/landmarks/landmarks.hpp"

namespace wend::detail {

/// Replaces the tiles' distances and gives their index, which is empty if the mesh would not gain from one.
/// No tile may be cut or absent, and no link closed. The result does not depend on `jobs`, which may be null.
LandmarkIndex build_landmarks(MeshTileStore& tiles, std::span<const AnchoredLink> links, Jobs* jobs,
                              Memory* memory);

}  // namespace wend::detail
