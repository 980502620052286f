// How far it is from a point to the places near it, going round barriers: a flood over a small square of
// bits.
#pragma once

#include "mesh/world/barriers_near.hpp"

namespace wend::detail {

class BarrierFlood {
public:
    /// It goes no more than `limit` metres.
    BarrierFlood(const BarriersNear& near, const Cut& cut, double limit);

    /// Metres to an offset from the point, roughly, or infinity. One beyond the barriers' range is taken to
    /// be a straight walk from where the line to it leaves that.
    [[nodiscard]] double distance_to(VecXZ offset) const;
    /// The square metres that it covers.
    [[nodiscard]] double area() const { return count_ * pixel_ * pixel_; }

private:
    static constexpr std::int32_t side = 64;
    static constexpr std::uint8_t unreached = UINT8_MAX;
    using Rows = std::array<std::uint64_t, side>;

    [[nodiscard]] VecXZ to_pixels(VecXZ offset) const;
    void draw(const Hurdle& hurdle);
    [[nodiscard]] Rows seeds() const;
    void note(std::int32_t row, std::uint64_t pixels, std::uint8_t step);
    void spread(Rows reached, std::int32_t steps);

    const BarriersNear& near_;
    Cut cut_;
    double pixel_;  ///< Metres.
    Rows barred_{};
    std::array<std::uint8_t, std::size_t{side} * side> steps_{};  ///< At which each pixel was reached.
    std::int32_t count_ = 0;
};

}  // namespace wend::detail
