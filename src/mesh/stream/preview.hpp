// A look at ground that need not be resident.
#pragma once

#include "mesh/stream/cluster.hpp"
#include "mesh/world/locate.hpp"

namespace wend::detail {

/// Some tiles of a streamed mesh as its obstacles and flags make them. If any is absent, they are read into a
/// small mesh of their own, and the streamed one does not change. So any number of threads may each use one.
class Preview {
public:
    Preview(const MeshData& mesh, Memory* memory)
        : mesh_(mesh), memory_(memory), unread_(memory), baked_groups_(memory), starts_(memory) {}

    /// Makes `ground` hold these tiles, and is false if it lacks one that cannot be read. Earlier places may
    /// be lost.
    bool show(TileSpan tiles);
    /// The tiles that it lacks for that reason.
    [[nodiscard]] std::span<const MeshTilePos> unread() const { return unread_; }

    [[nodiscard]] const MeshData& ground() const { return copy_ ? *copy_ : mesh_; }
    // These two are for a polygon of `ground`.
    /// The atlas's node for the ground that it was cut from, or `none` if the game baked its tile.
    [[nodiscard]] std::uint32_t baked_node(Place place) const;
    [[nodiscard]] Cluster cluster_of(Place place) const;

private:
    void copy_tiles(TileSpan tiles);
    [[nodiscard]] std::uint32_t copied_group(Place place) const;

    const MeshData& mesh_;
    Memory* memory_;
    Owned<MeshData> copy_;
    TileSpan copied_;
    Vector<MeshTilePos> unread_;
    /// The group of each copied polygon before any cut, and where each tile's start among them, by place.
    Vector<std::uint32_t> baked_groups_;
    Vector<std::pair<MeshTilePos, std::size_t>> starts_;
};

/// For a resident polygon.
inline Cluster cluster_of(const MeshData& mesh, Place place) {
    return Preview(mesh, &mesh.memory).cluster_of(place);
}

}  // namespace wend::detail
