#include "io/picture/palette.hpp"

#include "base/geometry.hpp"

namespace wend::io::drawing {
namespace {

constexpr double most_steps = 14;
constexpr double finest_step = 0.2;
/// Of a step. Floors are built at round heights, where rounding would otherwise speckle them.
constexpr double slack = 0.004;

}  // namespace

Color mix(Color from, Color to, double part) {
    const auto channel = [&](int a, int b) {
        return static_cast<std::uint8_t>(wend::detail::round_to_int(a + (b - a) * part));
    };
    return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

double round_step(double least) {
    double power = 1;
    while (power > least) power /= 10;
    while (power * 10 <= least) power *= 10;
    for (const double factor : {1, 2, 5}) {
        if (power * factor >= least) return power * factor;
    }
    return power * 10;
}

HeightBands::HeightBands(double lowest, double highest)
    : highest_(highest),
      step_(round_step(std::max((highest - lowest) / most_steps, finest_step))),
      first_(std::floor(lowest / step_ + slack)),
      count_(static_cast<int>(std::floor(highest / step_ + slack) - first_) + 1) {}

int HeightBands::band_of(double height) const {
    return wend::detail::floor_within(height / step_ + slack - first_, 0, count_ - 1);
}

Color HeightBands::color(Ink ink, int band) const {
    // A few bands stay near the area's own colour; many use the whole range.
    // Cramped ground varies less, or on a top storey it would be as pale as the rest.
    const double spread = ink.feature == Feature::cramped ? 0.4 : 1;
    const double rise = spread * (band - 0.25 * (count_ - 1)) / std::max(count_ - 1, 4);
    const Color own = default_color(ink);
    return rise < 0 ? mix(own, {16, 36, 48}, -rise * 0.8) : mix(own, {255, 253, 235}, rise);
}

}  // namespace wend::io::drawing
