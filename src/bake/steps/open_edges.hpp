#pragma once

#include "bake/facets/facets.hpp"

namespace wend::detail {

/// Finds where walkable facets end: the sides that no other has, going the other way.
class OpenEdges {
public:
    /// In place of the facet across a side.
    static constexpr std::uint32_t open = UINT32_MAX;
    static constexpr std::uint32_t repeated = UINT32_MAX - 1;  ///< An earlier facet has that side too.

    explicit OpenEdges(Memory* memory) : slots_(memory), across_(memory) {}

    void find(std::span<const Facet> facets);

    /// The facet across each side. A side starts at the corner with its number.
    [[nodiscard]] std::span<const std::uint32_t, 3> across(std::size_t facet) const {
        return std::span<const std::uint32_t, 3>(&across_[3 * facet], 3);
    }
    /// A bit for each.
    [[nodiscard]] unsigned open_sides(std::size_t facet) const {
        return bits(load(&across_[3 * facet]) == splat(open)) & 7U;
    }

private:
    /// Sides are told apart by a 64-bit hash of their ends.
    struct Slot {
        std::uint64_t key = 0;  ///< 0 while it is free.
        std::uint32_t facet = 0;
        std::uint32_t side = 0;  ///< In `across_`.
    };

    std::uint32_t add(std::uint64_t from, std::uint64_t to, std::uint32_t facet, std::uint32_t side);

    Vector<Slot> slots_;
    unsigned shift_ = 0;
    RawVector<std::uint32_t> across_;
};

}  // namespace wend::detail
