// Excerpts of a ground, each enough to bake some tiles: on another thread, or on another machine, after which
// `merge` joins the parts.
#pragma once

#include <wend/bake/bake.hpp>

#include "bake/input/frame.hpp"
#include "bake/input/ground_data.hpp"

namespace wend::detail {

/// The tiles that may bake otherwise when the ground in a rectangle, in metres, changes.
CellRange tiles_affected(const GroundData& ground, const Rect& rect, const Layout& layout);

/// Fills an empty ground with as much of another as gives the same tiles. It reads no more than that.
void cut_excerpt(const GroundData& whole, const Layout& layout, const CellRange& tiles, GroundData& excerpt);

/// The tiles that the parts must cover, in order. It refuses, and warns of, what `bake` does before it
/// starts.
Result<Vector<MeshTilePos>> tiles_to_bake(const Ground& ground, const MeshSettings& settings,
                                          const BakeOptions& options);

/// Only as much of the ground as gives the same part when `tiles` are baked with these settings. An excerpt
/// may be cut again, to some of its tiles.
Result<Ground> cut_ground(const Ground& ground, const MeshSettings& settings, const MeshTileRange& tiles);

/// For a merge of all the tiles to bake, which is whole although it leaves out empty ground. Refuses, and
/// warns of, what `bake` does once it has the whole mesh.
Result<> finish_merged(const Ground& ground, NavMesh& mesh, BakeObserver& observer);

}  // namespace wend::detail
