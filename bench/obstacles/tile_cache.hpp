#pragma once

#include <wend/mesh/volumes.hpp>

#include "bench/peer/recast_mesh.hpp"

namespace wend::bench {

/// The layers of one tile, as the cache stores them.
using TileLayers = std::vector<std::vector<unsigned char>>;

/// Recast's part of the work, from the triangles near a tile.
TileLayers bake_layers(const scenes::Level& near, const peer::Tiling& tiling, MeshTilePos tile);

/// A level in DetourTileCache at its quickest: its layers are not compressed, and its working memory comes
/// from an arena.
class TileCache {
public:
    TileCache(const scenes::Level& level, peer::RecastVariant variant);
    /// An empty one, for `replace` to fill.
    explicit TileCache(const peer::Tiling& tiling);
    TileCache(const TileCache&) = delete;
    TileCache& operator=(const TileCache&) = delete;
    ~TileCache();

    /// Both update until the mesh is up to date. The cache does not widen an obstacle for the walker.
    unsigned add(const Cylinder& cylinder);
    void remove(unsigned obstacle);
    /// These two leave the work to `update_one_tile`. The block's angle must be a whole number of right
    /// angles.
    unsigned queue_add(const Block& block);
    void queue_remove(unsigned obstacle);
    /// True when the mesh is up to date.
    bool update_one_tile();
    /// Builds the tile again from new layers, with the obstacles that stand on it.
    void replace(MeshTilePos tile, const TileLayers& layers);

    [[nodiscard]] dtNavMesh& detour();
    /// Whether a polygon lies over or under a point, within 3 m.
    [[nodiscard]] bool has_ground(Vec3 point) const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace wend::bench
