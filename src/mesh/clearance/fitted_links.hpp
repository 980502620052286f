#pragma once

#include "mesh/clearance/fitter.hpp"

namespace wend::detail {

/// The most quanta by which a wide body's end of a link lies from the link's own.
inline double link_shift(const MeshView& view) { return shift_to_fit(view) + view.layout().cell_quanta; }

/// The rings of tiles round a tile whose walls and links bear on a search through it.
inline std::int32_t tiles_in_range(const MeshView& view) {
    if (!view.is_wide()) return 0;
    const double quanta = std::max(Girth(view).scope.range, 2 * link_shift(view) + view.size.margin);
    return floor_within(quanta / view.layout().tile_quanta + 1, 1, view.layout().max_tile + 1);
}

/// Calls `visit` with each link that a wide body may use from somewhere in a rectangle.
template <class Visit>
void for_each_link_near(const MeshView& view, const Rect& rect, Visit visit) {
    const Rect near = rect.grown(link_shift(view));
    view.mesh.tiles().for_each_in(TileSpan::under(near, view.layout()), [&](const Tile& tile) {
        for (const LinkArc& link : tile.link_arcs) {
            if (near.nearest(link.at) == link.at && view.allows(link)) visit(tile, link);
        }
    });
}

/// Off-mesh links as a wide body takes them. Their ends are mostly at the mesh's edge, so each is moved to
/// the nearest place where the body fits.
class FittedLinks {
public:
    explicit FittedLinks(Memory* memory) : marks_(memory), runs_(memory), entries_(memory), arcs_(memory) {}

    /// Until this, the mesh and the body must be the same wherever it has looked, and its arcs stay good.
    void clear(const MeshView& view) {
        marks_.clear(view.mesh.tiles().slot_count());
        runs_.clear();
        entries_.clear();
        used_ = 0;
    }

    /// Calls `visit(arc, number)` with each that has an end in a polygon. The numbers are small, and
    /// distinct.
    template <class Visit>
    void for_each(const MeshView& view, Fitter& fitter, Place place, Visit visit) {
        const Rect near = place.face().bounds().grown(link_shift(view));
        const std::span<Entry> entries = entries_of(view, *place.tile);
        for (auto entry = std::ranges::lower_bound(entries, near.min.x, {}, &Entry::x);
             entry != entries.end() && entry->x <= near.max.x; ++entry) {
            if (entry->link->at.z < near.min.z || entry->link->at.z > near.max.z) continue;
            if (!std::exchange(entry->is_fitted, true)) fit(view, fitter, *entry);
            if (entry->start == place) visit(*arcs_[entry->arc], entry->arc);
        }
    }

private:
    struct Entry {
        double x;
        const Tile* tile;
        const LinkArc* link;
        std::uint32_t order;
        bool is_fitted = false;
        Place start{};  ///< Its tile is null if the body has no room at an end.
        std::uint32_t arc = 0;
    };

    std::span<Entry> entries_of(const MeshView& view, const Tile& tile);
    void fit(const MeshView& view, Fitter& fitter, Entry& entry);

    Marks marks_;                 ///< Each tile's place in `runs_`.
    Vector<std::uint32_t> runs_;  ///< Where the entries of each end.
    Vector<Entry> entries_;       ///< A tile's by x.
    Vector<Owned<LinkArc>> arcs_;
    std::uint32_t used_ = 0;
};

}  // namespace wend::detail
