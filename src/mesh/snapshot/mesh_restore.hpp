#pragma once

#include "mesh/snapshot/mesh_snapshot.hpp"

namespace wend::detail {

/// Takes a mesh back to a snapshot, in two steps, so that several can go back together or not at all. Only
/// what differs is changed, so a rollback of a few ticks is cheap.
class MeshRestore {
public:
    explicit MeshRestore(MeshData& mesh) : mesh_(mesh), saved_(&mesh.memory), edit_(mesh) {}

    /// Once. It changes nothing.
    Result<> plan(std::span<const std::byte> snapshot);
    /// After a plan that succeeded, with no edit of the mesh between.
    void commit();

private:
    [[nodiscard]] std::optional<std::uint64_t> checksum_after(MeshTilePos coord) const;
    [[nodiscard]] Result<> check_ground() const;
    [[nodiscard]] bool keeps_tile(const SavedMesh::Rebaked& tile) const;
    [[nodiscard]] bool keeps_twin(MeshTilePos coord, const Original& original) const;
    [[nodiscard]] Result<Owned<Tile>> decode(const SavedMesh::Rebaked& tile) const;
    Result<> plan_tiles();
    [[nodiscard]] bool has_landmarks(std::uint64_t hash) const;
    Result<> make_landmarks();
    Result<> plan_landmarks(const SavedMesh::Ground& ground);
    void plan_overlay();
    void plan_links();

    MeshData& mesh_;
    SavedMesh saved_;
    Owned<MeshData> indexed_;  ///< Holds the distances of an index that had to be built again.
    MeshEdit edit_;
};

}  // namespace wend::detail
