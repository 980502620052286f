#include <wend/c/crowd.h>
#include <wend/crowd.hpp>

#include "mesh.hpp"
#include "route.hpp"

using namespace wend;
using namespace wend::c;

namespace {

static_assert(static_cast<int>(AgentState::crossing) == WEND_AGENT_CROSSING &&
              static_cast<int>(CrowdEvent::Kind::target_lost) == WEND_EVENT_TARGET_LOST);

/// With the buffers that let a frame allocate nothing.
struct HeldCrowd : Crowd {
    HeldCrowd(Crowd&& crowd, Memory* memory)
        : Crowd(std::move(crowd)),
          id_list(memory),
          position_list(memory),
          velocity_list(memory),
          state_list(memory),
          bytes(memory) {}

    Vector<AgentId> id_list;
    Vector<Vec3> position_list;
    Vector<VecXZ> velocity_list;
    Vector<AgentState> state_list;
    Vector<std::byte> bytes;
};

AgentId id_of(wend_agent agent) { return as<AgentId>(agent); }

wend_crowd_settings crowd_defaults() {
    const CrowdSettings plain;
    return {.max_radius = plain.max_radius, .reach = as<wend_reach>(plain.reach), .capacity = plain.capacity};
}

wend_agent_settings agent_settings_to_c(const AgentSettings& settings) {
    return {.radius = settings.radius,
            .height = settings.height,
            .speed = settings.speed,
            .acceleration = settings.acceleration,
            .separation = settings.separation,
            .arrival_radius = settings.arrival_radius,
            .filter = settings.filter,
            .priority = settings.priority,
            .layers = settings.layers,
            .avoids = settings.avoids,
            .fixed = as<wend_bool>(settings.fixed),
            .crosses_links = as<wend_bool>(settings.crosses_links)};
}

AgentSettings agent_settings_of(const wend_agent_settings* settings) {
    const wend_agent_settings given = filled(settings, agent_settings_to_c({}));
    return {.radius = given.radius,
            .height = given.height,
            .speed = given.speed,
            .acceleration = given.acceleration,
            .separation = given.separation,
            .arrival_radius = given.arrival_radius,
            .filter = given.filter,
            .priority = given.priority,
            .layers = given.layers,
            .avoids = given.avoids,
            .fixed = given.fixed != 0,
            .crosses_links = given.crosses_links != 0};
}

wend_agent_status agent_status_to_c(const AgentStatus& status) {
    return {as<wend_vec3>(status.position), as<wend_vec_xz>(status.velocity), status.link,
            as<wend_vec3>(status.link_end), as<std::int32_t>(status.state),   as<wend_bool>(status.partial)};
}

}  // namespace

template <>
struct c::Named<wend_crowd> {
    using Object = HeldCrowd;
    static constexpr const char* noun = "crowd";
};

wend_status wend_crowd_settings_init(wend_crowd_settings* settings, size_t size) {
    return write_struct(settings, size, crowd_defaults());
}

wend_status wend_agent_settings_init(wend_agent_settings* settings, size_t size) {
    return write_struct(settings, size, agent_settings_to_c({}));
}

wend_status wend_crowd_create(wend_mesh mesh, const wend_crowd_settings* settings, wend_crowd* crowd) {
    if (!valid(mesh, settings, crowd)) return rejection();
    const wend_crowd_settings given = filled(settings, crowd_defaults());
    const CrowdSettings twin{.capacity = given.capacity,
                             .max_radius = given.max_radius,
                             .plan_budget = budget_of(given.plan_budget),
                             .reach = as<Reach>(given.reach)};
    return adopt(crowd, mesh, Crowd::create(object(mesh), twin, memory_of(mesh)), memory_of(mesh));
}

wend_status wend_crowd_destroy(wend_crowd crowd) { return destroy(crowd); }

wend_status wend_crowd_add(wend_crowd crowd, wend_vec3 position, const wend_agent_settings* settings,
                           wend_agent* agent) {
    if (!valid(crowd, settings, agent)) return rejection();
    return give(object(crowd).add(vec(position), agent_settings_of(settings)), agent);
}

wend_status wend_crowd_remove(wend_crowd crowd, wend_agent agent) {
    if (!valid(crowd)) return rejection();
    return report(object(crowd).remove(id_of(agent)));
}

wend_status wend_crowd_set_target(wend_crowd crowd, wend_agent agent, wend_vec3 target) {
    if (!valid(crowd)) return rejection();
    return report(object(crowd).set_target(id_of(agent), vec(target)));
}

wend_status wend_crowd_clear_target(wend_crowd crowd, wend_agent agent) {
    if (!valid(crowd)) return rejection();
    return report(object(crowd).clear_target(id_of(agent)));
}

wend_status wend_crowd_set_velocity(wend_crowd crowd, wend_agent agent, wend_vec_xz velocity) {
    if (!valid(crowd)) return rejection();
    return report(object(crowd).set_velocity(id_of(agent), as<VecXZ>(velocity)));
}

wend_status wend_crowd_set_speed(wend_crowd crowd, wend_agent agent, double speed) {
    if (!valid(crowd)) return rejection();
    return report(object(crowd).set_speed(id_of(agent), speed));
}

wend_status wend_crowd_set_settings(wend_crowd crowd, wend_agent agent, const wend_agent_settings* settings) {
    if (!valid(crowd, settings)) return rejection();
    return report(object(crowd).set_settings(id_of(agent), agent_settings_of(settings)));
}

wend_status wend_crowd_set_position(wend_crowd crowd, wend_agent agent, wend_vec3 position) {
    if (!valid(crowd)) return rejection();
    return report(object(crowd).set_position(id_of(agent), vec(position)));
}

wend_status wend_crowd_teleport(wend_crowd crowd, wend_agent agent, wend_vec3 position) {
    if (!valid(crowd)) return rejection();
    return report(object(crowd).teleport(id_of(agent), vec(position)));
}

wend_status wend_crowd_finish_link(wend_crowd crowd, wend_agent agent) {
    if (!valid(crowd)) return rejection();
    return report(object(crowd).finish_link(id_of(agent)));
}

wend_status wend_crowd_step(wend_crowd crowd, double dt, const wend_jobs* jobs) {
    if (!valid(crowd, jobs)) return rejection();
    return report(object(crowd).step(dt, jobs_of(jobs)));
}

wend_status wend_crowd_step_together(const wend_crowd* crowds, size_t crowd_count, double dt,
                                     const wend_jobs* jobs) {
    if (!valid(Array{crowds, crowd_count}, jobs)) return rejection();
    std::array<Crowd*, 64> all{};
    if (crowd_count > all.size())
        return report(Error(ErrorCode::over_limit, crowd_count, " crowds were given; ", all.size(),
                            " can step together"));
    for (std::size_t i = 0; i < crowd_count; ++i) {
        if (!valid(crowds[i])) return rejection();
        all[i] = &object(crowds[i]);
    }
    return report(step_together(std::span(all).first(crowd_count), dt, jobs_of(jobs)));
}

wend_status wend_crowd_events(wend_crowd crowd, wend_crowd_event* out, size_t capacity, size_t* count) {
    if (!valid(crowd, Array{out, capacity}, count)) return rejection();
    return give_list(object(crowd).events(), out, capacity, count, [](const CrowdEvent& event) {
        return wend_crowd_event{as<wend_agent>(event.agent), as<std::int32_t>(event.kind)};
    });
}

wend_status wend_crowd_get_status(wend_crowd crowd, wend_agent agent, wend_agent_status* status) {
    if (!valid(crowd, status)) return rejection();
    return give(object(crowd).status(id_of(agent)), status, agent_status_to_c);
}

wend_status wend_crowd_get_settings(wend_crowd crowd, wend_agent agent, wend_agent_settings* settings) {
    if (!valid(crowd, settings)) return rejection();
    const Result<AgentSettings> held = object(crowd).settings(id_of(agent));
    return held ? write_struct(settings, settings->struct_size, agent_settings_to_c(*held))
                : report(held.error());
}

wend_status wend_crowd_get_route(wend_crowd crowd, wend_agent agent, wend_route route) {
    if (!valid(crowd, route)) return rejection();
    return report(object(crowd).route(id_of(agent), object(route)));
}

wend_status wend_crowd_agents(wend_crowd crowd, wend_agent* out, size_t capacity, size_t* count) {
    if (!valid(crowd, Array{out, capacity}, count)) return rejection();
    HeldCrowd& held = object(crowd);
    held.agents(held.id_list);
    return give_list(held.id_list, out, capacity, count);
}

wend_status wend_crowd_positions(wend_crowd crowd, wend_vec3* out, size_t capacity, size_t* count) {
    if (!valid(crowd, Array{out, capacity}, count)) return rejection();
    HeldCrowd& held = object(crowd);
    held.positions(held.position_list);
    return give_list(held.position_list, out, capacity, count);
}

wend_status wend_crowd_velocities(wend_crowd crowd, wend_vec_xz* out, size_t capacity, size_t* count) {
    if (!valid(crowd, Array{out, capacity}, count)) return rejection();
    HeldCrowd& held = object(crowd);
    held.velocities(held.velocity_list);
    return give_list(held.velocity_list, out, capacity, count);
}

wend_status wend_crowd_states(wend_crowd crowd, int32_t* out, size_t capacity, size_t* count) {
    if (!valid(crowd, Array{out, capacity}, count)) return rejection();
    HeldCrowd& held = object(crowd);
    held.states(held.state_list);
    return give_list(held.state_list, out, capacity, count);
}

wend_status wend_crowd_snapshot(wend_crowd crowd, void* out, size_t capacity, size_t* count) {
    if (!valid(crowd, Array{out, capacity}, count)) return rejection();
    HeldCrowd& held = object(crowd);
    const Result<> taken = held.snapshot(held.bytes);
    return taken ? give_bytes(held.bytes, out, capacity, count) : report(taken);
}

wend_status wend_crowd_restore(wend_crowd crowd, const void* snapshot, size_t size) {
    if (!valid(crowd, Array{snapshot, size})) return rejection();
    return report(object(crowd).restore(bytes_of(snapshot, size)));
}

wend_status wend_crowd_hash(wend_crowd crowd, uint64_t* hash) {
    if (!valid(crowd, hash)) return rejection();
    return give_value(object(crowd).hash(), hash);
}
