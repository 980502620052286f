// What a game has changed on a mesh, as bytes; docs/wend-format.md gives the layout.
#pragma once

#include "mesh/stream/stream.hpp"

namespace wend::detail {

inline constexpr std::uint32_t mesh_snapshot_magic = 0x4853'4d57;  // "WMSH"
inline constexpr std::uint32_t mesh_snapshot_version = 1;

/// A file holds the tiles and the index itself, so the snapshot in it leaves them out.
enum class SnapshotScope : std::uint8_t { whole, for_file };

void write_snapshot(const MeshData& mesh, SnapshotScope scope, Vector<std::byte>& out);
/// Whether a snapshot for a file would say anything.
bool has_edits(const MeshData& mesh);

/// Of the baked record at a place, resident or yet to be streamed in. Nothing if the mesh has no tile there.
std::optional<std::uint64_t> checksum_at(const MeshData& mesh, MeshTilePos coord);
/// The same before the place was baked again.
std::optional<std::uint64_t> original_checksum_at(const MeshData& mesh, MeshTilePos coord);
/// Of the checksums of all its tiles as they first were.
std::uint64_t original_sum(const MeshData& mesh);

/// A snapshot, read and checked whole. It points into the bytes that it was read from.
struct SavedMesh {
    struct Rebaked {
        MeshTilePos coord;
        std::span<const std::byte> record;      ///< Empty where the tile was removed.
        std::optional<std::uint64_t> checksum;  ///< Of that.
    };
    struct Ground {
        std::uint64_t release = 0;
        std::uint64_t sum = 0;    ///< Of the checksums of all the tiles.
        std::uint64_t index = 0;  ///< Its hash, or 0 if none was in use.
    };

    explicit SavedMesh(Memory* resource) : memory(resource) {}

    /// Null if the tile at a place was as it first had been.
    [[nodiscard]] const Rebaked* rebaked_at(MeshTilePos coord) const {
        const auto found = std::ranges::lower_bound(rebaked, coord, {}, &Rebaked::coord);
        return found != rebaked.end() && found->coord == coord ? &*found : nullptr;
    }

    Memory* memory;
    std::uint64_t last_serial = 0;
    Overlay::Stamps stamps{memory};
    Vector<ObstacleQueue::Change> queue{memory};
    Overlay::Flags flags{memory};
    Vector<std::pair<MeshTilePos, std::uint64_t>> flagged_tiles{memory};  ///< With their checksums.
    Vector<Link> links{memory};                                           ///< By id.
    std::pmr::set<std::uint64_t> closed{memory};
    LinkSet::Flags link_flags{memory};
    // Those of version 0.1 have none of the rest.
    Vector<Filter> filters{memory};
    Vector<FlagRule> rules{memory};
    Vector<Link> indexed_links{memory};
    std::optional<Ground> ground;
    Vector<Rebaked> rebaked{memory};  ///< By place.
};

Result<> read_snapshot(std::span<const std::byte> bytes, const MeshSettings& settings, SavedMesh& out);

}  // namespace wend::detail
