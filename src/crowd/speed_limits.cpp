// Seidel's incremental method, in two dimensions.
#include "crowd/speed_limits.hpp"

namespace wend::detail {
namespace {

/// Metres a second by which rounding may break a limit.
constexpr double speed_slack = 1e-9;

}  // namespace

/// The nearest velocity that is exactly at one limit and keeps those before it.
VecXZ SpeedLimits::nearest_on(std::size_t line, VecXZ wanted) const {
    const VecXZ foot = limits_[line].towards() * limits_[line].speed;
    const VecXZ along = left_of(limits_[line].towards());
    double slide = dot(wanted, along);
    for (std::size_t i = 0; i < line; ++i) {
        const double rate = dot(limits_[i].towards(), along);
        const double room = limits_[i].speed - dot(limits_[i].towards(), foot);
        if (rate * slide > room + speed_slack && std::abs(rate) > speed_slack) slide = room / rate;
    }
    return foot + along * slide;
}

VecXZ SpeedLimits::solve(VecXZ wanted) const {
    VecXZ best = wanted;
    bool limited = false;
    for (std::size_t i = 0; i < size_; ++i) {
        if (dot(limits_[i].towards(), best) <= limits_[i].speed + speed_slack) continue;
        best = nearest_on(i, wanted);
        limited = true;
    }
    if (!limited && size_ < capacity) return best;
    // The promise rests on this check alone, whatever rounding did above.
    double part = 1;
    for (std::size_t i = 0; i < size_; ++i) {
        const double speed = dot(limits_[i].towards(), best);
        if (speed > limits_[i].speed + 4 * speed_slack) part = std::min(part, limits_[i].speed / speed);
    }
    const double most = std::min(length_squared(wanted), any_way_ * any_way_);
    if (length_squared(best) > most) part = std::min(part, std::sqrt(most / length_squared(best)));
    return best * part;
}

}  // namespace wend::detail
