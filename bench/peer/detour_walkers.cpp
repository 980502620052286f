#include <recastnavigation/DetourCrowd.h>

#include <stdexcept>

#include "bench/peer/detour_agents.hpp"
#include "bench/peer/recast_mesh.hpp"
#include "bench/peer/walkers.hpp"

namespace wend::peer {
namespace {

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

class DetourWalkers final : public Walkers {
public:
    DetourWalkers(const RecastMesh& mesh, std::span<const scenes::Extra> agents) : agents_(agents) {
        float radius = 0;
        for (const scenes::Extra& extra : agents)
            radius = std::max(radius, parameters_of(extra.settings).radius);
        // The crowd asks for a mesh that it could change, but only reads it.
        if (!crowd_.init(static_cast<int>(agents.size()), radius, const_cast<dtNavMesh*>(&mesh.detour())) ||
            dtStatusFailed(query_.init(&mesh.detour(), UINT16_MAX)))
            throw std::runtime_error("Detour could not make a crowd");
        for (const scenes::Extra& extra : agents) {
            const dtCrowdAgentParams parameters = parameters_of(extra.settings);
            crowd_.addAgent(to_floats(extra.start).data(), &parameters);
        }
    }

    void give_orders() override {
        for (int index = 0; index < crowd_.getAgentCount(); ++index) {
            const std::optional<Vec3>& goal = agents_[index].goal;
            if (!goal) continue;
            give_path(*crowd_.getEditableAgent(index), *goal, query_);
            under_way_.push_back(index);
        }
    }

    void step(double dt) override { crowd_.update(static_cast<float>(dt), nullptr); }

    std::size_t take_arrivals() override {
        return std::erase_if(under_way_, [this](int index) {
            return stop_if_arrived(crowd_, index, agents_[index].settings);
        });
    }

private:
    std::span<const scenes::Extra> agents_;
    dtCrowd crowd_;
    dtNavMeshQuery query_;
    std::vector<int> under_way_;
};

}  // namespace

std::unique_ptr<Walkers> muster(const RecastMesh& mesh, std::span<const scenes::Extra> agents) {
    return std::make_unique<DetourWalkers>(mesh, agents);
}

}  // namespace wend::peer
