// Smoothing that gives the same motion at any frame rate, and the same bits everywhere.
// `dt` is in seconds, and `lambda` and `rate` are per second. A `dt` of 0 or less moves nothing, and nor
// does a NaN in any argument, so one bad frame is forgotten.
#pragma once

#include <wend/base/vec.hpp>

namespace wend {

/// Moves `a` towards `b`, leaving exp(-lambda dt) of the gap. A `lambda` of 0 or less gives `a`.
double damp(double a, double b, double lambda, double dt);
Vec3 damp(Vec3 a, Vec3 b, double lambda, double dt);

/// The same for a target that has moved at `velocity` all through the frame, and arrives at `b` now.
/// It settles `velocity / lambda` behind, however uneven the frames.
double damp_tracking(double a, double b, double velocity, double lambda, double dt);
Vec3 damp_tracking(Vec3 a, Vec3 b, Vec3 velocity, double lambda, double dt);

// Angles are in radians, and each of these gives one in (-pi, pi].

double wrap_angle(double angle);
/// The shorter turn from one angle to another. Half a turn is positive.
double angle_delta(double from, double to);
/// Along the shorter arc.
double lerp_angle(double a, double b, double t);
double damp_angle(double a, double b, double lambda, double dt);

}  // namespace wend
