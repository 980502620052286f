// The inner loop of the searches that go tile by tile over a square grid.
#pragma once

#include <wend/grid/grid_options.hpp>

#include "grid/cells.hpp"

namespace wend::detail {

/// A tile's mark is its cost, then a bit that is set until the tile is expanded, then three bits that name
/// a way. The least mark wins, so ties are settled without a second test, and never wake an expanded tile.
inline constexpr int mark_bits = 4;
inline constexpr std::uint32_t waiting_bit = 8;

/// The five ways that are `onward` from one, in turning order.
struct Spread {
    static constexpr int size = 5;

    std::array<std::int32_t, size> offsets;
    std::array<std::uint32_t, size> costs;  ///< At weight 1, as part of a mark.
    std::array<std::uint32_t, size> tags;   ///< The low bits of the neighbour's new mark.

    /// A set of ways, renumbered as here.
    static constexpr Ways among(Ways ways, int entered) { return std::rotr(ways, turned(entered, -2)); }

    template <class Name>
    static Spread after(int entered, const Padded& frame, const GridOptions& options, Name name) {
        Spread spread{};
        for (int i = 0; i < size; ++i) {
            const int way = turned(entered, i - 2);
            spread.offsets[i] = frame.offsets(0)[way];
            spread.costs[i] = (way % 2 == 0 ? options.straight_cost() : options.diagonal_cost()) << mark_bits;
            spread.tags[i] = waiting_bit | name(way);
        }
        return spread;
    }

    /// Offers a mark to the neighbours in `ways`, and lists at `out` those whose old mark was above it
    /// with the bits of `slack` set. It writes up to five places on, whatever it lists.
    template <class Weight>
    std::uint32_t* offer(std::uint32_t* marks, std::uint32_t index, unsigned ways, Weight weight,
                         std::uint32_t slack, std::uint32_t* out) const {
        const std::uint32_t here = marks[index] >> mark_bits << mark_bits;
        for (int i = 0; i < size; ++i) {
            const std::uint32_t there = index + offsets[i];
            const std::uint32_t mark = (here + weight(there) * costs[i] + tags[i]) | ((ways >> i & 1U) - 1);
            const std::uint32_t old = marks[there];
            marks[there] = mark < old ? mark : old;
            *out = there;
            out += static_cast<std::size_t>((mark | slack) < old);
        }
        return out;
    }
};

/// Lists at `out` those of a batch that are waiting, which they then are not.
inline std::uint32_t* claim_waiting(std::span<const std::uint32_t> batch, std::uint32_t* marks,
                                    std::uint32_t* out) {
    for (const std::uint32_t index : batch) {
        const std::uint32_t mark = marks[index];
        marks[index] = mark & ~waiting_bit;
        *out = index;
        out += mark / waiting_bit % 2;
    }
    return out;
}

}  // namespace wend::detail
