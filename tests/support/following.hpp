// Drives a follower as a game would, and keeps where the agent went.
#pragma once

#include <gtest/gtest.h>
#include <wend/motion.hpp>

#include <cmath>
#include <vector>

namespace wend::testing {

/// The agent's positions until it is done, each from `stride(position, aim)`. It begins `offset` from the
/// route.
template <class Stride>
std::vector<Vec3> track_of(const Route& route, const FollowSettings& settings, Stride stride,
                           Vec3 offset = {}) {
    constexpr std::size_t most_updates = 200'000;
    Follower follower;
    follower.set_settings(settings).value();
    follower.follow(route);
    std::vector<Vec3> track{route.points()[0].position + offset};
    while (track.size() < most_updates) {
        const Guidance guidance = follower.update(track.back()).value();
        if (guidance.done()) return track;
        track.push_back(stride(track.back(), guidance.aim));
    }
    ADD_FAILURE() << "the agent is stuck at " << track.back().x << ", " << track.back().z;
    return track;
}

/// The manual's loop.
inline std::vector<Vec3> track_of(const Route& route, const FollowSettings& settings, double step,
                                  Vec3 offset = {}) {
    return track_of(route, settings, [&](Vec3 at, Vec3 aim) { return move_towards(at, aim, step); }, offset);
}

/// The most radians, in plan, between one step and the next.
inline double sharpest_turn(const std::vector<Vec3>& track) {
    double sharpest = 0;
    for (std::size_t i = 2; i < track.size(); ++i) {
        const Vec3 in = track[i - 1] - track[i - 2];
        const Vec3 out = track[i] - track[i - 1];
        sharpest = std::max(sharpest,
                            std::abs(std::atan2(in.x * out.z - in.z * out.x, in.x * out.x + in.z * out.z)));
    }
    return sharpest;
}

}  // namespace wend::testing
