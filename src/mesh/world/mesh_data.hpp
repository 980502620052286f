#pragma once

#include <wend/mesh/nav_mesh.hpp>

#include "base/access.hpp"
#include "mesh/carve/obstacle_queue.hpp"
#include "mesh/carve/overlay.hpp"
#include "mesh/codec/coverage.hpp"
#include "mesh/index/path_index.hpp"
#include "mesh/landmarks/landmarks.hpp"
#include "mesh/store/connectivity.hpp"
#include "mesh/store/gap_cache.hpp"
#include "mesh/store/link_arcs.hpp"
#include "mesh/tile/body_size.hpp"
#include "mesh/world/watchers.hpp"

namespace wend::detail {

/// What an edit has done to links.
struct LinkEdits {
    std::span<const std::pair<Link, std::optional<MeshTilePos>>> added;  ///< Each with its owner.
    std::span<const std::uint64_t> removed;
    bool any_switched = false;  ///< Opened, closed or flagged.
};

/// Where a streamed mesh's absent tiles are.
class MeshTileSource {
public:
    /// Whether the island of a group joins ground, in an absent tile, that is large enough to keep.
    [[nodiscard]] virtual bool island_goes_on(const Tile& tile, std::uint32_t group) const = 0;
    /// The game has decided what is at that place, so streaming leaves it alone from now on.
    virtual void pin(MeshTilePos tile) = 0;
    /// The file says again what is there. True if the file's tile, which may be null, is to be resident.
    virtual bool unpin(MeshTilePos coord, const Tile* tile) = 0;
    /// Of the file's record for a place, if it has one.
    [[nodiscard]] virtual std::optional<std::uint64_t> stored_checksum(MeshTilePos tile) const = 0;
    /// Reads it. Null if it has none.
    virtual Result<Owned<Tile>> stored_tile(MeshTilePos tile) = 0;
    /// The obstacles or flags over these tiles are changing, whether or not they are resident.
    virtual void note_ground(TileSpan tiles) = 0;
    /// Once an edit's tiles and links are in place. True if the whole world may be joined up otherwise.
    virtual bool follow(const LinkEdits& links) = 0;

protected:
    ~MeshTileSource() = default;
};

/// What a place held before its tile was first baked again or removed.
struct Original {
    explicit Original(Memory* memory) : shape(memory), distances(memory) {}

    std::optional<std::uint64_t> checksum;  ///< No value if it held nothing.
    TileShape shape;                        ///< It has no polygons unless it was resident.
    Vector<Distances> distances;
    /// Whether the mesh's latest landmarks were made with the original, and with the tile that is there now.
    bool was_indexed = true;
    bool is_indexed = false;
};
using Originals = std::pmr::map<MeshTilePos, Original>;

/// The parts of a mesh. Anyone may read them, and only a `MeshEdit` changes them.
struct MeshData {
    MeshData(const MeshSettings& resolved, Memory* upstream, bool needs_flags = false)
        : memory(upstream), layout(resolved), filters_(needs_flags) {}
    MeshData(const MeshData&) = delete;
    MeshData& operator=(const MeshData&) = delete;
    ~MeshData() {
        watchers.end_all();
        source.reset();
    }

    static NavMesh publish(Owned<MeshData> data) { return NavMesh(std::move(data)); }

    [[nodiscard]] const MeshTileStore& tiles() const { return tiles_; }
    [[nodiscard]] const Overlay& overlay() const { return overlay_; }
    [[nodiscard]] const FilterTable& filters() const { return filters_; }
    [[nodiscard]] const LinkSet& links() const { return links_; }
    [[nodiscard]] const Connectivity& connectivity() const { return connectivity_; }
    [[nodiscard]] const ShortcutLinks& shortcuts() const { return shortcuts_; }
    [[nodiscard]] const GapCache& gaps() const { return gaps_; }
    [[nodiscard]] const PathIndex& index() const { return index_; }
    /// Whether some link is too small for the mesh's own walker.
    [[nodiscard]] bool has_small_links() const { return small_links_ != 0; }
    [[nodiscard]] const LandmarkIndex& landmarks() const { return landmarks_; }
    /// The latest, in use or not. New ground puts them aside, and a restore may take them up again.
    [[nodiscard]] const LandmarkIndex& latest_landmarks() const {
        return landmarks_.count != 0 ? landmarks_ : shelved_landmarks_;
    }
    [[nodiscard]] const Originals& originals() const { return originals_; }
    /// Counts the edits that changed something.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    /// Safe from any thread.
    [[nodiscard]] Owned<Tile> make_tile(const TileShape& shape) const {
        return make_owned<Tile>(&memory, shape, layout, &memory);
    }
    /// A copy of a tile as it was baked.
    [[nodiscard]] Owned<Tile> make_uncut(const Tile& tile) const {
        Owned<Tile> baked = make_tile(tile.baked());
        baked->inherit_from(tile);
        return baked;
    }
    [[nodiscard]] Vec3 position(Place place, VecXZ at) const { return place.position(at, layout); }
    /// False on an island that is too small to keep. Such ground stays in its tile, since a neighbour may
    /// yet join it to more, but no query lands on it.
    [[nodiscard]] bool is_kept(const Tile& tile, std::uint32_t group) const {
        const Islands& islands = connectivity_.unfiltered();
        return static_cast<double>(tile.groups[group].size) >= min_island_size_ ||
               static_cast<double>(islands.size_of(islands.island_of(tile, group))) >= min_island_size_ ||
               (source && source->island_goes_on(tile, group));
    }
    /// In the order of their tiles' coordinates.
    template <class Visit>
    void for_each_kept_polygon(Visit visit) const {
        for (const Tile* tile : tiles_.in_order()) {
            for (std::uint32_t polygon = 0; polygon < tile->faces.size(); ++polygon) {
                if (is_kept(*tile, tile->faces[polygon].group)) visit(Place{tile, polygon});
            }
        }
    }

    mutable LockedResource memory;
    const Layout layout;
    const BodySize walker_size = BodySize::on(layout, 0, 0);
    mutable Watchers watchers;
    /// Null unless the mesh was opened. It is the only owner: this kind of pointer frees a derived type.
    std::shared_ptr<MeshTileSource> source;

    // No query reads these, so they are changed without an edit.
    ObstacleQueue obstacle_queue{&memory};
    Coverage coverage{&memory};
    /// Of a mesh just imported from Detour: its tile's checksum with the links as the file states them, and
    /// with no flags. Snapshots of version 0.1 know the mesh by that.
    std::optional<std::uint64_t> stated_checksum;
    Vector<Link> indexed_links{&memory};  ///< The added links that the latest landmarks were made with.
    /// The sum of the checksums of the tiles as they first were, once a snapshot has needed it.
    mutable std::optional<std::uint64_t> original_sum;
    mutable std::mutex original_sum_mutex;

private:
    friend class MeshEdit;

    double min_island_size_ = layout.min_island_size();
    MeshTileStore tiles_{&memory};
    Overlay overlay_{&memory};
    FilterTable filters_;
    LinkSet links_{layout, &memory};
    Originals originals_{&memory};
    // The rest follow from those.
    Connectivity connectivity_{filters_.masks(), &memory};
    ShortcutLinks shortcuts_{&memory};
    GapCache gaps_{&memory};
    PathIndex index_{tiles_, layout, &memory};
    std::int64_t small_links_ = 0;
    LandmarkIndex landmarks_{&memory};
    LandmarkIndex shelved_landmarks_{&memory};
    std::uint64_t version_ = 0;
};

}  // namespace wend::detail
