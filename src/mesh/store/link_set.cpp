#include "mesh/store/link_set.hpp"

#include <tuple>

namespace wend::detail {
namespace {

void note_ends(const AnchoredLink& link, LinkChanges& log) {
    if (link.attached()) log.ends.insert(log.ends.end(), {link.ends[0].tile, link.ends[1].tile});
}

LinkAnchor anchor_of(const Link& link, int end, const LinkGround& ground) {
    return ground.anchor_near(end == 0 ? link.from : link.to, link.reach);
}

}  // namespace

Vector<const AnchoredLink*> LinkSet::in_order() const {
    Vector<const AnchoredLink*> order(links_.get_allocator());
    for (const AnchoredLink& entry : links_) order.push_back(&entry);
    std::ranges::sort(order, {}, [](const AnchoredLink* entry) {
        const Link& link = entry->link;
        return std::tuple(link.id, entry->owner.has_value(), link.from.x, link.from.y, link.from.z, link.to.x,
                          link.to.y, link.to.z, link.two_way, link.cost, link.area, link.reach, link.flags,
                          link.max_radius, link.max_height);
    });
    return order;
}

Vector<Link> LinkSet::added() const {
    Vector<Link> added(links_.get_allocator());
    for (const AnchoredLink& entry : links_) {
        if (!entry.owner) added.push_back(entry.link);
    }
    std::ranges::sort(added, {}, &Link::id);
    return added;
}

std::uint32_t LinkSet::find_added(std::uint64_t id) const {
    std::uint32_t found = none;
    index_.for_each_with_id(id, [&](std::uint32_t number) {
        if (!links_[number].owner) found = number;
    });
    return found;
}

std::optional<PolygonFlags> LinkSet::flags_of(const Link& link) const {
    const auto set = flags_.find(link.id);
    return set == flags_.end() ? link.flags : set->second;
}

void LinkSet::add(const Link& link, std::optional<MeshTilePos> owner, const LinkGround& ground) {
    index_.insert(count_of(links_), link, owner, layout_);
    touched_.push_back(count_of(links_));
    links_.push_back({link,
                      owner,
                      {anchor_of(link, 0, ground), anchor_of(link, 1, ground)},
                      !closed_.contains(link.id),
                      flags_of(link),
                      true});
    // Older files do not say how wide a generated link is. It was checked for the baked walker, to
    // about a cell.
    if (link.id >= Link::first_generated_id && link.max_radius == HUGE_VAL)
        links_.back().link.max_radius = layout_.settings.walker.radius + layout_.settings.cell;
}

/// Before a link is altered or erased.
void LinkSet::touch(std::uint32_t number, LinkChanges& log) {
    AnchoredLink& link = links_[number];
    note_ends(link, log);
    if (link.touched) return;
    if (link.attached()) log.before.push_back(link);
    link.touched = true;
    touched_.push_back(number);
}

void LinkSet::finish(LinkChanges& log) {
    for (const std::uint32_t number : touched_) {
        if (number >= links_.size() || !std::exchange(links_[number].touched, false)) continue;
        note_ends(links_[number], log);
        if (links_[number].attached()) log.after.push_back(&links_[number]);
    }
    reset_to_room(touched_, 0);
    std::ranges::sort(log.after);
    sort_and_drop_repeats(log.ends);
}

/// The last link takes its number.
void LinkSet::erase(std::uint32_t number, LinkChanges& log) {
    touch(number, log);
    AnchoredLink& entry = links_[number];
    index_.erase(number, entry.link, entry.owner, layout_);
    if (const std::uint32_t last = count_of(links_) - 1; last != number) {
        entry = links_[last];
        index_.erase(last, entry.link, entry.owner, layout_);
        index_.insert(number, entry.link, entry.owner, layout_);
    }
    links_.pop_back();
    if (links_.empty()) reset_to_room(links_, 0);
}

void LinkSet::remove(std::uint64_t id, LinkChanges& log) { erase(find_added(id), log); }

void LinkSet::set_open(std::uint64_t id, bool open, LinkChanges& log) {
    if (open) {
        closed_.erase(id);
    } else {
        closed_.insert(id);
    }
    index_.for_each_with_id(id, [&](std::uint32_t number) {
        touch(number, log);
        links_[number].open = open;
    });
}

void LinkSet::set_flags(std::uint64_t id, std::optional<PolygonFlags> flags, LinkChanges& log) {
    if (flags) {
        flags_[id] = *flags;
    } else {
        flags_.erase(id);
    }
    index_.for_each_with_id(id, [&](std::uint32_t number) {
        touch(number, log);
        links_[number].flags = flags_of(links_[number].link);
    });
}

void LinkSet::leave_tiles(std::span<const MeshTilePos> changed, const LinkGround& ground, LinkChanges& log) {
    const auto any_changed = [&](const TileSpan& span) {
        return std::any_of(std::ranges::lower_bound(changed, span.low),
                           std::ranges::upper_bound(changed, span.high),
                           [&](MeshTilePos tile) { return span.holds(tile); });
    };
    Vector<std::uint32_t> numbers = near(changed);
    log.before.reserve(numbers.size());
    for (; !numbers.empty(); numbers.pop_back()) {
        AnchoredLink& found = links_[numbers.back()];
        if (found.owner && std::ranges::binary_search(changed, *found.owner)) {
            erase(numbers.back(), log);
            continue;
        }
        const std::array moved{any_changed(tiles_in_reach(found.link, 0, layout_)),
                               any_changed(tiles_in_reach(found.link, 1, layout_))};
        if (!moved[0] && !moved[1]) continue;
        touch(numbers.back(), log);
        for (int end = 0; end < 2; ++end) {
            if (moved[end]) found.ends[end] = anchor_of(found.link, end, ground);
        }
    }
}

}  // namespace wend::detail
