#include "mesh.hpp"

namespace wend::js {

WEND_FIELDS(AgentId, v.index, v.generation)
WEND_FIELDS(CrowdSettings, v.capacity, v.max_radius, v.plan_budget, v.reach)
WEND_FIELDS(AgentSettings, v.radius, v.height, v.speed, v.acceleration, v.separation, v.arrival_radius,
            v.filter, v.priority, v.layers, v.avoids, v.fixed, v.crosses_links)
WEND_FIELDS(AgentStatus, v.position, v.velocity, v.state, v.partial, v.link, v.link_end)
WEND_FIELDS(CrowdEvent, v.agent, v.kind)

WEND_EXPORT(crowd_create,
            [](const NavMesh& mesh, const CrowdSettings& settings) { return Crowd::create(mesh, settings); })
WEND_EXPORT(crowd_dispose, dispose<Crowd>)
WEND_EXPORT(crowd_add, &Crowd::add)
WEND_EXPORT(crowd_remove, &Crowd::remove)
WEND_EXPORT(crowd_set_target, &Crowd::set_target)
WEND_EXPORT(crowd_clear_target, &Crowd::clear_target)
WEND_EXPORT(crowd_set_velocity, &Crowd::set_velocity)
WEND_EXPORT(crowd_set_speed, &Crowd::set_speed)
WEND_EXPORT(crowd_set_settings, [](Crowd& crowd, AgentId agent, Arguments rest) -> Result<> {
    Result<AgentSettings> settings = crowd.settings(agent);
    if (!settings) return settings.error();
    rest.read(*settings);
    return crowd.set_settings(agent, *settings);
})
WEND_EXPORT(crowd_set_position, &Crowd::set_position)
WEND_EXPORT(crowd_teleport, &Crowd::teleport)
WEND_EXPORT(crowd_finish_link, &Crowd::finish_link)

WEND_EXPORT(crowd_step, [](Crowd& crowd, double dt) { return crowd.step(dt); })
WEND_EXPORT(crowd_step_together,
            [](const std::vector<Crowd*>& crowds, double dt) { return step_together(crowds, dt); })
WEND_EXPORT(crowd_event, [](const Crowd& crowd, std::size_t index) {
    return index < crowd.events().size() ? std::optional(crowd.events()[index]) : std::nullopt;
})

WEND_EXPORT(crowd_status, &Crowd::status)
WEND_EXPORT(crowd_settings, &Crowd::settings)
WEND_EXPORT(crowd_route, &Crowd::route)
WEND_EXPORT(crowd_size, &Crowd::size)
WEND_EXPORT(crowd_agents,
            [](const Crowd& crowd) { return listed<AgentId>([&](auto& out) { crowd.agents(out); }); })
WEND_EXPORT(crowd_positions,
            [](const Crowd& crowd) { return listed<Vec3>([&](auto& out) { crowd.positions(out); }); })
WEND_EXPORT(crowd_velocities,
            [](const Crowd& crowd) { return listed<VecXZ>([&](auto& out) { crowd.velocities(out); }); })
WEND_EXPORT(crowd_states,
            [](const Crowd& crowd) { return listed<AgentState>([&](auto& out) { crowd.states(out); }); })

WEND_EXPORT(crowd_snapshot, [](const Crowd& crowd) {
    return listed<std::byte>([&](auto& out) { return crowd.snapshot(out); });
})
WEND_EXPORT(crowd_restore, &Crowd::restore)
WEND_EXPORT(crowd_hash, &Crowd::hash)

}  // namespace wend::js
