#pragma once

#include <wend/mesh/nav_mesh.hpp>

#include "mesh/store/mesh_changes.hpp"
#include "mesh/store/tile_table.hpp"
#include "mesh/tile/tile_span.hpp"

namespace wend::detail {

/// The resident tiles. Each has a slot, by which edges name it, and a generation that tells it from the
/// slot's earlier tiles.
class MeshTileStore {
public:
    explicit MeshTileStore(Memory* memory)
        : slots_(memory), generations_(memory), revisions_(memory), free_slots_(memory), table_(memory) {}

    [[nodiscard]] std::size_t size() const { return table_.size(); }
    /// Above every tile's slot.
    [[nodiscard]] std::size_t slot_count() const { return slots_.size(); }
    [[nodiscard]] std::size_t polygon_count() const { return polygon_count_; }

    // Null if there is no tile there.
    [[nodiscard]] const Tile* find(MeshTilePos coord) const { return table_.find(coord); }
    [[nodiscard]] Tile* find(MeshTilePos coord) { return table_.find(coord); }
    // The slot must hold one.
    [[nodiscard]] const Tile& in_slot(std::uint32_t slot) const { return *slots_[slot]; }
    [[nodiscard]] Tile& in_slot(std::uint32_t slot) { return *slots_[slot]; }

    [[nodiscard]] Place beyond(const Edge& portal) const {
        return {slots_[portal.tile].get(), portal.polygon};
    }
    [[nodiscard]] static PolygonRef ref_to(Place place) {
        return {(std::uint64_t{place.tile->generation} << index_bits | place.tile->slot) << index_bits |
                place.polygon};
    }
    /// Its tile is null for a reference that is stale or names nothing.
    [[nodiscard]] Place place_of(PolygonRef ref) const;

    /// By slot, an order that may not decide a result.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const Owned<Tile>& tile : slots_) {
            if (tile) visit(std::as_const(*tile));
        }
    }
    template <class Visit>
    void for_each(Visit visit) {
        for (const Owned<Tile>& tile : slots_) {
            if (tile) visit(*tile);
        }
    }
    /// By coordinates.
    [[nodiscard]] Vector<const Tile*> in_order() const;
    /// Calls `visit` with each tile of a span, by coordinates.
    template <class Visit>
    void for_each_in(TileSpan span, Visit visit) const {
        const MeshTilePos low{std::max(span.low.x, extent_.low.x), std::max(span.low.z, extent_.low.z)};
        const MeshTilePos high{std::min(span.high.x, extent_.high.x), std::min(span.high.z, extent_.high.z)};
        if (low.x > high.x || low.z > high.z) return;
        const std::uint64_t places = static_cast<std::uint64_t>(high.x - low.x + 1) * (high.z - low.z + 1);
        if (places > 64 * size() + 4096) {  // A few tiles, far apart.
            for (const Tile* tile : in_order()) {
                if (span.holds(tile->shape.coord)) visit(*tile);
            }
            return;
        }
        for (std::int32_t x = low.x; x <= high.x; ++x) {
            for (std::int32_t z = low.z; z <= high.z; ++z) {
                if (const Tile* tile = find({x, z})) visit(*tile);
            }
        }
    }

    /// Counts the times that a slot's tile has been replaced, removed or stitched, or has had its links
    /// changed.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Whether that has happened in a slot since the count was `revision`.
    [[nodiscard]] bool revised_since(std::uint32_t slot, std::uint64_t revision) const {
        return revisions_[slot] > revision;
    }
    void note_revision(std::uint32_t slot) { revisions_[slot] = ++revision_; }

    /// Puts a tile in, or with null empties the place, and gives back what was there. The tiles cannot be
    /// searched until `follow` has heard of it.
    Owned<Tile> exchange(MeshTilePos coord, Owned<Tile> tile);
    /// Stitches the changed tiles and their neighbours. `jobs` may be null.
    void follow(std::span<const TileChange> changes, const Layout& layout, Jobs* jobs);

private:
    /// A tile to stitch, with a bit for each of its sides that has changed.
    using Unstitched = std::pair<Tile*, unsigned>;

    static constexpr TileSpan no_extent{{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};

    [[nodiscard]] Memory* memory() const { return slots_.get_allocator().resource(); }
    void list_unstitched(std::span<const TileChange> changes, Vector<Unstitched>& out);
    void stitch(std::span<const Unstitched> tiles, const Layout& layout) const;

    Vector<Owned<Tile>> slots_;
    Vector<std::uint32_t> generations_;  ///< For each slot.
    Vector<std::uint64_t> revisions_;    ///< Likewise.
    std::uint64_t revision_ = 0;
    Vector<std::uint32_t> free_slots_;
    TileTable table_;
    TileSpan extent_ = no_extent;  ///< Holds every tile.
    std::size_t removals_ = 0;     ///< Since it was made to fit them.
    std::size_t polygon_count_ = 0;
};

}  // namespace wend::detail
