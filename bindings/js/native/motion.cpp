#include "frame.hpp"

namespace wend::js {

WEND_FIELDS(RoutePoint, v.position, v.along, v.link, v.area)
WEND_FIELDS(FollowSettings, v.lookahead, v.arrival_radius, v.rescan_distance)
WEND_FIELDS(Guidance, v.state, v.aim, v.place, v.progress, v.remaining)
WEND_FIELDS(Spring, v.value, v.velocity)
WEND_FIELDS(Spring3, v.value, v.velocity)

WEND_EXPORT(sin, maths::sin)
WEND_EXPORT(cos, maths::cos)
WEND_EXPORT(atan2, maths::atan2)
WEND_EXPORT(exp, maths::exp)
WEND_EXPORT(log, maths::log)

// JavaScript holds a generator's state, so that there is nothing to dispose of.
WEND_EXPORT(random_create, [](std::uint64_t seed) { return std::bit_cast<std::uint64_t>(Random(seed)); })
WEND_EXPORT(random_unit, [](std::uint64_t state) {
    Random random(state);
    const double drawn = random.unit();
    return std::tuple(std::bit_cast<std::uint64_t>(random), drawn);
})
WEND_EXPORT(random_between, [](std::uint64_t state, double low, double high) {
    Random random(state);
    const double drawn = random.between(low, high);
    return std::tuple(std::bit_cast<std::uint64_t>(random), drawn);
})
WEND_EXPORT(random_below, [](std::uint64_t state, std::uint32_t count) {
    Random random(state);
    const std::uint32_t drawn = random.below(count);
    return std::tuple(std::bit_cast<std::uint64_t>(random), drawn);
})

WEND_EXPORT(damp, [](double a, double b, double lambda, double dt) { return damp(a, b, lambda, dt); })
WEND_EXPORT(damp_tracking, [](double a, double b, double velocity, double lambda, double dt) {
    return damp_tracking(a, b, velocity, lambda, dt);
})
WEND_EXPORT(damp_angle, damp_angle)
WEND_EXPORT(wrap_angle, wrap_angle)
WEND_EXPORT(angle_delta, angle_delta)
WEND_EXPORT(lerp_angle, lerp_angle)
WEND_EXPORT(move_towards, move_towards)

WEND_EXPORT(spring_step, [](Spring spring, double target, double velocity, double rate, double dt) {
    spring.step(target, velocity, rate, dt);
    return spring;
})
WEND_EXPORT(spring_step_angle, [](Spring spring, double target, double velocity, double rate, double dt) {
    spring.step_angle(target, velocity, rate, dt);
    return spring;
})
WEND_EXPORT(spring3_create, [](Spring3 spring) { return spring; })
WEND_EXPORT(spring3_step, [](Spring3 spring, Vec3 target, Vec3 velocity, double rate, double dt) {
    spring.step(target, velocity, rate, dt);
    return spring;
})

WEND_EXPORT(metric_space, Metric::space)
WEND_EXPORT(metric_plan, Metric::plan)
WEND_EXPORT(metric_isometric, Metric::isometric)

WEND_EXPORT(route_create, [](const Metric& metric) { return Route(metric); })
WEND_EXPORT(route_dispose, dispose<Route>)
WEND_EXPORT(route_size, &Route::size)
WEND_EXPORT(route_length, &Route::length)
WEND_EXPORT(route_cost, &Route::cost)
WEND_EXPORT(route_status, &Route::status)
WEND_EXPORT(route_exact, &Route::exact)
WEND_EXPORT(route_goal_index, &Route::goal_index)
WEND_EXPORT(route_failure, [](const Route& route) {
    return route.failure() != nullptr ? route.failure()->message() : std::string_view();
})
WEND_EXPORT(route_point, &Route::point)
WEND_EXPORT(route_positions, [](const Route& route) {
    return listed<Vec3>([&](auto& out) {
        out.clear();
        for (const RoutePoint& point : route.points()) out.push_back(point.position);
    });
})
WEND_EXPORT(route_sample, &Route::sample)
WEND_EXPORT(route_project, &Route::project)
WEND_EXPORT(route_set_metric, &Route::set_metric)
WEND_EXPORT(route_clear, &Route::clear)
WEND_EXPORT(route_push, [](Route& route, Vec3 position) { return route.push(position); })

WEND_EXPORT(follower_create, [](const FollowSettings& settings) -> Result<Follower> {
    Follower follower;
    if (const Result<> set = follower.set_settings(settings); !set) return set.error();
    return follower;
})
WEND_EXPORT(follower_dispose, dispose<Follower>)
WEND_EXPORT(follower_set_settings, &Follower::set_settings)
WEND_EXPORT(follower_follow, &Follower::follow)
WEND_EXPORT(follower_clear, &Follower::clear)
WEND_EXPORT(follower_active, &Follower::active)
WEND_EXPORT(follower_update, &Follower::update)
WEND_EXPORT(follower_advance, &Follower::advance)

}  // namespace wend::js
