// Which of an opened file's tiles are in the mesh, and bringing them in and out.
#pragma once

#include "mesh/file/mesh_file.hpp"
#include "mesh/stream/amendments.hpp"
#include "mesh/stream/baked_link_flags.hpp"
#include "mesh/stream/point_tree.hpp"
#include "mesh/world/mesh_edit.hpp"

namespace wend::detail {

/// Tiles that are being loaded.
struct TileBatch {
    struct Item {
        std::uint32_t entry = 0;
        std::uint8_t failures = 0;
        double distance = 0;  ///< From the nearest point, squared.
        bool tried = false;
        Owned<Tile> tile;
    };

    explicit TileBatch(Memory* memory) : items(memory), faults(memory), record(memory), shape(memory) {}

    Vector<Item> items;
    std::size_t waiting = 0;
    Vector<TileFault> faults;
    Vector<std::byte> record;
    TileShape shape;
};

class Stream final : public MeshTileSource {
public:
    Stream(MeshData& mesh, std::unique_ptr<MeshReader> reader, MeshFile file);

    [[nodiscard]] const MeshFile& file() const { return file_; }
    [[nodiscard]] std::size_t index_bytes() const;
    [[nodiscard]] std::size_t absent_count() const {
        return file_.tile_count() - resident_count_ - pinned_count_;
    }
    /// The file has it, the mesh does not, and the game has not removed it.
    [[nodiscard]] bool is_absent(std::uint32_t entry) const { return states_[entry] == State::absent; }
    [[nodiscard]] bool is_absent(MeshTilePos tile) const {
        const std::uint32_t entry = file_.find(tile);
        return entry != none && is_absent(entry);
    }
    /// The game has baked or removed it, so the file no longer says what is there.
    [[nodiscard]] bool is_pinned(std::uint32_t entry) const { return states_[entry] == State::pinned; }
    /// The last attempt to load it failed.
    [[nodiscard]] bool has_failed(std::uint32_t entry) const { return failures_[entry] != 0; }
    [[nodiscard]] bool has_absent(TileSpan tiles) const;
    /// Calls `visit` with the entry of each of the file's tiles in a span.
    template <class Visit>
    void for_each_entry_in(TileSpan tiles, Visit visit) const {
        const auto first_from = [&](std::uint32_t entry, MeshTilePos tile) {
            return first_not({entry, file_.tile_count()},
                             [&](std::uint32_t at) { return file_.coord(at) < tile; });
        };
        for (std::uint32_t entry = first_from(0, tiles.low); entry < file_.tile_count();) {
            const MeshTilePos tile = file_.coord(entry);
            if (tile > tiles.high) return;
            if (tiles.holds(tile)) {
                visit(entry++);
            } else {
                entry = first_from(entry, {tile.z < tiles.low.z ? tile.x : tile.x + 1, tiles.low.z});
            }
        }
    }
    /// Appends the places in a span that have a tile, resident or absent.
    void list_places(TileSpan tiles, Vector<MeshTilePos>& out) const;

    [[nodiscard]] const Amendments& amendments() const { return amendments_; }
    [[nodiscard]] const BakedLinkFlags& baked_link_flags() const { return baked_link_flags_; }
    /// The atlas's links that cost less than the distance between their ends.
    [[nodiscard]] std::span<const std::uint32_t> baked_shortcuts() const { return baked_shortcuts_; }
    /// A hash of all that decides, beyond the file, how the coarse graph is joined up and where it is
    /// shunned.
    [[nodiscard]] std::uint64_t wiring() const { return wiring_; }
    /// For a polygon of the resident tile at `entry`, its group before any obstacle or flag.
    [[nodiscard]] std::uint32_t baked_group(std::uint32_t entry, Place place) const;

    [[nodiscard]] bool island_goes_on(const Tile& tile, std::uint32_t group) const override;
    void pin(MeshTilePos tile) override;
    bool unpin(MeshTilePos coord, const Tile* tile) override;
    [[nodiscard]] std::optional<std::uint64_t> stored_checksum(MeshTilePos tile) const override;
    Result<Owned<Tile>> stored_tile(MeshTilePos tile) override;
    void note_ground(TileSpan tiles) override { amendments_.note_ground(tiles); }
    bool follow(const LinkEdits& links) override;

    /// `record` and `shape` are scratch. Safe from any thread, whatever is being done to the mesh; so is
    /// `read`.
    Result<Owned<Tile>> read_tile(std::uint32_t entry, Vector<std::byte>& record, TileShape& shape) {
        return read_tile(entry, mesh_, record, shape);
    }
    /// The same for another mesh of the same layout.
    Result<Owned<Tile>> read_tile(std::uint32_t entry, const MeshData& mesh, Vector<std::byte>& record,
                                  TileShape& shape);

    Result<> plan(std::span<const Vec3> points, double load_radius, double evict_radius, Budget tiles,
                  TileBatch& batch);
    void read(TileBatch& batch);
    TileChanges commit(TileBatch& batch);
    Result<TileChanges> keep(std::span<const Vec3> points, double load_radius, double evict_radius,
                             Budget tiles);

private:
    enum class State : std::uint8_t { absent, resident, pinned };
    /// Entries from `first` up to `second`.
    using Run = std::pair<std::uint32_t, std::uint32_t>;

    [[nodiscard]] Rect extent_of(std::uint32_t entry) const;
    void list_runs(std::span<const Vec3> points, double radius, Vector<Run>& runs);
    void keep_nearest(std::size_t count, TileBatch& batch) const;
    void set_failures(std::uint32_t entry, std::uint8_t count);
    static void merge(Vector<Run>& runs);
    template <class Visit>
    static void for_each_outside(std::span<const Run> runs, std::span<const Run> others, Visit visit);
    static bool holds(std::span<const Run> runs, std::uint32_t entry);
    void note_resident(std::uint32_t entry, const Tile& tile);
    std::size_t evict(MeshEdit& edit);
    bool admit(TileBatch::Item& item, TileBatch& batch, MeshEdit& edit);

    MeshData& mesh_;
    std::unique_ptr<MeshReader> reader_;
    std::mutex reading_;
    MeshFile file_;
    Vector<State> states_;           ///< For each entry.
    Vector<std::uint8_t> failures_;  ///< For each entry: attempts that failed in a row.
    std::size_t resident_count_ = 0;
    std::size_t pinned_count_ = 0;
    /// For each resident entry that has more than one group, the group of each baked polygon.
    std::pmr::map<std::uint32_t, Vector<std::uint32_t>> baked_groups_;
    Vector<Run> inner_;
    Vector<Run> outer_;  ///< Sorted and apart: what the latest plan lets stay.
    Vector<Run> swept_;  ///< The same at the last eviction. Nothing outside it has come in since.
    PointTree points_;
    Vector<Run> doubtful_;
    Vector<Run> found_;
    Amendments amendments_;
    BakedLinkFlags baked_link_flags_;
    Vector<std::uint32_t> baked_shortcuts_;
    // The hash, and its terms for the tiles that have failed and for the links that are closed or flagged.
    std::uint64_t wiring_ = 0;
    std::uint64_t failed_wiring_ = 0;
    std::uint64_t switched_wiring_ = 0;
    TileBatch own_batch_;
};

/// Null unless the mesh was opened.
inline Stream* stream_of(const MeshData& mesh) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-static-cast-downcast): there is no other kind of source.
    return static_cast<Stream*>(mesh.source.get());
}

/// Or what is wrong with them.
Result<> check_ring(std::span<const Vec3> points, double load_radius, double evict_radius);

}  // namespace wend::detail
