#include "mesh/search/premises.hpp"

#include "mesh/clearance/fitted_links.hpp"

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
      landmarks_(hash_of(view.mesh.landmarks())),
      cheapest_(view.filter.cheapest),
      even_(view.filter.even),
      has_links_(!view.mesh.links().all().empty()),
      is_hindered_(view.is_hindered()),
      has_index_(view.mesh.index().serves()) {}

bool Premises::has_landmarks(const MeshView& view) const {
    return hash_of(view.mesh.landmarks()) == landmarks_;
}

bool Premises::hold(const MeshView& view) const {
    const Premises now(view);
    return now.filter_ == filter_ && now.shortcuts_ == shortcuts_ && now.cheapest_ == cheapest_ &&
           now.is_hindered_ == is_hindered_ && (!view.is_wide() || now.has_links_ == has_links_) &&
           has_fixed_landmarks(view);
}

bool Premises::are_unchanged(const MeshView& view) const {
    const Premises now(view);
    return now.filter_ == filter_ && now.shortcuts_ == shortcuts_ && now.cheapest_ == cheapest_ &&
           now.is_hindered_ == is_hindered_ && has_fixed_landmarks(view) && now.has_index_ == has_index_ &&
           now.even_ == even_ && now.has_links_ == has_links_;
}

bool Premises::hold_within(const MeshView& view, std::span<const std::uint32_t> slots,
                           std::int32_t rings) const {
    const MeshTileStore& tiles = view.mesh.tiles();
    const auto is_revised = [&](std::uint32_t slot) { return tiles.revised_since(slot, revision_); };
    bool hold = std::ranges::none_of(slots, is_revised);
    for (std::size_t i = 0; i < slots.size() && hold && rings > 0; ++i) {
        tiles.for_each_in(TileSpan::around(tiles.in_slot(slots[i]).shape.coord, rings),
                          [&](const Tile& tile) { hold = hold && !is_revised(tile.slot); });
    }
    return hold;
}

bool Premises::hold_for(const MeshView& view, std::span<const std::uint32_t> slots) const {
    return hold_within(view, slots, tiles_in_range(view));
}

bool Premises::hold_around(const MeshView& view, std::span<const std::uint32_t> slots) const {
    return hold_within(view, slots, 1);
}

}  // namespace wend::detail
