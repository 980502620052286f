#pragma once

#include "bake/tile_baker.hpp"
#include "mesh/world/mesh_edit.hpp"

namespace wend::detail {

/// Bakes one tile for a mesh that is in use. It holds copies of all that it reads, so its steps can be taken
/// on any thread, whatever is being done to the ground and the mesh.
class TileJob final : public TileGeometry {
public:
    static constexpr int step_count = TileBaker::step_count + 1;

    /// Its `excerpt` is then to be filled.
    TileJob(MeshData& mesh, MeshTilePos coord, Memory* memory);

    [[nodiscard]] MeshData& mesh() const { return mesh_; }
    [[nodiscard]] MeshTilePos coord() const override { return coord_; }
    [[nodiscard]] bool has_floor(Vec3 position) const override;
    [[nodiscard]] int steps_left() const { return step_count - step_; }

    /// Copies the ground near the tile.
    void take_ground(const GroundData& ground);
    /// Copies the obstacles over the tile, so that a commit need cut only for those that differ by then.
    void take_obstacles();
    /// While there are steps left.
    void step();
    /// After the last: gives the edit the tile, or says why not. The job must outlast the commit.
    Result<std::size_t> hand_to(MeshEdit& edit);

    GroundData excerpt;

private:
    Result<> make_tile();

    MeshData& mesh_;
    MeshTilePos coord_;
    int step_ = 0;
    Vector<std::pair<std::uint64_t, Stamp>> obstacles_;
    Vector<Source> sources_;
    Owned<TileBaker> baker_;
    Result<> outcome_;
    Owned<Tile> tile_;  ///< Null if it has no ground.
};

/// Refuses a mesh that has no tiles to bake.
Result<> check_tiled(const Layout& layout);

}  // namespace wend::detail
