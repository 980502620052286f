#include "mesh/link_set.hpp"

#include <bit>
#include <tuple>

#include "mesh/locate.hpp"

namespace wend::detail {
namespace {

auto order_of(const Hop& hop) {
    return std::tuple(hop.polygon, hop.id, hop.at.x, hop.at.z, hop.other_at.x, hop.other_at.z,
                      hop.other_polygon, hop.cost, hop.area, hop.leaves);
}

Hop hop_from(const LinkSet::Entry& entry, int end, const Layout& layout) {
    const LinkSet::End& here = entry.ends[end];
    const LinkSet::End& there = entry.ends[1 - end];
    const Link& link = entry.link;
    const auto position = [&](const LinkSet::End& one) {
        return layout.to_world(one.at, one.place.height(one.at, layout));
    };
    const double metres = link.cost ? *link.cost : length(position(there) - position(here));
    return {.polygon = here.place.polygon,
            .other_polygon = there.place.polygon,
            .other_tile = there.place.tile,
            .at = here.at,
            .other_at = there.at,
            .cost = metres * layout.quanta_per_metre,
            .id = link.id,
            .area = static_cast<std::uint8_t>(link.area),
            .leaves = end == 0 || link.two_way,
            .arrives = end == 1 || link.two_way};
}

bool is_usable(const LinkSet::Entry& entry) { return entry.open && entry.attached(); }

void list_ferries(std::span<const LinkSet::Entry> entries, Islands& islands) {
    Vector<Islands::Ferry> ferries(islands.ferries.get_allocator());
    const Permit permit = islands.permit();
    for (const LinkSet::Entry& entry : entries) {
        if (!is_usable(entry) || !has_area(permit.areas, entry.link.area)) continue;
        const Place from = entry.ends[0].place;
        const Place to = entry.ends[1].place;
        const Islands::Ferry ferry{islands.island_of(from), islands.island_of(to)};
        if (ferry.first == ferry.second || !permit.admits(from.face()) || !permit.admits(to.face())) continue;
        ferries.push_back(ferry);
        if (entry.link.two_way) ferries.emplace_back(ferry.second, ferry.first);
    }
    std::ranges::sort(ferries);
    ferries.erase(std::ranges::unique(ferries).begin(), ferries.end());
    ferries.shrink_to_fit();
    islands.ferries.swap(ferries);
}

}  // namespace

Vector<const LinkSet::Entry*> LinkSet::in_order() const {
    Vector<const Entry*> order(entries_.get_allocator());
    for (const Entry& entry : entries_) order.push_back(&entry);
    std::ranges::sort(order, {}, [](const Entry* entry) {
        const Link& link = entry->link;
        return std::tuple(link.id, entry->owner.has_value(), link.from.x, link.from.y, link.from.z, link.to.x,
                          link.to.y, link.to.z, link.two_way, link.cost, link.area, link.reach);
    });
    return order;
}

void LinkSet::soil(const Entry& entry) {
    if (entry.attached()) dirty_.insert(dirty_.end(), {entry.ends[0].tile, entry.ends[1].tile});
}

void LinkSet::anchor(const MeshData& mesh, Entry& entry, int end) {
    // Which islands are kept depends on tiles far away, so it must not decide where an end stands.
    Rules anywhere = mesh.unfiltered;
    anywhere.on_any_island = true;
    const Link& link = entry.link;
    const Spot spot =
        nearest_spot({mesh, anywhere}, end == 0 ? link.from : link.to, {link.reach, link.reach});
    soil(entry);
    entry.ends[end] = spot.place.tile == nullptr
                          ? End{}
                          : End{spot.place, on_lattice(spot).at, spot.place.tile->shape.coord};
    soil(entry);
}

void LinkSet::add(const MeshData& mesh, const Link& link) {
    Entry& entry = entries_.emplace_back(Entry{.link = link, .open = !closed_.contains(link.id)});
    for (int end = 0; end < 2; ++end) anchor(mesh, entry, end);
}

void LinkSet::set_open(std::uint64_t id, bool open) {
    if (open) {
        closed_.erase(id);
    } else {
        closed_.insert(id);
    }
    for (Entry& entry : entries_) {
        if (entry.link.id == id && std::exchange(entry.open, open) != open) soil(entry);
    }
}

void LinkSet::follow_tiles(const MeshData& mesh, std::span<const TileCoord> changed) {
    const Layout& layout = mesh.layout;
    const auto any_changed = [&](const Rect& rect) {
        const TileCoord low = layout.tile_at(rect.min);
        const TileCoord high = layout.tile_at(rect.max);
        const auto first = std::ranges::lower_bound(changed, low);
        return std::any_of(first, std::ranges::upper_bound(changed, high),
                           [&](TileCoord tile) { return tile.z >= low.z && tile.z <= high.z; });
    };
    std::erase_if(entries_, [&](const Entry& entry) {
        const bool gone = entry.owner && std::ranges::binary_search(changed, *entry.owner);
        if (gone) soil(entry);
        return gone;
    });
    for (Entry& entry : entries_) {
        for (int end = 0; end < 2; ++end) {
            const VecXZ at = layout.to_lattice(end == 0 ? entry.link.from : entry.link.to);
            if (any_changed(Rect::around(at, entry.link.reach * layout.quanta_per_metre + 1)))
                anchor(mesh, entry, end);
        }
    }
    for (const TileCoord coord : changed) {
        const Tile* const tile = mesh.table.find(coord);
        if (tile == nullptr) continue;
        for (const Link& link : tile->shape.links) {
            add(mesh, link);
            entries_.back().owner = coord;
        }
    }
}

void LinkSet::write_hops(MeshData& mesh) {
    std::ranges::sort(dirty_);
    dirty_.erase(std::ranges::unique(dirty_).begin(), dirty_.end());
    const auto for_each_dirty = [&](auto visit) {
        for (const TileCoord coord : dirty_) {
            if (Tile* const tile = mesh.table.find(coord)) visit(*tile);
        }
    };
    for_each_dirty([&](Tile& tile) {
        for (const Hop& hop : tile.hops) tile.faces[hop.polygon].has_hops = false;
        reset_to_room(tile.hops, 0);
        mesh.watchers.tile_changed(tile.shape.coord);
    });
    for (const Entry& entry : entries_) {
        for (int end = 0; end < 2 && is_usable(entry); ++end) {
            if (std::ranges::binary_search(dirty_, entry.ends[end].tile))
                mesh.slots[entry.ends[end].place.tile->slot]->hops.push_back(
                    hop_from(entry, end, mesh.layout));
        }
    }
    for_each_dirty([](Tile& tile) {
        std::ranges::sort(tile.hops, {}, order_of);
        for (const Hop& hop : tile.hops) tile.faces[hop.polygon].has_hops = true;
    });
    reset_to_room(dirty_, 0);
}

void LinkSet::list_shortcuts(const MeshData& mesh) {
    // How an area's cost compares with that of the cheapest ground, under the filter that favours it most.
    std::array<double, max_area + 1> least_rates{};
    for (int area = 1; area <= max_area && !entries_.empty(); ++area) {
        least_rates[area] = 1;
        for (const Rules& rules : mesh.rules) {
            if (rules.allows_area(area))
                least_rates[area] = std::min(least_rates[area], rules.filter.cost(area) / rules.cheapest);
        }
    }
    reset_to_room(shortcuts_, 0);
    for (const Entry& entry : entries_) {
        const double rate = least_rates[entry.link.area];
        if (!is_usable(entry) || (!entry.link.cost && rate >= 1)) continue;
        for (int end = 0; end < (entry.link.two_way ? 2 : 1); ++end) {
            const Hop hop = hop_from(entry, end, mesh.layout);
            if (hop.cost * rate < length(hop.other_at - hop.at)) shortcuts_.push_back(hop);
        }
    }
    std::ranges::sort(shortcuts_, {}, order_of);
}

void LinkSet::publish(MeshData& mesh) {
    if (!dirty_.empty()) write_hops(mesh);
    if (entries_.empty()) reset_to_room(entries_, 0);
    for (Islands& islands : mesh.islands) list_ferries(entries_, islands);
    list_shortcuts(mesh);
}

}  // namespace wend::detail
