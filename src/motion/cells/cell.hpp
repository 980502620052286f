// An overlay of cells, after Delling, Goldberg, Pajor and Werneck's "Customizable route planning" (2013). A
// map is parted into cells, and each knows the cost between any two of its gates. A block is a group of cells
// that knows the cost between its own rim and every gate in it. Nothing here knows what a cell is made of.
#pragma once

#include <compare>
#include <limits>
#include <span>
#include <utility>

#include "base/containers.hpp"
#include "base/geometry.hpp"

namespace wend::detail {

/// The cost between two gates that nothing joins.
inline constexpr float no_way = std::numeric_limits<float>::infinity();

/// It breaks ties, so it must follow from the map and not from the order in which that was made.
struct CellName {
    std::uint64_t block = 0;
    std::uint32_t member = 0;

    friend auto operator<=>(const CellName&, const CellName&) = default;
};

/// A point that two cells share.
struct Gate {
    CellName beyond;
    VecXZ at;
};

struct Cell {
    explicit Cell(Memory* memory) : gates(memory), costs(memory) {}

    /// From each gate to one.
    [[nodiscard]] const float* costs_to(std::size_t gate) const { return costs.data() + gate * gates.size(); }

    Vector<Gate> gates;  ///< By `beyond`. Two cells list those that they share in the same order.
    Vector<float> costs;
    bool is_symmetric = true;  ///< Each cost is the same both ways.
};

/// A way across a cell, by its gates' indices.
struct Hop {
    const Cell* cell;
    std::uint32_t from;
    std::uint32_t to;
};

inline void turn_round(std::span<Hop> hops) {
    std::ranges::reverse(hops);
    for (Hop& hop : hops) std::swap(hop.from, hop.to);
}

}  // namespace wend::detail
