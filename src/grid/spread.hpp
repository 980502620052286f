// The inner loop of the searches that go tile by tile over a square grid.
#pragma once

#include <wend/grid/grid_options.hpp>

#include "base/simd.hpp"
#include "grid/cells.hpp"

namespace wend::detail {

/// A tile's mark is its cost, then a bit that is set until the tile is expanded, then three bits that name
/// a way. The least mark wins, so ties are settled without a second test, and never wake an expanded tile.
inline constexpr int mark_bits = 4;
inline constexpr std::uint32_t waiting_bit = 8;
inline constexpr std::uint32_t unmarked = INT32_MAX;

/// Offers marks to a tile's eight neighbours as three rows of vector lanes.
class Spread {
public:
    /// A set of ways with a bit for each lane, row by row.
    using Lanes = std::uint16_t;
    /// Places that one `offer` may write to.
    static constexpr std::size_t room = way_count + lanes;

    static constexpr Lanes lanes_of(Ways ways) {
        unsigned set = 0;
        for (int way = 0; way < way_count; ++way) set |= (ways >> way & 1U) << lane_of(way);
        return static_cast<Lanes>(set);
    }

    Spread() = default;
    /// `name(way)` gives the three bits for a neighbour that lies that way. A neighbour is listed only if
    /// its mark falls by more than the bits of `slack`.
    template <class Name>
    Spread(const Padded& frame, const GridOptions& options, std::uint32_t slack, Name name)
        : columns_(frame.columns()), slack_(splat(slack)) {
        std::array<std::uint32_t, 3 * lanes> costs{};
        std::array<std::uint32_t, 3 * lanes> tags{};
        for (int way = 0; way < way_count; ++way) {
            costs[lane_of(way)] = way % 2 == 0 ? options.straight_cost() : options.diagonal_cost();
            tags[lane_of(way)] = waiting_bit | name(way);
        }
        for (std::size_t row = 0; row < 3; ++row) {
            costs_[row] = load(&costs[row * lanes]);
            tags_[row] = load(&tags[row * lanes]);
        }
    }

    /// Lists at `out` the neighbours in `ways` that it betters. `weights(first)` gives the byte weights that
    /// apply to the steps onto four tiles in a row.
    template <class Weights>
    std::uint32_t* offer(std::uint32_t* marks, std::uint32_t index, Lanes ways, Weights weights,
                         std::uint32_t* out) const {
        const Int4 here = splat(marks[index] >> mark_bits);
        std::uint32_t first = index - columns_ - 1;
        for (std::size_t row = 0; row < 3; ++row, first += columns_) {
            const Int4 cost = here + multiply_small(weights(first), costs_[row]);
            const Int4 mark = shift_left<mark_bits>(cost) | tags_[row] |
                              load(subsets[ways >> (row * lanes) & 15].barred.data());
            const Int4 old = load(marks + first);
            store(marks + first, select(mark < old, mark, old));
            const Subset& bettered = subsets[bits((mark | slack_) < old)];
            store(out, splat(first) + load(bettered.members.data()));
            out += bettered.size;
        }
        return out;
    }

private:
    static constexpr int lane_of(int way) {
        return (square_step(way).y + 1) * lanes + square_step(way).x + 1;
    }

    struct alignas(64) Subset {
        std::array<std::uint32_t, lanes> barred;  ///< `unmarked` in the lanes that it lacks.
        std::array<std::uint32_t, lanes> members;
        std::size_t size;
    };
    static constexpr auto subsets = [] {
        std::array<Subset, 16> all{};
        for (std::uint32_t set = 0; set < all.size(); ++set) {
            for (std::uint32_t lane = 0; lane < lanes; ++lane) {
                if ((set >> lane & 1) != 0) {
                    all[set].members[all[set].size++] = lane;
                } else {
                    all[set].barred[lane] = unmarked;
                }
            }
        }
        return all;
    }();

    std::uint32_t columns_ = 0;
    Int4 slack_{};
    std::array<Int4, 3> costs_{};
    std::array<Int4, 3> tags_{};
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
