// How the comparisons set up and stop an agent of DetourCrowd.
#pragma once

#include <recastnavigation/DetourCrowd.h>
#include <wend/crowd/agent.hpp>
#include <wend/mesh/settings.hpp>

#include <cmath>

namespace wend::peer {

/// A corridor holds fewer than 256.
inline constexpr int corridor_polygons = 255;

/// A size that is unset is the default walker's.
inline dtCrowdAgentParams parameters_of(const AgentSettings& settings) {
    const auto radius = static_cast<float>(settings.radius == 0 ? Walker{}.radius : settings.radius);
    dtCrowdAgentParams parameters{};
    parameters.radius = radius;
    parameters.height = static_cast<float>(settings.height == 0 ? Walker{}.height : settings.height);
    parameters.maxAcceleration = static_cast<float>(settings.acceleration);
    parameters.maxSpeed = static_cast<float>(settings.speed);
    parameters.collisionQueryRange = 12 * radius;
    parameters.pathOptimizationRange = 30 * radius;
    parameters.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                             DT_CROWD_OPTIMIZE_TOPO;
    return parameters;
}

/// DetourCrowd has no notion of arriving, so this does what a game would: an agent at its goal loses its
/// target and its avoidance, which is most of its cost.
inline bool stop_if_arrived(dtCrowd& crowd, int index, const AgentSettings& settings) {
    const dtCrowdAgent& agent = *crowd.getAgent(index);
    const double left = std::hypot(agent.npos[0] - agent.targetPos[0], agent.npos[2] - agent.targetPos[2]);
    if (left > settings.arrival_radius) return false;
    dtCrowdAgentParams at_rest = agent.params;
    at_rest.updateFlags = 0;
    crowd.updateAgentParameters(index, &at_rest);
    crowd.resetMoveTarget(index);
    return true;
}

}  // namespace wend::peer
