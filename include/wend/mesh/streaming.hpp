// Keeping only part of a mesh in memory; docs/streaming.md is the guide.
#pragma once

#include <wend/base/memory.hpp>
#include <wend/base/result.hpp>
#include <wend/mesh/settings.hpp>
#include <wend/motion/search.hpp>

#include <cstddef>
#include <span>

namespace wend {

class NavMesh;

namespace detail {
struct LoaderData;
}

/// The bytes of a `.wend` file, wherever a game keeps them. Calls may come from any thread that loads
/// tiles, edits the mesh or searches it, but never two at once.
class MeshReader {
public:
    virtual ~MeshReader() = default;

    /// Bytes in the whole file.
    [[nodiscard]] virtual std::uint64_t size() const = 0;
    /// Fills all of `out` from `offset` on, or says why not. The range always lies within `size`.
    virtual Result<> read(std::uint64_t offset, std::span<std::byte> out) = 0;
};

struct Residency {
    std::size_t resident_tiles = 0;
    std::size_t resident_bytes = 0;  ///< Held by those tiles.
    std::size_t total_tiles = 0;     ///< Resident or not.
    std::size_t index_bytes = 0;     ///< Held for the whole world, whichever tiles are in.
};

/// A tile that is damaged or could not be read.
struct TileFault {
    MeshTilePos tile;
    Error error;
};

/// What one round of streaming did.
struct TileChanges {
    std::size_t loaded = 0;
    std::size_t evicted = 0;
    std::size_t waiting = 0;  ///< Wanted and not yet tried, for lack of budget.
    /// These stay out, and later rounds try them again after all others. Valid until the next round.
    std::span<const TileFault> faults;
};

/// `NavMesh::keep_tiles` in three steps, so that the slow one can run on another thread.
/// Use it from one thread at a time. It follows a mesh that is moved, and may outlive it.
class TileLoader {
public:
    explicit TileLoader(NavMesh& mesh);
    TileLoader(TileLoader&& other) noexcept;
    TileLoader& operator=(TileLoader&& other) noexcept;
    ~TileLoader();

    /// Chooses the tiles to read, and drops any that were not committed. It counts as an edit of the mesh.
    Result<> plan(std::span<const Vec3> points, double load_radius, double evict_radius, Budget tiles = {});
    /// Reads, checks and indexes them. Meanwhile other threads may do anything with the mesh; destroying it
    /// waits for this to end.
    void read();
    /// An edit: brings in what was read, and evicts. It goes by the mesh's latest points and radii, whoever
    /// gave them, so a tile that is no longer wanted or is in already is dropped.
    TileChanges commit();

private:
    detail::Owned<detail::LoaderData> data_;
};

}  // namespace wend
