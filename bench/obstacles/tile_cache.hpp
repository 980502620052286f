#pragma once

#include <wend/mesh/volumes.hpp>

#include "bench/peer/recast_mesh.hpp"

namespace wend::bench {

/// A level in DetourTileCache at its quickest: its layers are not compressed, and its working memory comes
/// from an arena.
class TileCache {
public:
    TileCache(const scenes::Level& level, peer::RecastVariant variant);
    TileCache(const TileCache&) = delete;
    TileCache& operator=(const TileCache&) = delete;
    ~TileCache();

    /// Both update until the mesh is up to date. The cache does not widen an obstacle for the walker.
    unsigned add(const Cylinder& cylinder);
    void remove(unsigned obstacle);
    /// Whether a polygon lies over or under a point, within 3 m.
    [[nodiscard]] bool has_ground(Vec3 point) const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace wend::bench
