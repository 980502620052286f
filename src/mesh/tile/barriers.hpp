// The level's own upright faces, which a tile keeps so that a point is never snapped through one.
#pragma once

#include <array>
#include <span>

#include "base/containers.hpp"
#include "base/geometry.hpp"
#include "base/simd.hpp"
#include "base/slab.hpp"
#include "mesh/tile/limits.hpp"

namespace wend::detail {

/// Barriers lie on a lattice this much finer than the mesh's, since a point may be a millimetre from one.
inline constexpr std::int32_t barrier_steps_per_quantum = 16;
inline constexpr std::int32_t barrier_steps_per_cell = barrier_steps_per_quantum * quanta_per_cell;
/// The most cells by which a barrier may lie outside its tile.
inline constexpr std::int32_t max_barrier_overhang = 256;
inline constexpr std::int32_t barrier_overhang_steps = max_barrier_overhang * barrier_steps_per_cell;

/// An upright face with straight lower and upper edges. Seen from above, its front is on its left.
struct Barrier {
    Point from;  ///< In steps from the tile's low corner.
    Point to;
    std::array<std::int32_t, 2> low{};  ///< At each end, in units of the cell height.
    std::array<std::int32_t, 2> high{};
    bool solid = false;  ///< What is behind it is known to be the inside of a closed shape.

    [[nodiscard]] bool is_level() const { return low[0] == low[1] && high[0] == high[1]; }
};

/// Bounds on some barriers, in their units. It starts empty.
struct BarrierBounds {
    BarrierBounds() = default;
    BarrierBounds(Point least, Point most, std::int32_t lowest, std::int32_t highest)
        : min(least), max(most), low(lowest), high(highest) {}
    explicit BarrierBounds(const Barrier& one)
        : min{std::min(one.from.x, one.to.x), std::min(one.from.z, one.to.z)},
          max{std::max(one.from.x, one.to.x), std::max(one.from.z, one.to.z)},
          low(std::min(one.low[0], one.low[1])),
          high(std::max(one.high[0], one.high[1])) {}

    void include(const BarrierBounds& other) {
        min = {std::min(min.x, other.min.x), std::min(min.z, other.min.z)};
        max = {std::max(max.x, other.max.x), std::max(max.z, other.max.z)};
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
    /// Whether they touch, or come within `gap` steps in plan.
    [[nodiscard]] bool meets(const BarrierBounds& other, std::int32_t gap = 0) const {
        return min.x <= other.max.x + gap && other.min.x <= max.x + gap && min.z <= other.max.z + gap &&
               other.min.z <= max.z + gap && low <= other.high && other.low <= high;
    }

    Point min{INT32_MAX / 2, INT32_MAX / 2};
    Point max{INT32_MIN / 2, INT32_MIN / 2};
    std::int32_t low = INT32_MAX;
    std::int32_t high = INT32_MIN;
};

/// Those in and just round a tile. Neighbours in a level usually come together, so runs of them are small.
class Barriers {
public:
    explicit Barriers(Memory* memory) : list_(memory), keys_(memory), runs_(memory) {}

    /// False for a tile that was made without looking for any, which is not the same as having none.
    [[nodiscard]] bool are_known() const { return known_; }
    [[nodiscard]] std::span<const Barrier> all() const { return list_; }
    [[nodiscard]] std::size_t bytes() const {
        return list_.capacity() * sizeof(Barrier) + keys_.capacity() * sizeof(std::uint64_t) +
               runs_.capacity() * sizeof(RunBlock);
    }
    /// What a copy takes of a slab.
    [[nodiscard]] std::size_t room_for_copy() const {
        return Slab::room_for<Barrier>(list_.size()) + Slab::room_for<std::uint64_t>(keys_.size()) +
               Slab::room_for<RunBlock>(runs_.size());
    }

    /// Calls `visit` with each whose bounds meet `near`, in order.
    template <class Visit>
    void for_each_in(const BarrierBounds& near, Visit visit) const {
        const std::uint64_t limits = key_of(near.max, near.min) | guards;
        for (std::size_t first = 0; first < runs_.size(); first += blocks_at_once) {
            for (unsigned runs = runs_meeting(near, first); runs != 0; runs &= runs - 1) {
                const std::size_t start = (first * lanes + std::countr_zero(runs)) * run_length;
                for (unsigned found = keys_within(limits, start); found != 0; found &= found - 1) {
                    const Barrier& barrier = list_[start + std::countr_zero(found)];
                    if (BarrierBounds(barrier).meets(near)) visit(barrier);
                }
            }
        }
    }

    /// Empties it.
    void reset(bool known) {
        list_.clear();
        keys_.clear();
        runs_.clear();
        known_ = known;
    }
    void add(const Barrier& barrier) { add({&barrier, 1}); }
    void add(std::span<const Barrier> barriers);

private:
    /// The bounds of four runs, a lane each, as the bits of signed numbers. A lane with no run meets nothing.
    struct RunBlock {
        using Lanes = std::array<std::uint32_t, lanes>;
        static constexpr Lanes least{0x8000'0000U, 0x8000'0000U, 0x8000'0000U, 0x8000'0000U};
        static constexpr Lanes most{INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX};

        void include(std::size_t lane, const BarrierBounds& bounds);

        Lanes min_x = most;
        Lanes min_z = most;
        Lanes low = most;
        Lanes max_x = least;
        Lanes max_z = least;
        Lanes high = least;
    };

    static constexpr std::size_t run_length = 16;
    static constexpr std::size_t blocks_at_once = 8;
    static constexpr std::uint64_t guards = 0x8000'8000'8000'8000U;

    /// Four coarse fields of 15 bits, which rise with `rising` and fall with `falling`. One subtraction of
    /// two keys then compares all four sides of two rectangles.
    static std::uint64_t key_of(Point rising, Point falling) {
        const auto coarse = [](std::int32_t position) {
            return static_cast<std::uint64_t>(
                std::min(std::max((position + barrier_overhang_steps) >> 5, 0), 0x7fff));
        };
        return (coarse(rising.x) | coarse(rising.z) << 16U | coarse(falling.x) << 32U |
                coarse(falling.z) << 48U) ^
               0x7fff'7fff'0000'0000U;
    }

    // Each gives a bit for each thing that passes, since a branch on each could not be foreseen.
    /// Of the runs in some blocks, from the first given.
    [[nodiscard]] unsigned runs_meeting(const BarrierBounds& near, std::size_t first) const;
    /// Of the run that starts with that barrier.
    [[nodiscard]] unsigned keys_within(std::uint64_t limits, std::size_t start) const;

    Vector<Barrier> list_;
    Vector<std::uint64_t> keys_;  ///< For each barrier.
    Vector<RunBlock> runs_;
    bool known_ = false;
};

}  // namespace wend::detail
