#include "mesh/search/premises.hpp"

namespace wend::detail {
namespace {

/// With what links have taken off its bounds. 0 if there is none.
std::uint64_t hash_of(const LandmarkIndex& index) {
    if (index.count == 0) return 0;
    std::uint64_t hash = mix(index.hash + index.link_areas);
    for (const std::int64_t saving : index.savings) hash = mix(hash + saving);
    return hash;
}

}  // namespace

Premises::Premises(const MeshView& view)
    : revision_(view.mesh.tiles().revision()),
      filter_(view.filter.hash),
      shortcuts_(view.mesh.shortcuts().hash()),
      index_(hash_of(view.mesh.landmarks())),
      cheapest_(view.filter.cheapest),
      even_(view.filter.even),
      has_links_(!view.mesh.links().all().empty()) {}

bool Premises::hold(const MeshView& view) const {
    const Premises now(view);
    return now.filter_ == filter_ && now.shortcuts_ == shortcuts_ && now.cheapest_ == cheapest_ &&
           (now.index_ == index_ || now.index_ == 0 || index_ == 0);
}

bool Premises::are_unchanged(const MeshView& view) const {
    const Premises now(view);
    return now.filter_ == filter_ && now.shortcuts_ == shortcuts_ && now.cheapest_ == cheapest_ &&
           now.index_ == index_ && now.even_ == even_ && now.has_links_ == has_links_;
}

bool Premises::hold_for(const MeshView& view, std::span<const std::uint32_t> slots) const {
    return std::ranges::none_of(
        slots, [&](std::uint32_t slot) { return view.mesh.tiles().revised_since(slot, revision_); });
}

bool Premises::hold_around(const MeshView& view, std::span<const std::uint32_t> slots) const {
    const MeshTileStore& tiles = view.mesh.tiles();
    bool hold = hold_for(view, slots);
    for (std::size_t i = 0; i < slots.size() && hold; ++i) {
        tiles.for_each_in(TileSpan::around(tiles.in_slot(slots[i]).shape.coord, 1), [&](const Tile& tile) {
            hold = hold && !tiles.revised_since(tile.slot, revision_);
        });
    }
    return hold;
}

}  // namespace wend::detail
