#pragma once

#include <wend/mesh/settings.hpp>

#include <array>
#include <functional>
#include <memory>
#include <string>

#include "scenes/tolls.hpp"

class dtNavMesh;
struct rcCompactHeightfield;
struct rcConfig;

namespace wend::peer {

/// A position as Recast and Detour take it.
using Floats = std::array<float, 3>;

inline Floats to_floats(Vec3 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

/// The area of a teleporter's off-mesh connection, by which Detour prices it.
inline constexpr int teleporter_area = 62;

/// The settings that are Recast's to choose. The walker and the cell are Wend's defaults.
struct RecastVariant {
    double tile_size = 32;     ///< Metres; 0 is one tile for the whole level.
    double cell_height = 0.2;  ///< Metres.
    /// For a level with ledges and no walls. Recast's ledge filter takes a cell from every edge before
    /// erosion takes the radius, and this counts that cell towards the clearance.
    bool ledges_only = false;
    double radius = 0;  ///< Metres to erode by; 0 is the walker's radius.

    [[nodiscard]] std::string name() const;
    friend auto operator<=>(const RecastVariant&, const RecastVariant&) = default;
};

/// Is given a tile after erosion, with the settings and bounds that it was made with.
using OnEroded = std::function<void(MeshTilePos, const rcConfig&, rcCompactHeightfield&)>;

/// A world that is baked one tile at a time, each from the triangles near it.
struct Tiling {
    Box world;
    Walker walker;
    RecastVariant variant;

    [[nodiscard]] rcConfig config() const;
    /// What a tile's bake reads: its square and a border.
    [[nodiscard]] Box reach_of(MeshTilePos tile) const;
    /// The tiles whose bakes read some of a box.
    [[nodiscard]] std::vector<MeshTilePos> tiles_reaching(const Box& box) const;
    /// Starts `detour` with room for `layers` tiles in each place.
    void make_room(dtNavMesh& detour, std::size_t layers) const;
    /// Takes one tile through Recast's stages as far as erosion. `then` is not called if nothing is left.
    void erode(const scenes::Level& near, MeshTilePos tile, const OnEroded& then) const;
};

/// Takes each tile through Recast's stages as far as erosion, for a pipeline that goes on differently.
/// `detour` is first given room for `layers` tiles in each place.
void erode_tiles(const scenes::Level& level, RecastVariant variant, std::size_t layers, dtNavMesh& detour,
                 const OnEroded& then);

/// A level baked by Recast's tiled pipeline, with watershed regions and a detail mesh, and loaded into
/// Detour.
class RecastMesh {
public:
    /// Bakes on the calling thread. Throws when a stage fails or Detour's references run out. A teleporter
    /// leads nowhere unless its ends are in the same or neighbouring tiles.
    RecastMesh(const scenes::Level& level, RecastVariant variant, const scenes::Tolls& tolls = {});

    [[nodiscard]] const dtNavMesh& detour() const { return *detour_; }
    [[nodiscard]] std::size_t polygon_count() const;
    /// Square metres in plan.
    [[nodiscard]] double walkable_area() const;
    /// Of the tiles, as a game would save them.
    [[nodiscard]] std::size_t bytes() const;
    /// The part of `bytes` that is bounding-volume trees.
    [[nodiscard]] std::size_t index_bytes() const;

private:
    std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)> detour_;
};

}  // namespace wend::peer
