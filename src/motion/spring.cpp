// In the target's frame the error e obeys e'' = -2 r e' - r^2 e, so e(t) = (e + (e' + r e) t) exp(-r t).
#include <wend/motion/spring.hpp>

#include <wend/base/maths.hpp>
#include <wend/motion/damping.hpp>

#include <algorithm>
#include <cmath>

namespace wend {
namespace {

bool is_finite(double value) { return std::isfinite(value); }

/// `error` is the spring's value less the target's, both as the step began.
template <class AnySpring, class Value>
void relax(AnySpring& spring, Value error, Value target, Value target_velocity, double rate, double dt) {
    if (dt <= 0) return;
    rate = std::max(rate, 0.0);
    const double left = maths::exp(-rate * dt);
    AnySpring next{target, target_velocity};
    if (left != 0) {
        const Value drift = spring.velocity - target_velocity;
        const Value swing = (drift + error * rate) * dt;
        next.reset(target + (error + swing) * left, target_velocity + (drift - swing * rate) * left);
    }
    if (is_finite(next.value) && is_finite(next.velocity)) spring = next;
}

}  // namespace

double Spring::step(double target, double target_velocity, double rate, double dt) {
    relax(*this, value - (target - target_velocity * dt), target, target_velocity, rate, dt);
    return value;
}

double Spring::step_angle(double target, double target_velocity, double rate, double dt) {
    relax(*this, -angle_delta(value, target - target_velocity * dt), target, target_velocity, rate, dt);
    value = wrap_angle(value);
    return value;
}

Vec3 Spring3::step(Vec3 target, Vec3 target_velocity, double rate, double dt) {
    relax(*this, value - (target - target_velocity * dt), target, target_velocity, rate, dt);
    return value;
}

}  // namespace wend
