// How far it is from a point to the places near it, going round barriers: a flood over a small square of
// bits.
#pragma once

#include "mesh/world/barriers_near.hpp"

namespace wend::detail {

class BarrierFlood {
public:
    /// It goes no more than `limit` metres, and only as far as its answers need.
    BarrierFlood(const BarriersNear& near, const Cut& cut, double limit);

    /// Metres to an offset from the point, roughly, or infinity, which may also stand for any over `most`.
    /// One beyond the barriers' range is taken to be a straight walk from where the line to it leaves that.
    [[nodiscard]] double distance_to(VecXZ offset, double most);
    /// False if `distance_to` is already known to be infinite. It is much quicker.
    [[nodiscard]] bool may_reach(VecXZ offset) const;
    /// Whether all of it covers less than so many square metres.
    [[nodiscard]] bool is_smaller_than(double area);

private:
    static constexpr std::int32_t side = 64;
    /// The point's own pixel may be barred, so the flood starts from all that it can see within so many.
    static constexpr std::int32_t seed_pixels = 3;
    static constexpr std::size_t max_rounds = 32;
    /// The first and the last are never flooded, so that the rest have neighbours.
    using Rows = std::array<std::uint64_t, side + 1>;

    /// Where the line to an offset ends or leaves the square.
    struct Target {
        Point pixel;
        double part;  ///< Of the line.

        [[nodiscard]] bool is_in(const Rows& rows) const { return (rows[pixel.z] >> pixel.x & 1U) != 0; }
    };

    [[nodiscard]] Target target_at(VecXZ offset) const;
    [[nodiscard]] bool is_in_doubt(const Target& target) const;
    [[nodiscard]] VecXZ to_pixels(VecXZ offset) const;
    void draw(const Hurdle& hurdle);
    [[nodiscard]] Rows seeds() const;
    bool spread();
    [[nodiscard]] double area_so_far() const;

    const BarriersNear& near_;
    Cut cut_;
    double pixel_;  ///< Metres.
    Rows barred_{};
    /// The pixels that have been reached after each round, which goes two pixels on.
    std::array<Rows, max_rounds> reached_;
    std::size_t rounds_ = 1;
    std::size_t most_rounds_;                         ///< Falls to `rounds_` when it is stuck.
    std::size_t first_row_ = side / 2 - seed_pixels;  ///< With `last_row_`, it bounds what has been reached.
    std::size_t last_row_ = side / 2 + seed_pixels;
};

}  // namespace wend::detail
