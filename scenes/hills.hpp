#pragma once

#include <cstdint>

namespace wend::scenes {

/// Metres of height on endless rolling hills: four octaves of value noise, from ridges 128 m apart to
/// hummocks 5 m apart. The steepest slopes are about 30 degrees.
double hills(double x, double z, std::uint64_t seed);

/// Rises smoothly from 0 at `from` to 1 at `to`, and is level beyond both.
double smooth_step(double from, double to, double value);

}  // namespace wend::scenes
