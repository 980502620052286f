#include "mesh/stream/amendments.hpp"

#include "base/scratch.hpp"
#include "mesh/stream/stream.hpp"
#include "mesh/world/meant_spot.hpp"

namespace wend::detail {
namespace {

std::uint64_t wiring_of(const LooseLink& loose) {
    const Link& link = loose.link;
    const std::uint64_t kind =
        mix(link.id) + 2 * static_cast<std::uint64_t>(link.area) + (link.two_way ? 1 : 0);
    return mix(mix(kind + loose.ends[0].cluster.hash()) + loose.ends[1].cluster.hash());
}

std::uint64_t wiring_of(MeshTilePos tile, const TileSummary& summary) {
    return mix(Cluster{tile}.hash() + summary.wiring());
}

template <class Visit>
void for_each_listing(const Link& link, const Layout& layout, Visit visit) {
    for (int end = 0; end < 2; ++end) tiles_in_reach(link, end, layout).for_each_listing(visit);
}

template <class Visit>
void for_each_baked_link(const Atlas& atlas, std::uint32_t entry, Visit visit) {
    if (entry == none || !atlas.has_links()) return;
    for (const std::uint32_t node : atlas.nodes_of(entry)) {
        for (const std::uint32_t index : atlas.arcs_of(node)) {
            if (const Atlas::Arc arc = atlas.arc(index); arc.kind == Atlas::link_arc)
                visit(atlas.link(arc.target));
        }
    }
}

bool has_link_under(const MeshData& mesh, std::uint32_t entry, std::span<const PlacedStamp> stamps) {
    bool found = false;
    for_each_baked_link(stream_of(mesh)->file().atlas(), entry, [&](const Atlas::BakedLink& link) {
        for (const Atlas::LinkEnd& end : link.ends) {
            found = found || std::ranges::any_of(stamps, [at = end.at.vec()](const PlacedStamp& placed) {
                        return placed.stamp->bounds.grown(2).nearest(at) == at;
                    });
        }
    });
    return found;
}

}  // namespace

Amendments::Amendments(const MeshData& mesh, std::size_t entries)
    : mesh_(mesh),
      summaries_(&mesh.memory),
      summarised_(entries, false, &mesh.memory),
      links_(&mesh.memory),
      listings_(&mesh.memory),
      shortcuts_(&mesh.memory),
      noted_(&mesh.memory),
      unanchored_(&mesh.memory),
      unread_(&mesh.memory) {}

const TileSummary* Amendments::summary(MeshTilePos tile) const {
    const auto found = summaries_.find(tile);
    return found == summaries_.end() ? nullptr : &found->second;
}

void Amendments::put_link(const LinkKey& key, const Link& link, std::uint32_t owner) {
    LooseLink& loose = links_.try_emplace(key, LooseLink{link, owner}).first->second;
    wiring_ += wiring_of(loose);
    for_each_listing(link, mesh_.layout, [&](MeshTilePos tile) { listings_[{tile, key}] = &loose; });
    if (link.cost && *link.cost < plan_distance(link.from, link.to)) shortcuts_[key] = &loose;
    unanchored_.insert(key);
}

Amendments::Links::iterator Amendments::erase_link(Links::iterator link) {
    wiring_ -= wiring_of(link->second);
    for_each_listing(link->second.link, mesh_.layout,
                     [&](MeshTilePos tile) { listings_.erase({tile, link->first}); });
    shortcuts_.erase(link->first);
    unanchored_.erase(link->first);
    return links_.erase(link);
}

void Amendments::remove_link(std::uint64_t id) {
    if (const auto found = links_.find({added, id, 0}); found != links_.end()) erase_link(found);
}

bool Amendments::show(Preview& preview, TileSpan tiles) {
    if (preview.show(tiles)) return true;
    for (const MeshTilePos tile : preview.unread()) {
        if (std::ranges::find(unread_, tile) == unread_.end()) unread_.push_back(tile);
    }
    return false;
}

void Amendments::retry() {
    const auto is_in = [&](MeshTilePos tile) { return !stream_of(mesh_)->is_absent(tile); };
    bool is_first = true;
    std::erase_if(unread_, [&](MeshTilePos tile) {
        if (!std::exchange(is_first, false) && !is_in(tile)) return false;
        note_ground({tile, tile});
        return true;
    });
}

/// Just as the mesh does when the tiles are resident.
void Amendments::anchor(LooseLink& loose, Preview& preview) {
    const Link& link = loose.link;
    wiring_ -= wiring_of(loose);
    loose.ends = {};
    for (int end = 0; end < 2; ++end) {
        show(preview, tiles_in_reach(link, end, mesh_.layout));
        const MeshData& ground = preview.ground();
        const MeantSpot spot = meant_spot({ground, ground.filters().anywhere()},
                                          end == 0 ? link.from : link.to, {link.reach, link.reach});
        if (spot.place.tile != nullptr && !spot.walled_off)
            loose.ends[end] = {preview.cluster_of(spot.place),
                               ground.position(spot.place, on_lattice(spot).at)};
    }
    wiring_ += wiring_of(loose);
}

void Amendments::drop_summary(MeshTilePos tile, std::uint32_t entry) {
    const auto found = summaries_.find(tile);
    if (found == summaries_.end()) return;
    wiring_ -= wiring_of(tile, found->second);
    summaries_.erase(found);
    if (entry != none) summarised_[entry] = false;
    for (auto at = links_.lower_bound({tile, 0, 0}); at != links_.end() && std::get<0>(at->first) == tile;)
        at = erase_link(at);
}

void Amendments::put_summary(MeshTilePos tile, std::uint32_t entry, TileSummary&& summary) {
    wiring_ += wiring_of(tile, summary);
    summaries_.emplace(tile, std::move(summary));
    if (entry != none) summarised_[entry] = true;
}

/// The atlas's links are not used on a summarised tile. It knows only where their ends stood when they were
/// baked, so each is taken from the tile that holds it.
void Amendments::loosen_links(MeshTilePos coord, std::uint32_t entry, Preview& preview) {
    const MeshFile& file = stream_of(mesh_)->file();
    const auto links_in = [&](MeshTilePos place) {
        show(preview, {place, place});
        const Tile* const tile = preview.ground().tiles().find(place);
        return tile != nullptr ? std::span<const Link>(tile->shape.links) : std::span<const Link>();
    };
    std::uint32_t number = 0;
    for (const Link& link : links_in(coord)) put_link({coord, link.id, number++}, link);
    for_each_baked_link(file.atlas(), entry, [&](const Atlas::BakedLink& baked) {
        if (baked.owner == entry || stream_of(mesh_)->is_pinned(baked.owner)) return;
        for (const Link& link : links_in(file.coord(baked.owner))) {
            if (link.id == baked.id) put_link({coord, link.id, number++}, link, baked.owner);
        }
    });
}

/// A tile that cannot be read is taken to be as it was baked, until it can.
bool Amendments::needs_summary(MeshTilePos tile, std::uint32_t entry, Preview& preview) {
    const Stream& stream = *stream_of(mesh_);
    if (entry == none) return mesh_.tiles().find(tile) != nullptr;
    if (stream.is_pinned(entry)) return true;
    Scratch<1024> scratch(&mesh_.memory);
    Vector<PlacedStamp> stamps(scratch.memory());
    mesh_.overlay().list_over(tile, mesh_.layout, stamps);
    if ((stamps.empty() && !mesh_.overlay().has_flags_in(tile)) || !show(preview, {tile, tile})) return false;
    return !is_as_in_atlas(preview, *preview.ground().tiles().find(tile), stream.file().atlas(), entry) ||
           has_link_under(mesh_, entry, stamps);
}

void Amendments::summarise(MeshTilePos tile, Preview& preview) {
    const std::uint32_t entry = stream_of(mesh_)->file().find(tile);
    drop_summary(tile, entry);
    if (!needs_summary(tile, entry, preview)) return;
    show(preview, TileSpan::around(tile, 1));
    const Tile* const ground = preview.ground().tiles().find(tile);
    put_summary(
        tile, entry,
        ground != nullptr ? TileSummary(preview, *ground, &mesh_.memory) : TileSummary(&mesh_.memory));
    loosen_links(tile, entry, preview);
}

/// With the summaries beside them, which name their groups.
void Amendments::list_noted(Vector<MeshTilePos>& places) const {
    for (const TileSpan tiles : noted_) {
        stream_of(mesh_)->list_places(tiles, places);
        if (tiles.low == tiles.high) places.push_back(tiles.low);  // Its ground may have been removed.
    }
    sort_and_drop_repeats(places);
    for (std::size_t index = places.size(); index-- > 0 && has_summaries();) {
        for (int side = 0; side < side_count; ++side) {
            if (const MeshTilePos next = beside(places[index], side); summaries_.contains(next))
                places.push_back(next);
        }
    }
    sort_and_drop_repeats(places);
}

void Amendments::follow() {
    if (noted_.empty() && unanchored_.empty()) return;
    Scratch<1024> scratch(&mesh_.memory);
    Vector<MeshTilePos> places(scratch.memory());
    list_noted(places);
    revision_ += noted_.empty() ? 0 : 1;
    noted_.clear();
    Preview preview(mesh_, &mesh_.memory);
    for (const MeshTilePos tile : places) summarise(tile, preview);
    if (!places.empty()) places.push_back(TileSpan::everywhere);
    for (const MeshTilePos tile : places) {
        for (auto at = listings_.lower_bound({tile, {added, 0, 0}});
             at != listings_.end() && at->first.first == tile; ++at)
            unanchored_.insert(at->first.second);
    }
    for (const LinkKey& key : unanchored_) anchor(links_.find(key)->second, preview);
    unanchored_.clear();
}

}  // namespace wend::detail
