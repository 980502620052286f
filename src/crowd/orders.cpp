#include "crowd/orders.hpp"

#include "base/scratch.hpp"
#include "mesh/world/bare_ground.hpp"

namespace wend::detail {
namespace {

void start_afresh(Agent& agent, Errand& errand) {
    agent.displaced = agent.arrived = agent.blocked = agent.halted = false;
    agent.gain = agent.stuck = agent.stalled = agent.thwarted = errand.homing = agent.escaping = 0;
}

Spot ground_of_target(const CrowdData& crowd, const Errand& errand, const MeshView& view) {
    const Reach reach = crowd.settings.reach;
    const Spot nowhere{{}, view.layout().to_lattice(errand.target), errand.target};
    if (errand.cover == Cover::lost) return nowhere;
    if (errand.cover == Cover::displaced) return goal_near(view, errand.stand_in, reach);
    const Spot goal = goal_near(view, errand.target, reach);
    if (goal.place.tile == nullptr || !covered_instead(crowd.mesh, errand.target, goal.position)) return goal;
    // It was covered before it was given, or while its tile was out.
    Scratch<8192> scratch(errand.corridor.polygons.get_allocator().resource());
    Vector<Exit> ways(scratch.memory());
    list_ways_out(view, errand.target, reach.across, reach.across / 4, 1, ways);
    return ways.empty() ? nowhere : ways.front().spot;
}

}  // namespace

void give_order(CrowdData& crowd, std::uint32_t index, Order order) {
    Agent& agent = crowd.agents[index];
    drop_path(crowd, index);
    start_afresh(agent, crowd.errands[index]);
    crowd.parties.leave(index);
    crowd.errands[index].partial = false;
    crowd.errands[index].cover = Cover::clear;
    crowd.errands[index].setbacks = 0;
    crowd.errands[index].findings.clear();
    agent.order = order;
    agent.ticket = ++crowd.tickets;
    agent.humbled = 0;
    if (agent.trespassing) ask_for_path(crowd, index);
}

void send_to(CrowdData& crowd, std::uint32_t index, Vec3 target) {
    Agent& agent = crowd.agents[index];
    Errand& errand = crowd.errands[index];
    if (agent.order == Order::go && errand.target == target) return;
    if (agent.order != Order::go) give_order(crowd, index, Order::go);
    if (agent.arrived || agent.displaced) {
        start_afresh(agent, errand);
        agent.ticket = ++crowd.tickets;
    }
    const Vec3 old = std::exchange(errand.target, target);
    errand.cover = Cover::clear;
    crowd.parties.leave(index);
    crowd.parties.join(index, target);
    follow_target(crowd, index, old);
}

Spot goal_of(CrowdData& crowd, std::uint32_t index) {
    const MeshView view = crowd.view_of(crowd.agents[index]);
    const Spot goal = ground_of_target(crowd, crowd.errands[index], view.as_baked());
    if (!view.size.is_larger || goal.place.tile == nullptr) return goal;
    // One that has no room on its target has arrived where its body covers that.
    const Spot beside = crowd.fitter().nearest(view, goal, view.size.radius * view.layout().quanta_per_metre);
    return beside.place.tile != nullptr ? beside : goal;
}

bool can_reach_goal(CrowdData& crowd, std::uint32_t index) {
    const Agent& agent = crowd.agents[index];
    const Place goal = goal_of(crowd, index).place;
    return goal.tile != nullptr &&
           crowd.planner.destinations.reachable_islands.joins(crowd.view_of(agent), agent.place, goal);
}

void follow_target(CrowdData& crowd, std::uint32_t index, Vec3 old) {
    Agent& agent = crowd.agents[index];
    Errand& errand = crowd.errands[index];
    if (agent.trespassing) return;
    const double moved = distance(old, errand.target);
    const double leeway = std::max(plan_distance(agent.position, errand.target) / 4, 2.0);
    if (errand.findings.any() &&
        distance(errand.findings.target, errand.target) > crowd.settings.reach.across)
        errand.findings.clear();
    if (errand.corridor.empty() || moved > leeway) {
        const bool in_search = errand.in_search;
        drop_path(crowd, index);
        errand.in_search = in_search && moved <= leeway;
        errand.partial = errand.partial && moved <= leeway;
        start_afresh(agent, errand);
        ask_for_path(crowd, index);
        return;
    }
    const MeshView view = crowd.view_of(agent);
    const Spot goal = goal_of(crowd, index);
    const bool followed = !errand.partial && goal.place.tile != nullptr &&
                          errand.corridor.move_end(view, crowd.workers[0].raycaster, goal);
    if (followed) {
        for (const Raycaster::Step& step : crowd.workers[0].raycaster.steps())
            errand.include(step.place.tile->shape.coord);
    }
    if (agent.aim_kind != Aim::corner) agent.credit = 0;
    errand.drift += moved;
    if (!followed || errand.drift > leeway) ask_for_path(crowd, index);
}

void ask_for_path(CrowdData& crowd, std::uint32_t index) {
    if (!crowd.errands[index].in_search) ask_again(crowd, index);
}

void ask_again(CrowdData& crowd, std::uint32_t index) {
    const Agent& agent = crowd.agents[index];
    Errand& errand = crowd.errands[index];
    if (agent.parked || (agent.order != Order::go && !agent.trespassing)) return;
    errand.wants_path = true;
    crowd.planner.queue.push(index);
}

void drop_path(CrowdData& crowd, std::uint32_t index) {
    Errand& errand = crowd.errands[index];
    errand.corridor.polygons.clear();
    errand.waypoint_count = 0;
    errand.wants_path = errand.wants_bypass = errand.in_search = errand.mending = false;
    errand.break_distance = -1;
    crowd.agents[index].aim_kind = Aim::nothing;
    crowd.agents[index].halted = false;
}

void take_path(CrowdData& crowd, std::uint32_t index, PathStatus status) {
    Agent& agent = crowd.agents[index];
    Errand& errand = crowd.errands[index];
    if (status == PathStatus::partial && (!errand.partial || errand.beyond))
        crowd.mail[index] |= mail_partial;
    if (!agent.trespassing) {
        errand.partial = status != PathStatus::complete;
        errand.beyond = status == PathStatus::not_resident;
    }
    if (errand.partial) displace(agent, errand);
    if (crowd.mesh.source && !agent.trespassing && (errand.partial || errand.findings.any())) {
        if (!errand.findings.any()) errand.findings.target = errand.target;
        errand.findings.defers = false;
        errand.findings.note_end(crowd.mesh.layout, errand.corridor.end,
                                 errand.corridor.polygons.front().key.polygon);
    }
    errand.drift = 0;
    errand.strays = errand.setbacks = 0;
    errand.mending = false;
    errand.break_distance = -1;
    errand.corner = no_corner;
    errand.include_corridor();
    if (errand.partial && crowd.view_of(agent).is_hindered() && !can_reach_goal(crowd, index)) {
        // An edit anywhere may join the islands.
        const std::int32_t far = crowd.mesh.layout.max_tile;
        errand.include({-far, -far});
        errand.include({far, far});
    }
    agent.aim_kind = Aim::corner;
    agent.credit = 0;
    agent.halted = false;
    ++crowd.counters.paths;
}

void stand_on(CrowdData& crowd, std::uint32_t index, const Spot& spot) {
    Agent& agent = crowd.agents[index];
    agent.position = spot.position;
    agent.place = spot.place;
    agent.parked = false;
    agent.room = {};
    agent.incline = {};
    crowd.errands[index].polygon = PolygonKey::of(spot.place);
    crowd.errands[index].covered = crowd.errands[index].waiting = false;
    crowd.marks[index] = AgentMark::of(agent);
}

void park(Agent& agent) {
    agent.parked = true;
    agent.place = {};
    agent.velocity = agent.intent = {};
}

void enter_polygon(Agent& agent, Errand& errand, Place place) {
    if (place.tile != agent.place.tile || place.face().surface != agent.place.face().surface)
        agent.incline = {};
    agent.place = place;
    errand.polygon = PolygonKey::of(place);
    if (errand.corridor.empty()) return;
    if (agent.is_wide && !agent.trespassing ? errand.corridor.enter_next(place)
                                            : errand.corridor.enter(place))
        return;
    errand.include(errand.polygon.tile);
    errand.corner = no_corner;
    errand.strays = std::min<std::uint8_t>(errand.strays, UINT8_MAX - 1) + 1;
    agent.credit = 0;
}

void report_blocked(Agent& agent, std::uint16_t& mail) {
    if (agent.order == Order::go && !agent.arrived && !std::exchange(agent.blocked, true))
        mail |= mail_blocked;
}

void arrive(Agent& agent, Errand& errand, std::uint16_t& mail) {
    if (agent.arrived) return;
    if (!agent.displaced) mail |= mail_arrived;
    start_afresh(agent, errand);
    agent.arrived = true;
    errand.homing = -1;
    errand.findings.clear();
    errand.waypoint_count = 0;
}

void displace(Agent& agent, Errand& errand) {
    if (!std::exchange(agent.arrived, false)) return;
    agent.displaced = true;
    errand.homing = homing_seconds;
    agent.credit = 0;
}

}  // namespace wend::detail
