#pragma once

#include "base/scratch.hpp"
#include "mesh/world/mesh_data.hpp"

namespace wend::detail {

/// A transaction on a mesh, and the only thing that changes one. Its calls just take note, so the mesh stays
/// as it was, and can be queried, until `commit`; an edit that ends without one has changed nothing.
/// A mesh has one edit at a time, which must end before it does.
class MeshEdit {
public:
    explicit MeshEdit(MeshData& mesh) : mesh_(mesh), tile_count_(mesh.tiles().size()) {}

    // Tiles come from `MeshData::make_tile`, and one that would not fit is refused. No place is named twice.
    /// Ground that the mesh was baked or saved with, for an empty place.
    Result<> load_tile(Owned<Tile> tile);
    /// For a place that is not empty. Its flags are kept for when it comes back.
    void evict_tile(MeshTilePos coord);
    /// New ground, which may be cut already. It takes over the place's flags, and puts the landmarks aside.
    /// Streaming leaves the place alone from now on. `geometry` must outlast the commit.
    Result<> replace_tile(Owned<Tile> tile, const TileGeometry* geometry = nullptr);
    /// The same for no ground, which leaves the landmarks good.
    void remove_tile(MeshTilePos coord);
    /// As one of those two, but the place's flags are the caller's to set.
    Result<> restore_tile(MeshTilePos coord, Owned<Tile> tile);
    /// Likewise, for one of the mesh's `originals`.
    Result<> revert_tile(MeshTilePos coord);
    /// The tiles as this edit leaves them count as the mesh's first.
    void forget_originals() { forgets_originals_ = true; }

    /// Adds, moves or with no stamp removes an obstacle.
    void set_obstacle(std::uint64_t serial, std::optional<Stamp> stamp);
    /// As `Overlay::set_flags`, after the obstacles have been set.
    void set_flags(MeshTilePos tile, Piece piece, PolygonFlags flags);

    /// As `Overlay::add_rule`. It changes no polygon's flags.
    void add_flag_rule(const FlagRule& rule) { added_rules_.push_back(rule); }
    void set_flag_rules(std::span<const FlagRule> rules) { rules_ = rules; }

    /// With an owner, which is resident, it becomes part of that tile as if it had been baked.
    void add_link(const Link& link, std::optional<MeshTilePos> owner = {});
    /// For one that the game added before this edit. Links are removed before any are added.
    void remove_link(std::uint64_t id);
    void set_link_open(std::uint64_t id, bool open);
    void set_link_flags(std::uint64_t id, std::optional<PolygonFlags> flags);

    void set_filter(int index, const Filter& filter);

    /// Landmarks for the distances that the tiles come with, or for those of the same tiles in another store.
    void set_landmarks(const LandmarkIndex& index, const MeshTileStore* distances = nullptr);
    /// As `build_landmarks`, on the mesh as the rest of the edit leaves it.
    void make_landmarks() { makes_landmarks_ = true; }
    /// Takes up the latest, which must be good for the tiles as the edit leaves them, or puts them aside.
    void use_landmarks(bool use) { uses_landmarks_ = use; }

    /// Makes the changes, brings all that follows from them up to date, and tells the mesh's watchers. It
    /// cannot fail, and is called once. The list lasts as long as the edit. `jobs` may be null.
    const MeshChanges& commit(Jobs* jobs = nullptr);

private:
    struct NewTile {
        MeshTilePos coord;
        TileChange::Kind kind;
        Owned<Tile> tile;
        bool reverts = false;
    };
    struct NewFlags {
        MeshTilePos tile;
        Piece piece;
        PolygonFlags flags;
    };

    [[nodiscard]] Memory* memory() const { return &mesh_.memory; }
    Result<> note_tile(MeshTilePos coord, TileChange::Kind kind, Owned<Tile> tile);
    void clear_flags(MeshTilePos coord);
    void apply_filters();
    void tell_source_of_overlay() const;
    void apply_overlay();
    void put_tile(MeshTilePos coord, TileChange::Kind kind, Owned<Tile> tile);
    Owned<Tile> cut_again(Tile& tile);
    void keep_original(NewTile& next);
    void apply_tiles();
    bool apply_links();
    [[nodiscard]] bool switches_landmarks() const {
        return uses_landmarks_ && (*uses_landmarks_ ? mesh_.shelved_landmarks_ : mesh_.landmarks_).count != 0;
    }
    void apply_landmarks(Jobs* jobs);

    MeshData& mesh_;
    std::size_t tile_count_;              ///< As the edit will leave it.
    Scratch<1024> tile_lists_{memory()};  ///< So that an edit of a few tiles allocates only those.
    Vector<NewTile> tiles_{tile_lists_.memory()};
    Vector<ObstacleQueue::Change> obstacles_{memory()};
    Vector<NewFlags> flags_{memory()};
    Vector<std::pair<Link, std::optional<MeshTilePos>>> added_links_{memory()};
    Vector<std::uint64_t> removed_links_{memory()};
    Vector<std::pair<std::uint64_t, bool>> switched_links_{memory()};
    Vector<std::pair<std::uint64_t, std::optional<PolygonFlags>>> flagged_links_{memory()};
    Vector<std::pair<int, Filter>> filters_{memory()};
    std::optional<LandmarkIndex> landmarks_;
    const MeshTileStore* distances_ = nullptr;
    bool makes_landmarks_ = false;
    std::optional<bool> uses_landmarks_;
    bool forgets_originals_ = false;
    Vector<FlagRule> added_rules_{memory()};
    std::optional<std::span<const FlagRule>> rules_;

    Vector<MeshTilePos> to_cut_{tile_lists_.memory()};
    Vector<PlacedStamp> stamps_{tile_lists_.memory()};
    Vector<MeshTilePos> to_flag_{memory()};
    MeshChanges changes_{tile_lists_.memory(), memory()};
};

/// Appends the resident tiles that a change to an obstacle would have cut again, perhaps more than once.
void add_tiles_to_cut(const MeshData& mesh, const ObstacleQueue::Change& change, Vector<MeshTilePos>& out);

/// Makes the landmarks and the search index.
void build_index(MeshData& mesh, Jobs* jobs);

}  // namespace wend::detail
