#include "bake/steps/open_edges.hpp"

namespace wend::detail {
namespace {

std::uint64_t hash_of(const Local& corner) {
    const auto word = [](float value) { return std::uint64_t{std::bit_cast<std::uint32_t>(value)}; };
    std::uint64_t hash = (word(corner.x) << 32U | word(corner.z)) * 0x9e37'79b9'7f4a'7c15U;
    hash = ((hash ^ hash >> 32U) + word(corner.y)) * 0xbf58'476d'1ce4'e5b9U;
    return hash ^ hash >> 29U;
}

}  // namespace

/// A side and its twin start looking in the same slot, and their keys are each other's negatives.
inline void OpenEdges::add(std::uint64_t from, std::uint64_t to, std::uint32_t facet, unsigned side_bit) {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = (from + to) >> shift_;; at = (at + 1) & mask) {
        Slot& slot = slots_[at];
        if (slot.key == 0) {
            slot = {to - from, facet, side_bit};
            open_[facet] |= static_cast<std::uint8_t>(side_bit);
            return;
        }
        if (slot.key == from - to) {
            open_[slot.facet] &= static_cast<std::uint8_t>(~slot.side_bit);
            return;
        }
        if (slot.key == to - from) return;  // A copy of one that is there.
    }
}

std::span<const std::uint8_t> OpenEdges::find(std::span<const Facet> facets) {
    slots_.assign(std::bit_ceil(facets.size() * 4 + 2), {});
    shift_ = 64 - std::countr_zero(slots_.size());
    open_.assign(facets.size(), 0);
    for (const Facet& facet : facets) {
        if (facet.tag.is_blocked()) continue;
        const std::array ends{hash_of(facet.corners[0]), hash_of(facet.corners[1]),
                              hash_of(facet.corners[2])};
        for (unsigned side = 0; side < 3; ++side)
            add(ends[side], ends[next_corner(side)], facet.tag.facet(), 1U << side);
    }
    return open_;
}

}  // namespace wend::detail
