#include "bench/peer/detour_crowd.hpp"

#include <recastnavigation/DetourCrowd.h>

#include <stdexcept>

namespace wend::peer {
namespace {

/// A corridor holds fewer than 256.
constexpr int corridor_polygons = 255;

dtCrowdAgentParams parameters_of(const AgentSettings& settings) {
    const auto radius = static_cast<float>(settings.radius);
    dtCrowdAgentParams parameters{};
    parameters.radius = radius;
    parameters.height = static_cast<float>(settings.height);
    parameters.maxAcceleration = static_cast<float>(settings.acceleration);
    parameters.maxSpeed = static_cast<float>(settings.speed);
    parameters.collisionQueryRange = 12 * radius;
    parameters.pathOptimizationRange = 30 * radius;
    parameters.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                             DT_CROWD_OPTIMIZE_TOPO;
    return parameters;
}

void give_path(dtCrowdAgent& agent, Vec3 goal, const dtNavMeshQuery& query) {
    const dtQueryFilter filter;
    const Floats reach{2, 4, 2};
    std::array<dtPolyRef, corridor_polygons> path{};
    int count = 0;
    query.findNearestPoly(to_floats(goal).data(), reach.data(), &filter, &agent.targetRef, agent.targetPos);
    query.findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos, agent.targetPos, &filter,
                   path.data(), &count, corridor_polygons);
    if (count == 0) return;
    Floats end{};
    query.closestPointOnPoly(path[count - 1], agent.targetPos, end.data(), nullptr);
    agent.corridor.setCorridor(end.data(), path.data(), count);
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
}

}  // namespace

DetourCrowd::DetourCrowd(const RecastMesh& mesh, std::span<const scenes::Extra> agents)
    : crowd_(dtAllocCrowd(), dtFreeCrowd) {
    double radius = 0;
    for (const scenes::Extra& extra : agents) radius = std::max(radius, extra.settings.radius);
    dtNavMeshQuery query;
    // The crowd asks for a mesh that it could change, but only reads it.
    if (!crowd_->init(static_cast<int>(agents.size()), static_cast<float>(radius),
                      const_cast<dtNavMesh*>(&mesh.detour())) ||
        dtStatusFailed(query.init(&mesh.detour(), UINT16_MAX)))
        throw std::runtime_error("Detour could not make a crowd");
    for (const scenes::Extra& extra : agents) {
        const dtCrowdAgentParams parameters = parameters_of(extra.settings);
        const int index = crowd_->addAgent(to_floats(extra.start).data(), &parameters);
        if (extra.goal) give_path(*crowd_->getEditableAgent(index), *extra.goal, query);
    }
}

void DetourCrowd::step(double dt) { crowd_->update(static_cast<float>(dt), nullptr); }

std::vector<Vec3> DetourCrowd::positions() const {
    std::vector<Vec3> all;
    for (int index = 0; index < crowd_->getAgentCount(); ++index) {
        const float* at = crowd_->getAgent(index)->npos;
        all.push_back({at[0], at[1], at[2]});
    }
    return all;
}

}  // namespace wend::peer
