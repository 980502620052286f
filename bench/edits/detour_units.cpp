#include "bench/edits/detour_units.hpp"

#include <algorithm>
#include <stdexcept>

#include "bench/peer/detour_agents.hpp"
#include "bench/peer/recast_mesh.hpp"

namespace wend::bench {

DetourUnits::DetourUnits(const Script& script, std::span<dtNavMesh* const> meshes) {
    for (std::size_t walker = 0; walker < sizes_.size(); ++walker) {
        const auto count = static_cast<int>(std::ranges::count(script.units, walker, &Script::Unit::walker));
        const auto radius = static_cast<float>(Script::walkers[walker].radius);
        if (!sizes_[walker].crowd.init(count, radius, meshes[walker]) ||
            dtStatusFailed(sizes_[walker].query.init(meshes[walker], UINT16_MAX)))
            throw std::runtime_error("Detour could not make a crowd");
    }
    for (const Script::Unit& unit : script.units) {
        Size& size = sizes_[unit.walker];
        const dtCrowdAgentParams parameters = peer::parameters_of(unit.settings);
        const int index = size.crowd.addAgent(peer::to_floats(unit.start).data(), &parameters);
        units_.push_back({&size, index, unit.settings, unit.start});
    }
}

void DetourUnits::order(std::size_t unit, Vec3 target) {
    Unit& ordered = units_[unit];
    const dtCrowdAgentParams parameters = peer::parameters_of(ordered.settings);
    ordered.size->crowd.updateAgentParameters(ordered.index, &parameters);
    ordered.size->crowd.resetMoveTarget(ordered.index);
    ordered.target = target;
    if (ordered.queued && queue_.front() == &ordered) searching_ = false;
    enqueue(ordered);
}

int DetourUnits::search(int iterations) {
    int used = 0;
    while (used < iterations && !queue_.empty()) {
        Unit& unit = *queue_.front();
        if (searching_ || begin_search(unit)) {
            int done = 0;
            const dtStatus status = unit.size->query.updateSlicedFindPath(iterations - used, &done);
            used += std::max(done, 1);
            searching_ = dtStatusInProgress(status);
            // A search fails when a tile that it has seen is built again. It then starts afresh.
            if (searching_ || dtStatusFailed(status) || !give_path(unit)) continue;
        }
        unit.queued = false;
        queue_.pop_front();
    }
    return used;
}

void DetourUnits::step() {
    for (Size& size : sizes_) size.crowd.update(static_cast<float>(frame_seconds), nullptr);
    for (Unit& unit : units_) {
        unsigned char& state = unit.agent().targetState;
        if (state == DT_CROWDAGENT_TARGET_WAITING_FOR_QUEUE ||
            state == DT_CROWDAGENT_TARGET_WAITING_FOR_PATH) {
            state = DT_CROWDAGENT_TARGET_VALID;  // It walks the start that the crowd found for it meanwhile.
            enqueue(unit);
        }
        if (state != DT_CROWDAGENT_TARGET_VALID || unit.queued) continue;
        if (peer::stop_if_arrived(unit.size->crowd, unit.index, unit.settings)) ++arrivals_;
    }
}

Player::Sighting DetourUnits::sight(std::size_t unit) {
    const dtCrowdAgent& agent = units_[unit].agent();
    return {{agent.npos[0], agent.npos[1], agent.npos[2]}, units_[unit].queued};
}

void DetourUnits::enqueue(Unit& unit) {
    if (!unit.queued) queue_.push_back(&unit);
    unit.queued = true;
}

bool DetourUnits::begin_search(const Unit& unit) {
    dtCrowdAgent& agent = unit.agent();
    dtNavMeshQuery& query = unit.size->query;
    query.findNearestPoly(peer::to_floats(unit.target).data(), peer::Floats{2, 4, 2}.data(), &filter_,
                          &agent.targetRef, agent.targetPos);
    return !dtStatusFailed(query.initSlicedFindPath(agent.corridor.getFirstPoly(), agent.targetRef,
                                                    agent.npos, agent.targetPos, &filter_));
}

bool DetourUnits::give_path(const Unit& unit) {
    dtCrowdAgent& agent = unit.agent();
    dtNavMeshQuery& query = unit.size->query;
    std::array<dtPolyRef, 2048> polygons{};
    int count = 0;
    query.finalizeSlicedFindPath(polygons.data(), &count, static_cast<int>(polygons.size()));
    const std::span found = std::span(polygons).first(count);
    const auto here = std::ranges::find(found, agent.corridor.getFirstPoly());
    if (here == found.end()) return false;
    // The crowd asks for the rest of a longer path as it nears the end of this much.
    const int kept = std::min(static_cast<int>(found.end() - here), peer::corridor_polygons);
    peer::Floats end{};
    if (dtStatusFailed(query.closestPointOnPoly(here[kept - 1], agent.targetPos, end.data(), nullptr)))
        return false;
    agent.corridor.setCorridor(end.data(), &*here, kept);
    agent.boundary.reset();
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    agent.targetReplanTime = 0;
    return true;
}

}  // namespace wend::bench
