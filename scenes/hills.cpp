#include "scenes/hills.hpp"

#include <wend/base/random.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace wend::scenes {
namespace {

struct Octave {
    double spacing;    ///< Metres between lattice points.
    double amplitude;  ///< Metres up and down.
};

constexpr std::array<Octave, 4> octaves{{{128, 12}, {43, 3}, {14, 1}, {5, 0.36}}};

/// From -1 to 1.
double lattice(double column, double row, std::uint64_t seed) {
    const auto bits = [](double whole) {
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(whole));
    };
    return Random(seed + (bits(column) << 32U) + bits(row)).between(-1, 1);
}

double blend(double from, double to, double share) { return from + (to - from) * share; }

double value_noise(double x, double z, std::uint64_t seed) {
    const double column = std::floor(x);
    const double row = std::floor(z);
    const double across = smooth_step(0, 1, x - column);
    const auto along = [&](double line) {
        return blend(lattice(column, line, seed), lattice(column + 1, line, seed), across);
    };
    return blend(along(row), along(row + 1), smooth_step(0, 1, z - row));
}

}  // namespace

double hills(double x, double z, std::uint64_t seed) {
    Random seeds(seed);
    double height = 0;
    for (const Octave& octave : octaves) {
        height += octave.amplitude * value_noise(x / octave.spacing, z / octave.spacing, seeds.next());
    }
    return height;
}

double smooth_step(double from, double to, double value) {
    const double share = std::clamp((value - from) / (to - from), 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

}  // namespace wend::scenes
