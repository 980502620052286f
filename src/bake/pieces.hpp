// Shares one bake among machines: each gets a piece of the ground, and `merge` joins what they make.
#pragma once

#include <wend/bake/bake.hpp>

#include "base/containers.hpp"

namespace wend::detail {

/// The tiles that the parts must cover, in order. It refuses, and warns of, what `bake` does before it
/// starts.
Result<Vector<MeshTilePos>> tiles_to_bake(const Ground& ground, const MeshSettings& settings,
                                          const BakeOptions& options);

/// Only as much of the ground as gives the same part when `tiles` are baked with these settings. A piece may
/// be cut again, to some of its tiles.
Result<Ground> cut_ground(const Ground& ground, const MeshSettings& settings, const MeshTileRange& tiles);

/// For a merge of all the tiles to bake, which is whole although it leaves out empty ground. Refuses, and
/// warns of, what `bake` does once it has the whole mesh.
Result<> finish_merged(const Ground& ground, NavMesh& mesh, BakeObserver& observer);

}  // namespace wend::detail
