#pragma once

#include "bake/facets/facets.hpp"

namespace wend::detail {

/// Finds where walkable facets end: the sides that no other has, going the other way.
class OpenEdges {
public:
    explicit OpenEdges(Memory* memory) : slots_(memory), open_(memory) {}

    /// For each facet, a bit for each open side. A side starts at the corner with its number.
    std::span<const std::uint8_t> find(std::span<const Facet> facets);

private:
    /// Sides are told apart by a 64-bit hash of their ends.
    struct Slot {
        std::uint64_t key = 0;  ///< 0 while it is free.
        std::uint32_t facet = 0;
        std::uint32_t side_bit = 0;
    };

    void add(std::uint64_t from, std::uint64_t to, std::uint32_t facet, unsigned side_bit);

    Vector<Slot> slots_;
    unsigned shift_ = 0;
    Vector<std::uint8_t> open_;
};

}  // namespace wend::detail
