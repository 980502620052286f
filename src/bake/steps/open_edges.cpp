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

/// Gives what is across it so far. A side and its twin start looking in the same slot, and their keys are
/// each other's negatives.
inline std::uint32_t OpenEdges::add(std::uint64_t from, std::uint64_t to, std::uint32_t facet,
                                    std::uint32_t side) {
    const std::size_t mask = slots_.size() - 1;
    for (auto at = static_cast<std::size_t>((from + to) >> shift_);; at = (at + 1) & mask) {
        Slot& slot = slots_[at];
        if (slot.key == 0) {
            slot = {to - from, facet, side};
            return open;
        }
        if (slot.key == from - to) {
            across_[slot.side] = facet;
            return slot.facet;
        }
        if (slot.key == to - from) return repeated;
    }
}

void OpenEdges::find(std::span<const Facet> facets) {
    slots_.assign(std::bit_ceil(facets.size() * 4 + 2), {});
    shift_ = 64 - std::countr_zero(slots_.size());
    grow_to(across_, 3 * facets.size() + 1);
    for (std::uint32_t index = 0; index < facets.size(); ++index) {
        const Facet& facet = facets[index];
        const std::array ends{hash_of(facet.corners[0]), hash_of(facet.corners[1]),
                              hash_of(facet.corners[2])};
        for (std::uint32_t corner = 0, side = 3 * index; corner < 3; ++corner, ++side)
            across_[side] =
                facet.tag.is_blocked() ? repeated : add(ends[corner], ends[next_corner(corner)], index, side);
    }
}

}  // namespace wend::detail
