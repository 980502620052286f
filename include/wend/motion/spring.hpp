#pragma once

#include <wend/base/vec.hpp>

namespace wend {

/// A critically damped spring, solved exactly. It rides a target of steady velocity with no standing error.
struct Spring {
    double value = 0;
    double velocity = 0;  ///< Per second.

    void reset(double new_value, double new_velocity = 0) { *this = {new_value, new_velocity}; }
    /// Advances `dt` seconds after a target that has moved at `target_velocity` and arrives at `target` now.
    /// From rest, nine tenths of a gap close in 3.9 / `rate` seconds. At a rate of 0 or less it coasts.
    /// Gives the new value. A NaN in any argument leaves the spring as it was.
    double step(double target, double target_velocity, double rate, double dt);
    /// The same for radians, along the shorter arc. The value stays in (-pi, pi].
    double step_angle(double target, double target_velocity, double rate, double dt);
};

/// A `Spring` on each axis.
struct Spring3 {
    Vec3 value;
    Vec3 velocity;

    void reset(Vec3 new_value, Vec3 new_velocity = {}) { *this = {new_value, new_velocity}; }
    Vec3 step(Vec3 target, Vec3 target_velocity, double rate, double dt);
};

}  // namespace wend
