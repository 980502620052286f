#include "mesh/store/connectivity.hpp"

#include "base/scratch.hpp"

namespace wend::detail {

Connectivity::Connectivity(std::span<const FilterMask> masks, Memory* memory)
    : groups_(memory), islands_(memory) {
    for (const FilterMask mask : masks) islands_.emplace_back(mask, memory);
}

/// The rows of the groups that have gone are not yet given up, so no number means two groups.
void Connectivity::renumber(std::span<const TileChange> changes, GroupChanges& out) {
    std::size_t groups = 0;
    for (const TileChange& change : changes) {
        groups += change.after == nullptr ? 0 : change.after->groups.size();
        const Tile* const old = change.kind == TileChange::Kind::flags ? change.after : change.before.get();
        if (old == nullptr) continue;
        out.gone.push_back(groups_.row_in(old->slot));
        for (const GroupBorder& border : change.before ? old->borders : change.borders_before) {
            out.gone_borders.emplace_back(old->first_group + border.group,
                                          groups_.row_in(border.other_tile).first + border.other_group);
        }
    }
    groups_.reserve(groups);
    for (const TileChange& change : changes) {
        if (change.after == nullptr) continue;
        groups_.add(*change.after);
        out.come.push_back(change.after);
    }
}

void Connectivity::follow_tiles(const MeshChanges& changes, const MeshTileStore& tiles,
                                const LinkSet& links) {
    Scratch<4096> scratch(memory());
    GroupChanges groups(scratch.memory());
    renumber(changes.tiles, groups);
    for (Islands& islands : islands_) {
        const Vector<std::uint32_t> moved = islands.follow(groups, groups_, tiles, scratch.memory());
        Vector<const AnchoredLink*> carried(scratch.memory());
        if (!links.all().empty()) {
            Vector<MeshTilePos> places(scratch.memory());
            for (const std::uint32_t group : moved)
                places.push_back(tiles.in_slot(groups_.slot_of(group)).shape.coord);
            sort_and_drop_repeats(places);
            for (const std::uint32_t number : links.near(places)) {
                const AnchoredLink* const link = &links.all()[number];
                if (!std::ranges::binary_search(changes.links.after, link)) carried.push_back(link);
            }
        }
        for (const AnchoredLink* link : carried) islands.count_link(*link, -1);
        islands.settle(moved);
        for (const AnchoredLink* link : carried) islands.count_link(*link, 1);
    }
    for (const GroupTable::Row row : groups.gone) groups_.remove(row);
}

/// Only a mask that is new reads the whole mesh.
void Connectivity::use_masks(std::span<const FilterMask> masks, const MeshTileStore& tiles,
                             const LinkSet& links) {
    Vector<Islands> old(memory());
    old.swap(islands_);
    islands_.reserve(masks.size());
    for (const FilterMask mask : masks) {
        if (const auto known = std::ranges::find(old, mask, &Islands::mask); known != old.end()) {
            islands_.push_back(std::move(*known));
            continue;
        }
        GroupChanges all(memory());
        tiles.for_each([&](const Tile& tile) { all.come.push_back(&tile); });
        Islands& islands = islands_.emplace_back(mask, memory());
        islands.settle(islands.follow(all, groups_, tiles, memory()));
        for (const AnchoredLink& link : links.all()) islands.count_link(link, 1);
    }
}

void Connectivity::follow(const MeshChanges& changes, MeshTileStore& tiles, std::span<const FilterMask> masks,
                          const LinkSet& links) {
    for (Islands& islands : islands_) {
        for (const AnchoredLink& link : changes.links.before) islands.count_link(link, -1);
    }
    if (!changes.tiles.empty()) follow_tiles(changes, tiles, links);
    for (Islands& islands : islands_) {
        for (const AnchoredLink* link : changes.links.after) islands.count_link(*link, 1);
    }
    if (groups_.is_oversized()) {
        groups_ = groups_.emptied();
        tiles.for_each([&](Tile& tile) { groups_.add(tile); });
        islands_.clear();
    }
    if (changes.bans || islands_.empty()) use_masks(masks, tiles, links);
}

}  // namespace wend::detail
