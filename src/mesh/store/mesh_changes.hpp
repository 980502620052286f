// What one edit did to a mesh. All that is worked out from the tiles, links and filters follows this list.
#pragma once

#include "mesh/carve/stamp.hpp"
#include "mesh/store/anchored_link.hpp"

namespace wend::detail {

struct TileChange {
    enum class Kind : std::uint8_t {
        residency,   ///< Ground that the mesh was baked or saved with has come or gone.
        new_ground,  ///< Other ground has taken the place, or none has for good.
        cut,         ///< The same ground, under other obstacles.
        flags,       ///< The same tile, so references to it stay good.
    };

    MeshTilePos coord;
    Kind kind;
    Tile* after;         ///< Null when the place is now empty.
    Owned<Tile> before;  ///< The tile that has left the mesh, if one has.
    Vector<GroupBorder> borders_before{std::pmr::null_memory_resource()};  ///< For new flags alone.
};

/// A link that has been altered is in both lists, once. One with a loose end is left out, as nothing follows
/// it.
struct LinkChanges {
    explicit LinkChanges(Memory* memory) : before(memory), after(memory), ends(memory) {}

    /// Calls `visit(link, count)` with -1 for each link as it was, and then with 1 for each as it is.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const AnchoredLink& link : before) visit(link, -1);
        for (const AnchoredLink* link : after) visit(*link, 1);
    }

    Vector<AnchoredLink> before;        ///< Their ends may stand on a tile's `before`.
    Vector<const AnchoredLink*> after;  ///< Sorted.
    Vector<MeshTilePos> ends;  ///< Sorted: the resident tiles that their ends stood on during the edit.
};

/// What a new tile was baked from.
class TileGeometry {
public:
    [[nodiscard]] virtual MeshTilePos coord() const = 0;
    /// Whether it would bear someone at a position, or has risen there, even if that is not walkable.
    [[nodiscard]] virtual bool has_floor(Vec3 position) const = 0;

protected:
    ~TileGeometry() = default;
};

struct MeshChanges {
    MeshChanges(Memory* for_tiles, Memory* for_links)
        : tiles(for_tiles), links(for_links), places(for_tiles), solids(for_tiles), geometry(for_tiles) {}

    Vector<TileChange> tiles;  ///< One for each place at most.
    LinkChanges links;
    /// Sorted: the places of `tiles`, and `links.ends`.
    Vector<MeshTilePos> places;
    Vector<const Stamp*> solids;           ///< The solid obstacles that were added or moved.
    Vector<const TileGeometry*> geometry;  ///< Of the tiles that were baked again.
    std::uint32_t filters = 0;             ///< A bit for each filter that was set.
    bool bans = false;                     ///< One of those now allows other ground.
    bool rewired = false;                  ///< A streamed world's coarse graph is joined up otherwise.
    bool landmarks = false;                ///< They were replaced or dropped.
};

}  // namespace wend::detail
