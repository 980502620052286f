// One agent's step: what it wishes, what others leave of that, and where it ends up.
#pragma once

#include "crowd/orders.hpp"
#include "crowd/speed_limits.hpp"

namespace wend::detail {

/// Seconds. A longer step is taken in parts.
inline constexpr double longest_part = 0.05;

/// What an agent would do if it were alone.
struct Wish {
    VecXZ heading;  ///< Of length 1, or zero.
    double speed = 0;
    double range = 0;  ///< Metres to where it turns or stops.
    Standing standing = Standing::resting;
};

/// What it makes of those round it.
struct Encounters {
    VecXZ velocity;             ///< That it will try for.
    VecXZ pushed_along;         ///< The direction of whoever it gives way to.
    float queue_stuck = 1e9F;   ///< The least `stuck` of those whom it follows.
    bool obstructed = false;    ///< By one who cannot be moved, or who waits behind one.
    bool at_gathering = false;  ///< It touches one who has stopped at the same target.
    bool target_taken = false;  ///< It touches one who cannot be moved and stands on its target.
    bool at_dead_end = false;   ///< It touches one who has stopped where its own partial path ends.
    bool pressed = false;       ///< It touches somebody who is moving.
};

Wish wish_of(const Stride& stride);
/// Also fills `limits`, and sets the agent's intent and claim.
Encounters steer(const Stride& stride, const Wish& wish, SpeedLimits& limits);
/// Whether the ground across an agent's path, which runs along `axis`, is under `width` metres wide.
bool is_narrow(const Stride& stride, VecXZ axis, double width);
/// Asks for the polygons that `move` is about to read.
void prefetch_footing(std::span<const Stride> strides);
/// Moves it over the mesh as near to `velocity` as the limits and the walls allow. Its height is left to
/// `land`.
void move(const Stride& stride, VecXZ velocity, SpeedLimits& limits);
/// Gives agents who have moved the height of the ground. Together, they wait for memory only once.
void land(std::span<const Stride> strides);
/// Afterwards, notices whether it is getting anywhere.
void review(const Stride& stride, const Wish& wish, const Encounters& met);
/// Last, notices whether one that has arrived is still at its goal.
void review_arrived(const Stride& stride);

}  // namespace wend::detail
