#pragma once

namespace wend {

inline constexpr double tau = 6.283185307179586476925;

double radians(double degrees);

/// Sine and cosine that give the same bits everywhere, which the C library's do not.
/// Within 2 ulp for angles up to a million radians; NaN past 1e9 or for an angle that is not finite.
double sin(double angle);
double cos(double angle);

}  // namespace wend
