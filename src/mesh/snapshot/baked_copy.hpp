// A mesh's tiles as they were baked, which is what a file and an index are made from.
#pragma once

#include "mesh/stream/stream.hpp"

namespace wend::detail {

Owned<MeshData> empty_like(const MeshData& mesh);

/// Gives an edit of an empty mesh another's tiles, the absent ones included, but for those at some places,
/// which are sorted.
Result<> copy_baked(const MeshData& mesh, MeshEdit& edit, std::span<const MeshTilePos> left_out = {});

}  // namespace wend::detail
