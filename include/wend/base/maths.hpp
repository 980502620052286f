// Everyday functions that give the same bits everywhere, which the C library's do not.
#pragma once

#include <wend/base/vec.hpp>

namespace wend {

inline constexpr double tau = 6.283185307179586476925;

double radians(double degrees);
double degrees(double radians);

/// `value` limited to the range. NaN stays NaN, and `low` wins if the range is inverted.
double clamp(double value, double low, double high);
/// Exactly `a` at 0 and exactly `b` at 1. `t` is not limited.
double lerp(double a, double b, double t);
Vec3 lerp(Vec3 a, Vec3 b, double t);
/// Eases from 0 where `value` is `from` to 1 where it is `to`, and is level beyond them. If they are equal,
/// it steps to 1 there.
double smoothstep(double from, double to, double value);

/// Apart, so that `using namespace wend` leaves a plain `sin` to mean the C library's.
namespace maths {

/// Within 2 ulp for angles up to a million radians; NaN past 1e9 or for an angle that is not finite.
double sin(double angle);
double cos(double angle);
/// The angle of the vector (x, y), from -pi to pi, within 2 ulp. 0 for the zero vector.
double atan2(double y, double x);
/// Within 2 ulp.
double exp(double power);
/// The natural logarithm, within 2 ulp.
double log(double value);

}  // namespace maths
}  // namespace wend
