// Following and smoothing.
#include <wend/motion.hpp>

#include "route.hpp"

using namespace wend;
using namespace wend::c;

template <>
struct c::Named<wend_follower> {
    using Object = Follower;
    static constexpr const char* noun = "follower";
};

namespace {

static_assert(static_cast<int>(FollowState::ended_short) == WEND_FOLLOW_ENDED_SHORT);

wend_follow_settings follow_defaults() {
    const FollowSettings plain;
    return {
        .lookahead = plain.lookahead, .arrival_radius = plain.arrival_radius, .rescan_distance = WEND_AUTO};
}

wend_guidance guidance_to_c(const Guidance& guidance) {
    return {as<wend_vec3>(guidance.aim), as<wend_vec3>(guidance.place), guidance.progress, guidance.remaining,
            as<std::int32_t>(guidance.state)};
}

}  // namespace

wend_status wend_follow_settings_init(wend_follow_settings* settings, size_t size) {
    return write_struct(settings, size, follow_defaults());
}

wend_status wend_follower_create(wend_context* context, wend_follower* follower) {
    if (!valid(context, follower)) return rejection();
    return create(follower, context, memory_of(context));
}

wend_status wend_follower_destroy(wend_follower follower) { return destroy(follower); }

wend_status wend_follower_set_settings(wend_follower follower, const wend_follow_settings* settings) {
    if (!valid(follower, settings)) return rejection();
    const wend_follow_settings given = filled(settings, follow_defaults());
    return report(object(follower).set_settings(
        {given.lookahead, given.arrival_radius, unless_auto(given.rescan_distance)}));
}

wend_status wend_follower_follow(wend_follower follower, wend_route route) {
    if (!valid(follower, route)) return rejection();
    object(follower).follow(object(route));
    return WEND_OK;
}

wend_status wend_follower_clear(wend_follower follower) {
    if (!valid(follower)) return rejection();
    object(follower).clear();
    return WEND_OK;
}

wend_status wend_follower_update(wend_follower follower, wend_vec3 position, wend_guidance* guidance) {
    if (!valid(follower, guidance)) return rejection();
    return give(object(follower).update(vec(position)), guidance, guidance_to_c);
}

wend_status wend_follower_advance(wend_follower follower, double distance, wend_guidance* guidance) {
    if (!valid(follower, guidance)) return rejection();
    return give(object(follower).advance(distance), guidance, guidance_to_c);
}

wend_status wend_spring_step(wend_spring* spring, double target, double target_velocity, double rate,
                             double dt) {
    if (!valid(spring, target, target_velocity, rate, dt)) return rejection();
    auto twin = as<Spring>(*spring);
    twin.step(target, target_velocity, rate, dt);
    return give_value(twin, spring);
}

wend_status wend_spring_step_angle(wend_spring* spring, double target, double target_velocity, double rate,
                                   double dt) {
    if (!valid(spring, target, target_velocity, rate, dt)) return rejection();
    auto twin = as<Spring>(*spring);
    twin.step_angle(target, target_velocity, rate, dt);
    return give_value(twin, spring);
}

wend_status wend_spring3_step(wend_spring3* spring, wend_vec3 target, wend_vec3 target_velocity, double rate,
                              double dt) {
    if (!valid(spring, target, target_velocity, rate, dt)) return rejection();
    auto twin = as<Spring3>(*spring);
    twin.step(vec(target), vec(target_velocity), rate, dt);
    return give_value(twin, spring);
}

double wend_damp(double a, double b, double lambda, double dt) { return damp(a, b, lambda, dt); }

double wend_damp_tracking(double a, double b, double velocity, double lambda, double dt) {
    return damp_tracking(a, b, velocity, lambda, dt);
}

double wend_damp_angle(double a, double b, double lambda, double dt) { return damp_angle(a, b, lambda, dt); }

double wend_wrap_angle(double angle) { return wrap_angle(angle); }

double wend_angle_delta(double from, double to) { return angle_delta(from, to); }

double wend_lerp_angle(double a, double b, double t) { return lerp_angle(a, b, t); }

wend_vec3 wend_move_towards(wend_vec3 from, wend_vec3 to, double step) {
    return as<wend_vec3>(move_towards(vec(from), vec(to), step));
}

double wend_sin(double angle) { return maths::sin(angle); }

double wend_cos(double angle) { return maths::cos(angle); }

double wend_atan2(double y, double x) { return maths::atan2(y, x); }

double wend_exp(double power) { return maths::exp(power); }

double wend_log(double value) { return maths::log(value); }
