// Checks each call's arguments and hands it on.
#include "base/access.hpp"
#include "base/checks.hpp"
#include "base/counted.hpp"
#include "base/names.hpp"
#include "crowd/crossing.hpp"
#include "crowd/mesh_changes.hpp"
#include "crowd/orders.hpp"
#include "mesh/query/snap.hpp"
#include "mesh/world/bare_ground.hpp"
#include "motion/route_access.hpp"

namespace wend {

using namespace detail;

namespace {

constexpr double largest_radius = 100;
constexpr double fastest = 1000;

Result<> check_id(const CrowdTie& tie, AgentId agent) {
    if (!tie.crowd) return crowd_ended();
    const CrowdData& crowd = *tie.crowd;
    if (agent.index < crowd.agents.size() && crowd.generations[agent.index] == agent.generation &&
        crowd.agents[agent.index].order != Order::absent)
        return {};
    return Error(ErrorCode::stale, "agent ", agent.index, " is not in the crowd; it may have been removed");
}

Result<MeantSpot> snap_for(const CrowdData& crowd, Vec3 position, int filter, const char* name) {
    return snap(crowd.mesh, position, {filter, crowd.settings.reach}, name);
}

/// One that is walled off from all ground waits, parked, where it was put. One that has no room in reach
/// walks out to some.
void place_agent(CrowdData& crowd, std::uint32_t index, Vec3 position, const MeantSpot& spot) {
    Agent& agent = crowd.agents[index];
    const MeshView view = crowd.own_view(agent);
    const bool walks = !crowd.errands[index].settings.fixed;
    const double reach = reach_to_fit(view, crowd.settings.reach);
    const Spot roomy = walks && view.size.is_larger && !spot.walled_off
                           ? crowd.fitter().nearest(view, spot, reach)
                           : Spot(spot);
    agent.trespassing = roomy.place.tile == nullptr;
    Spot stand = agent.trespassing ? Spot(spot) : roomy;
    if (spot.walled_off) stand.position = position;
    stand_on(crowd, index, stand);
    if (spot.walled_off && walks) park(agent);
}

/// Others make room for a fixed agent's velocity, and for nothing of any other that cannot move.
void show_rooted(Agent& agent) {
    if (!agent.is_rooted()) return;
    if (agent.order != Order::fixed) agent.velocity = {};
    agent.intent = agent.velocity;
    agent.yielding = false;
    agent.claim = make_rank(Standing::driven, agent.priority, agent.ticket, 0);
}

void keep_within_speed(Agent& agent) {
    const double speed = length(agent.velocity);
    if (agent.order != Order::fixed && speed > agent.speed)
        agent.velocity = agent.velocity * (agent.speed / speed);
}

void put_fixed(CrowdData& crowd, std::uint32_t index, Vec3 position) {
    crowd.agents[index].position = position;
    crowd.marks[index] = AgentMark::of(crowd.agents[index]);
}

template <class Item, class Read>
void list(const CrowdTie& tie, std::pmr::vector<Item>& out, Read read) {
    out.clear();
    if (!tie.crowd) return;
    out.reserve(tie.crowd->size);
    for (std::uint32_t index = 0; index < tie.crowd->agents.size(); ++index) {
        if (tie.crowd->marks[index].radius != 0) out.push_back(read(*tie.crowd, index));
    }
}

}  // namespace

std::string_view to_string(AgentState state) {
    return name_of(state, {"idle", "planning", "moving", "arrived", "blocked", "steered", "fixed", "parked",
                           "at_link", "crossing"});
}

Crowd::Crowd(Owned<CrowdTie> data) : data_(std::move(data)) {}
Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

Result<Crowd> Crowd::create(const NavMesh& mesh, const CrowdSettings& settings,
                            std::pmr::memory_resource* memory) {
    if (settings.capacity == 0 || settings.capacity > max_agents)
        return Error(ErrorCode::bad_argument, "capacity ", settings.capacity, " is not from 1 to ",
                     max_agents);
    const Result<> sized = check_ranges({{"max_radius", settings.max_radius, 0.01, largest_radius, " m"},
                                         {"max_displacement", settings.max_displacement, 0, 100, " m"}});
    if (!sized) return sized.error();
    if (settings.plan_budget == 0U)
        return Error(ErrorCode::bad_argument, "with a plan_budget of 0 no agent would ever get a path");
    if (!is_length(settings.reach.across)) return bad_length("reach", settings.reach.across);
    if (!is_length(settings.reach.vertical)) return bad_length("vertical reach", settings.reach.vertical);
    const MeshData& ground = Access::data(mesh);
    if (memory == nullptr) memory = ground.memory.upstream();
    return Crowd(make_owned<CrowdTie>(memory, ground, settings, memory));
}

Result<AgentId> Crowd::add(Vec3 position, const AgentSettings& settings) {
    if (ended()) return crowd_ended();
    CrowdData& crowd = *data_->crowd;
    const Result<AgentSettings> resolved = resolve(settings, crowd);
    if (!resolved) return resolved.error();
    if (crowd.size == crowd.settings.capacity)
        return Error(ErrorCode::over_limit, "the crowd is full: its capacity is ",
                     Counted(crowd.size, "agent"));
    const Result<MeantSpot> spot = snap_for(crowd, position, settings.filter, "the agent at");
    if (!spot) return spot.error();
    const std::uint32_t index = crowd.free_indices.empty() ? crowd.size : crowd.free_indices.pop().item;
    if (index == crowd.agents.size()) crowd.extend(index + 1);
    ++crowd.size;
    crowd.generations[index] = crowd.generations[index] % UINT32_MAX + 1;
    crowd.configure(index, *resolved);
    place_agent(crowd, index, position, *spot);
    give_order(crowd, index, settings.fixed ? Order::fixed : Order::stand);
    show_rooted(crowd.agents[index]);
    return AgentId{index, crowd.generations[index]};
}

Result<> Crowd::remove(AgentId agent) {
    if (auto checked = check_id(*data_, agent); !checked) return checked;
    CrowdData& crowd = *data_->crowd;
    crowd.wipe(agent.index);
    crowd.free_indices.push({0, agent.index});
    --crowd.size;
    return {};
}

Result<> Crowd::set_target(AgentId agent, Vec3 target) {
    if (auto checked = check_id(*data_, agent); !checked) return checked;
    CrowdData& crowd = *data_->crowd;
    if (crowd.agents[agent.index].order == Order::fixed)
        return Error(ErrorCode::bad_argument, "agent ", agent.index, " is fixed, so it takes no target");
    // Snapping a target that has been covered could move it through a wall.
    const Errand& errand = crowd.errands[agent.index];
    if (errand.cover != Cover::clear && plan(target) == plan(errand.target) &&
        std::abs(target.y - errand.target.y) <= crowd.mesh.layout.settings.walker.height)
        return {};
    const Result<Spot> spot =
        snap_goal(crowd.mesh, target, {crowd.agents[agent.index].filter, crowd.settings.reach}, "the target");
    if (!spot) return spot.error();
    catch_up(crowd);
    send_to(crowd, agent.index, covered_instead(crowd.mesh, target, spot->position).value_or(spot->position));
    return {};
}

Result<> Crowd::clear_target(AgentId agent) {
    if (auto checked = check_id(*data_, agent); !checked) return checked;
    const Order order = data_->crowd->agents[agent.index].order;
    if (order == Order::go || order == Order::steer) give_order(*data_->crowd, agent.index, Order::stand);
    return {};
}

Result<> Crowd::set_velocity(AgentId agent, VecXZ velocity) {
    if (auto checked = check_id(*data_, agent); !checked) return checked;
    const bool in_range = length(velocity) <= fastest;
    if (!in_range) {
        return Error(ErrorCode::bad_argument, "velocity (", velocity.x, ", ", velocity.z,
                     ") is not a number or is over ", fastest, " m/s");
    }
    CrowdData& crowd = *data_->crowd;
    Agent& one = crowd.agents[agent.index];
    if (one.order == Order::fixed) {
        one.velocity = velocity;
        show_rooted(one);
        return {};
    }
    if (one.order != Order::steer) give_order(crowd, agent.index, Order::steer);
    crowd.errands[agent.index].steering = velocity;
    return {};
}

Result<> Crowd::set_speed(AgentId agent, double speed) {
    Result<AgentSettings> changed = settings(agent);
    if (!changed) return changed.error();
    changed->speed = speed;
    return set_settings(agent, *changed);
}

Result<> Crowd::set_settings(AgentId agent, const AgentSettings& settings) {
    if (auto checked = check_id(*data_, agent); !checked) return checked;
    CrowdData& crowd = *data_->crowd;
    const Result<AgentSettings> resolved = resolve(settings, crowd);
    if (!resolved) return resolved.error();
    catch_up(crowd);
    Agent& one = crowd.agents[agent.index];
    const AgentSettings old = crowd.errands[agent.index].settings;
    if (one.is_rooted()) one.claim = 0;
    const MeshView before = crowd.own_view(one);
    crowd.configure(agent.index, *resolved);
    if (settings.fixed != old.fixed) {
        leave_link(crowd, agent.index);
        one.parked = one.trespassing = crowd.errands[agent.index].covered = false;
        give_order(crowd, agent.index, settings.fixed ? Order::fixed : Order::stand);
    }
    const bool is_rerouted = settings.filter != old.filter || !before.has_same_ways(crowd.own_view(one).size);
    if (is_rerouted) crowd.errands[agent.index].findings.clear();
    if (!settings.fixed && (old.fixed || (is_rerouted && !one.parked))) find_ground(crowd, agent.index);
    keep_within_speed(one);
    show_rooted(one);
    return {};
}

Result<> Crowd::set_position(AgentId agent, Vec3 position) {
    if (auto checked = check_id(*data_, agent); !checked) return checked;
    if (!is_position(position)) return bad_position(position);
    CrowdData& crowd = *data_->crowd;
    Agent& one = crowd.agents[agent.index];
    if (one.order == Order::fixed || one.crossing == Crossing::held) {
        put_fixed(crowd, agent.index, position);
        return {};
    }
    catch_up(crowd);
    if (one.parked)
        return Error(ErrorCode::off_map, "agent ", agent.index,
                     " is parked or on a link, with no ground to move over");
    const VecXZ target = crowd.mesh.layout.to_lattice(position);
    Spot stop = slide(crowd.view_of(one), crowd.workers[0].raycaster, crowd.spot_of(one), target,
                      [&](Place place) { enter_polygon(one, crowd.errands[agent.index], place); });
    if (stop.at == target) stop.position = {position.x, stop.position.y, position.z};
    one.credit = std::max(one.credit - static_cast<float>(plan_distance(one.position, stop.position)), 0.0F);
    stand_on(crowd, agent.index, stop);
    return {};
}

Result<> Crowd::teleport(AgentId agent, Vec3 position) {
    if (auto checked = check_id(*data_, agent); !checked) return checked;
    CrowdData& crowd = *data_->crowd;
    Agent& one = crowd.agents[agent.index];
    const Result<MeantSpot> spot = snap_for(crowd, position, one.filter, "position");
    if (!spot) return spot.error();
    leave_link(crowd, agent.index);
    place_agent(crowd, agent.index, position, *spot);
    one.velocity = one.intent = {};
    Errand& errand = crowd.errands[agent.index];
    const Order order = one.order;
    const Cover cover = errand.cover;
    give_order(crowd, agent.index, order == Order::go ? Order::stand : order);
    if (order == Order::go) send_to(crowd, agent.index, errand.target);
    errand.cover = cover;
    return {};
}

Result<> Crowd::finish_link(AgentId agent) {
    if (auto checked = check_id(*data_, agent); !checked) return checked;
    CrowdData& crowd = *data_->crowd;
    if (crowd.agents[agent.index].crossing != Crossing::held)
        return Error(ErrorCode::bad_argument, "agent ", agent.index, " is ",
                     to_string(crowd.state_of(agent.index)), ", not at_link");
    alight(crowd, agent.index);
    return {};
}

std::span<const CrowdEvent> Crowd::events() const {
    return ended() ? std::span<const CrowdEvent>{} : data_->crowd->events;
}

Result<AgentStatus> Crowd::status(AgentId agent) const {
    if (auto checked = check_id(*data_, agent); !checked) return checked.error();
    const CrowdData& crowd = *data_->crowd;
    const Agent& one = crowd.agents[agent.index];
    const Errand& errand = crowd.errands[agent.index];
    AgentStatus status{one.position, one.velocity, crowd.state_of(agent.index),
                       errand.partial && !errand.beyond};
    if (one.crossing == Crossing::no) return status;
    status.link = errand.corridor.link_id;
    status.link_end = errand.corridor.landing;
    return status;
}

Result<AgentSettings> Crowd::settings(AgentId agent) const {
    if (auto checked = check_id(*data_, agent); !checked) return checked.error();
    return data_->crowd->errands[agent.index].settings;
}

Result<> Crowd::route(AgentId agent, Route& route) const {
    if (auto checked = check_id(*data_, agent); !checked) return checked;
    const CrowdData& crowd = *data_->crowd;
    const Agent& one = crowd.agents[agent.index];
    const Errand& errand = crowd.errands[agent.index];
    const MeshView view = crowd.view_of(one);
    route.clear();
    const Spot start = errand.corridor.empty() ? Spot{} : find_again(view, errand.polygon, one.position);
    if (start.place.tile == nullptr) return {};
    WidePath& wide_path = data_->crowd->workers[0].wide_path;
    const Bend bend = trace(view, wide_path.widener, errand.corridor, start);
    Vector<Spot>& guide = wide_path.widener.guide;
    if (guide.size() == 1) guide.push_back({bend.place, bend.at});
    for (Spot& corner : std::span(guide).subspan(1)) corner = view.spot(corner.place, corner.at);
    const auto push_all = [&](const auto& corners) {
        for (const Spot& corner : corners) {
            const bool is_end = &corner == &corners.back() && bend.kind == Bend::Kind::end;
            route
                .push(corner.position, corner.place.face().area,
                      is_end ? errand.corridor.link_id : RoutePoint::no_link)
                .value();
        }
    };
    if (view.is_wide()) push_all(wide_path.of_guide(view));
    if (route.empty()) push_all(guide);
    PathStatus whole = PathStatus::complete;
    if (errand.partial) whole = errand.beyond ? PathStatus::not_resident : PathStatus::partial;
    if (route.points().back().link != RoutePoint::no_link) {
        route.push(errand.corridor.landing).value();
        whole = PathStatus::buffer_full;
    }
    RouteAccess::set_clearance(route, Clearance{});
    route.finish(bend.kind == Bend::Kind::end ? whole : PathStatus::stale, 0);
    return {};
}

void Crowd::agents(std::pmr::vector<AgentId>& out) const {
    list(*data_, out, [](const CrowdData& crowd, std::uint32_t index) {
        return AgentId{index, crowd.generations[index]};
    });
}

void Crowd::positions(std::pmr::vector<Vec3>& out) const {
    list(*data_, out,
         [](const CrowdData& crowd, std::uint32_t index) { return crowd.agents[index].position; });
}

void Crowd::points_to_keep(std::pmr::vector<Vec3>& out) const {
    positions(out);
    if (ended()) return;
    const CrowdData& crowd = *data_->crowd;
    for (std::uint32_t index = 0; index < crowd.agents.size(); ++index) {
        const Agent& agent = crowd.agents[index];
        const Errand& errand = crowd.errands[index];
        if (agent.crossing == Crossing::no && agent.order != Order::go) continue;
        if (errand.corridor.ends_at_link() && (agent.crossing != Crossing::no || !errand.corridor.empty()))
            out.push_back(errand.corridor.landing);
        out.insert(out.end(), errand.findings.places.begin(), errand.findings.places.end());
    }
}

void Crowd::velocities(std::pmr::vector<VecXZ>& out) const {
    list(*data_, out,
         [](const CrowdData& crowd, std::uint32_t index) { return crowd.agents[index].velocity; });
}

void Crowd::states(std::pmr::vector<AgentState>& out) const {
    list(*data_, out, [](const CrowdData& crowd, std::uint32_t index) { return crowd.state_of(index); });
}

std::size_t Crowd::size() const { return ended() ? 0 : data_->crowd->size; }

bool Crowd::ended() const { return !data_->crowd; }

const CrowdCounters& Crowd::counters() const {
    return ended() ? data_->last_counters : data_->crowd->counters;
}

void Crowd::reset_counters() { (ended() ? data_->last_counters : data_->crowd->counters) = {}; }

}  // namespace wend
