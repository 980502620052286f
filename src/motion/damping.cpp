#include <wend/motion/damping.hpp>

#include <wend/base/maths.hpp>

#include <cmath>

#include "base/geometry.hpp"

namespace wend {
namespace {

/// How far behind a moving target one frame leaves a value, compared with a target that stood at its end
/// throughout, as a share of the target's movement: (1 - exp(-x)) / x - exp(-x).
double lag_share(double x) {
    if (x > 0.25) {
        const double left = maths::exp(-x);
        return (1 - left) / x - left;
    }
    // That form cancels for a small x, so this is its series, x / 2 - x^2 / 3 + x^3 / 8 - ...
    double sum = 0;
    for (int k = 13; k > 0; --k) sum = x / (k + 1) * (k - sum);
    return sum;
}

template <class Value>
Value approach(Value a, Value b, double lambda, double dt) {
    if (lambda <= 0 || dt <= 0) return a;
    return detail::finite_or(b + (a - b) * maths::exp(-lambda * dt), a);
}

template <class Value>
Value track(Value a, Value b, Value velocity, double lambda, double dt) {
    if (lambda <= 0 || dt <= 0) return a;
    const double left = maths::exp(-lambda * dt);
    const double lag = std::isinf(dt) ? 1 / lambda : dt * lag_share(lambda * dt);
    return detail::finite_or(b + (a - b) * left - velocity * lag, a);
}

}  // namespace

double damp(double a, double b, double lambda, double dt) { return approach(a, b, lambda, dt); }

Vec3 damp(Vec3 a, Vec3 b, double lambda, double dt) { return approach(a, b, lambda, dt); }

double damp_tracking(double a, double b, double velocity, double lambda, double dt) {
    return track(a, b, velocity, lambda, dt);
}

Vec3 damp_tracking(Vec3 a, Vec3 b, Vec3 velocity, double lambda, double dt) {
    return track(a, b, velocity, lambda, dt);
}

double wrap_angle(double angle) {
    const double rest = std::fmod(angle, tau);  // Exact, so the same everywhere.
    if (rest > tau / 2) return rest - tau;
    return rest <= -tau / 2 ? rest + tau : rest;
}

double angle_delta(double from, double to) { return wrap_angle(to - from); }

double lerp_angle(double a, double b, double t) {
    return wrap_angle(detail::finite_or(t == 1 ? b : a + angle_delta(a, b) * t, a));
}

double damp_angle(double a, double b, double lambda, double dt) {
    return wrap_angle(damp(a, a + angle_delta(a, b), lambda, dt));
}

}  // namespace wend
