#include "tests/golden/cases.hpp"

namespace wend::golden {
namespace {

using detail::ByteWriter;

void write_smoothing(ByteWriter& out) {
    Random random(6);
    Spring heading;
    for (int i = 0; i < 500; ++i) {
        const double a = random.between(-30, 30);
        const double b = random.between(-30, 30);
        const double rate = random.between(0, 20);
        const double dt = random.between(0, 0.25);
        for (const double value :
             {maths::exp(a * 24), maths::log(dt), maths::atan2(a, b), lerp(a, b, 4 * dt),
              smoothstep(a, b, rate), damp_tracking(a, b, 14, rate, dt), lerp_angle(a, b, dt),
              damp_angle(a, b, rate, dt), heading.step_angle(a, b, rate, dt)}) {
            out.f64(value);
        }
    }
}

void write_pursuit(ByteWriter& out) {
    Random random(7);
    Route route;
    for (int i = 0; i < 30; ++i)
        route.push({random.between(0, 20), random.unit(), random.between(0, 20)}).value();
    Follower follower;
    follower.follow(route);
    Spring3 agent;
    for (int frame = 0; frame < 1500; ++frame) {
        if (frame % 500 == 499) agent.reset({random.between(-20, 40), 0, random.between(-20, 40)});
        const Guidance guidance = follower.update(agent.value).value();
        out.f64(guidance.remaining);
        write(out, agent.step(guidance.aim, {}, 6, 1.0 / 30));
    }
}

}  // namespace

std::vector<Case> motion_cases() {
    return {{"smoothing", write_smoothing, 0xf566db6602347bda},
            {"following", write_pursuit, 0xa2dc6d7746164a47}};
}

}  // namespace wend::golden
