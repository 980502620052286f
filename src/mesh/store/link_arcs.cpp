#include "mesh/store/link_arcs.hpp"

#include <bit>
#include <tuple>

namespace wend::detail {
namespace {

auto order_of(const LinkArc& arc) {
    return std::tuple(arc.polygon, arc.id, arc.at.x, arc.at.z, arc.other_at.x, arc.other_at.z,
                      arc.other_polygon, arc.cost, arc.area, arc.leaves, arc.flags, arc.max_radius,
                      arc.max_height);
}

LinkArc arc_from(const AnchoredLink& entry, int end, const Layout& layout) {
    const LinkAnchor& here = entry.ends[end];
    const LinkAnchor& there = entry.ends[1 - end];
    const Link& link = entry.link;
    const auto position = [&](const LinkAnchor& anchor) { return anchor.place.position(anchor.at, layout); };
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
            .arrives = end == 1 || link.two_way,
            .flags = entry.flags,
            .max_radius = link.max_radius,
            .max_height = link.max_height};
}

std::uint64_t key_of(const LinkArc& arc) {
    std::uint64_t key = arc.area;
    for (const double value : {arc.at.x, arc.at.z, arc.other_at.x, arc.other_at.z, arc.cost})
        key = mix(key + 1 + std::bit_cast<std::uint64_t>(value));
    return key;
}

void erase_arc(const LinkArc& arc, Tile& tile) {
    auto found = std::ranges::lower_bound(tile.link_arcs, order_of(arc), {}, order_of);
    while (found->other_tile != arc.other_tile) ++found;
    tile.link_arcs.erase(found);
    tile.faces[arc.polygon].has_links = !tile.links_of(arc.polygon).empty();
    if (tile.link_arcs.empty()) reset_to_room(tile.link_arcs, 0);
}

}  // namespace

void write_link_arcs(const LinkChanges& changes, const Layout& layout, MeshTileStore& tiles) {
    for (const AnchoredLink& link : changes.before) {
        for (int end = 0; end < 2 && link.usable(); ++end) {
            Tile* const tile = tiles.find(link.ends[end].tile);
            if (tile == link.ends[end].place.tile) erase_arc(arc_from(link, end, layout), *tile);
        }
    }
    // One arc is put in its place. Many are appended, and sorted afterwards.
    const bool many = changes.after.size() > 64;
    for (const AnchoredLink* link : changes.after) {
        for (int end = 0; end < 2 && link->usable(); ++end) {
            Tile& tile = tiles.in_slot(link->ends[end].place.tile->slot);
            Vector<LinkArc>& arcs = tile.link_arcs;
            const LinkArc arc = arc_from(*link, end, layout);
            arcs.insert(many ? arcs.end() : std::ranges::lower_bound(arcs, order_of(arc), {}, order_of), arc);
            tile.faces[arc.polygon].has_links = true;
        }
    }
    for (const MeshTilePos coord : changes.ends) {
        Tile& tile = *tiles.find(coord);
        if (many) std::ranges::sort(tile.link_arcs, {}, order_of);
        tiles.note_revision(tile.slot);
    }
}

/// True if any rate has changed.
bool ShortcutLinks::reprice(std::span<const QueryFilter> filters) {
    bool changed = false;
    for (int area = 1; area <= max_area; ++area) {
        double least = 1;
        for (const QueryFilter& filter : filters) {
            if (filter.allows_area(area)) least = std::min(least, filter.rate(area) / filter.cheapest);
        }
        changed = std::exchange(least_rates_[area], least) != least || changed;
    }
    return changed;
}

/// The same in both directions.
bool ShortcutLinks::is_shortcut(const AnchoredLink& link, const Layout& layout) const {
    const double rate = least_rates_[link.link.area];
    if (!link.usable() || (!link.link.cost && rate >= 1)) return false;
    const LinkArc arc = arc_from(link, 0, layout);
    return arc.cost * rate < length(arc.other_at - arc.at);
}

void ShortcutLinks::erase(std::uint64_t key) {
    const auto found = places_.lower_bound({key, 0});
    const std::uint32_t place = found->second;
    places_.erase(found);
    if (const std::uint32_t last = count_of(arcs_) - 1; place != last) {
        arcs_[place] = arcs_[last];
        auto entry = places_.extract({key_of(arcs_[place]), last});
        entry.value().second = place;
        places_.insert(std::move(entry));
    }
    arcs_.pop_back();
    if (arcs_.empty()) reset_to_room(arcs_, 0);
}

void ShortcutLinks::count(const AnchoredLink& link, int change, const Layout& layout) {
    if (!is_shortcut(link, layout)) return;
    for (int end = 0; end < (link.link.two_way ? 2 : 1); ++end) {
        const LinkArc arc = arc_from(link, end, layout);
        const std::uint64_t key = key_of(arc);
        if (change < 0) {
            hash_ -= key;
            erase(key);
        } else {
            hash_ += key;
            places_.emplace(key, count_of(arcs_));
            arcs_.push_back(arc);
        }
    }
}

void ShortcutLinks::follow(const LinkChanges& changes, std::span<const AnchoredLink> links,
                           std::span<const QueryFilter> filters, bool repriced, const Layout& layout) {
    if (!repriced || !reprice(filters)) {
        changes.for_each([&](const AnchoredLink& link, int change) { count(link, change, layout); });
        return;
    }
    reset_to_room(arcs_, 0);
    places_.clear();
    hash_ = 0;
    for (const AnchoredLink& link : links) count(link, 1, layout);
}

}  // namespace wend::detail
