// Where an agent wants to go, and what it does about getting nowhere.
#include "crowd/arrival.hpp"
#include "crowd/stride.hpp"

namespace wend::detail {
namespace {

/// Corners are passed this many radii wide, where the portal has room.
constexpr double corner_berth = 0.46;
/// The most metres walked between two looks for the corner.
constexpr double longest_credit = 10;
/// Polygons off its path after which an agent asks for a better one.
constexpr std::uint8_t most_strays = 24;

// Seconds for which an agent and the queue ahead of it have got nowhere, before it ...
constexpr float thwart_after = 1;             // counts itself thwarted,
constexpr float settle_after = 1.5;           // stops among those at its target,
constexpr float settle_in_file_after = 0.25;  // does so where there is no path round them,
constexpr float blocked_after = 10;           // says that it is blocked.

/// Seconds of being thwarted after which it gives up its right of way, and for how long. That is how those
/// who are cornered in a dead end get out.
constexpr float humble_after = 2;
constexpr float humble_for = 3;

/// Seconds for which an agent with nowhere to go is pushed in vain before it comes out, and for how long.
constexpr float cornered_after = 3;
constexpr float escape_for = 1.5;

// Seconds between a stalled agent's requests.
constexpr float replan_every = 4;
constexpr float settle_every = 0.5;
constexpr float bypass_every = 0.25;
constexpr float distant_bypass_every = 2;
constexpr float halted_bypass_every = 1;

bool is_in_sight(const Stride& stride, VecXZ point) {
    const MeshView view = stride.crowd.view_of(stride.agent);
    const VecXZ from = view.layout().to_lattice(stride.agent.position);
    return stride.worker.raycaster
        .cast(view, stride.agent.place, from, view.layout().to_lattice({point.x, 0, point.z}))
        .clear;
}

/// Drops the waypoints that it has reached, or passed with no wall before the next. False once none is left.
bool aim_at_waypoint(const Stride& stride) {
    Agent& agent = stride.agent;
    Errand& errand = stride.errand;
    for (; errand.waypoint_count > 0; --errand.waypoint_count) {
        const VecXZ point = errand.waypoints[errand.waypoint_count - 1];
        const VecXZ next = errand.waypoints[std::max(errand.waypoint_count - 2, 0)];
        const VecXZ beyond = plan(agent.position) - point;
        const double radii = length(beyond) / agent.radius;
        const bool passed = dot(beyond, next - point) >= 0;
        if (radii < 0.01 || (radii <= (passed ? 2 : 0.25) && is_in_sight(stride, next))) continue;
        agent.aim = point;
        agent.aim_kind = Aim::waypoint;
        return true;
    }
    return false;
}

/// It makes for a point beside its corner, where the portal has room.
Sighting slim_heading(const Stride& stride, const MeshView& view, const Bend& bend) {
    Errand& errand = stride.errand;
    if (errand.corner != bend.at) {
        const bool turns = bend.kind == Bend::Kind::corner;
        errand.onward =
            Bearing::of(turns ? unit(errand.corridor.bend_after(view, bend).at - bend.at) : VecXZ{});
    }
    const double width = length(bend.across);
    const double berth =
        width > 0 ? std::min(corner_berth * stride.agent.radius * view.layout().quanta_per_metre / width, 0.5)
                  : 0;
    return {bend.at + bend.across * berth, errand.onward.vec(), bend.kind == Bend::Kind::end};
}

void look_ahead(const Stride& stride) {
    Agent& agent = stride.agent;
    Errand& errand = stride.errand;
    if (errand.waypoint_count > 0) {
        errand.onward = {};
        if (aim_at_waypoint(stride)) return;
        stride.mail |= mail_path;
    }
    const MeshView view = stride.crowd.view_of(agent);
    const Layout& layout = view.layout();
    const VecXZ at = layout.to_lattice(agent.position);
    if (view.is_wide()) drop_needless_loops(view, stride.worker.wide_path.widener, errand.corridor);
    const Bend bend =
        errand.corridor.straighten(view, stride.worker.raycaster, agent.place, at, errand.corner);
    const Sighting heading =
        view.is_wide()
            ? wide_heading(view, stride.worker.wide_path.widener, errand.corridor, {agent.place, at}, bend,
                           view.size.margin / 2, 2 * longest_credit * layout.quanta_per_metre)
            : slim_heading(stride, view, bend);
    errand.corner = bend.at;
    errand.onward = Bearing::of(heading.onward);
    if (bend.kind == Bend::Kind::broken) stride.mail |= mail_broken;
    if (errand.strays >= most_strays) stride.mail |= mail_path;
    const Aim last = errand.corridor.ends_at_link() ? Aim::link : Aim::end;
    agent.aim_kind = heading.is_end ? last : Aim::corner;
    agent.aim = plan(heading.is_end ? errand.corridor.end : layout.to_world(heading.at, 0));
    const double range = length(agent.aim - plan(agent.position));
    agent.credit =
        static_cast<float>(std::min(std::max(range / 2, range - 4 * agent.radius), longest_credit));
}

/// The fastest from which it can stop within a distance, with a little braking in hand.
double stopping_speed(const Stride& stride, double metres) {
    const double braking = 0.8 * stride.agent.acceleration;
    const double lag = braking * stride.dt / 2;
    return std::min(std::sqrt(lag * lag + 2 * braking * metres) - lag, metres * stride.per_dt);
}

/// At the end of its path.
void finish(const Stride& stride) {
    Agent& agent = stride.agent;
    if (stride.errand.partial && stride.errand.findings.defers) {
        stride.mail |= mail_path;
    } else if (stride.errand.partial) {
        agent.halted = true;
        report_blocked(agent, stride.mail);
    } else if (!stride.errand.wants_path && !stride.errand.in_search) {
        arrive(agent, stride.errand, stride.mail);
    }
}

bool is_homing(const Stride& stride) {
    return (stride.agent.displaced || stride.agent.arrived) && stride.errand.homing > 0;
}

Wish wish_along_path(const Stride& stride) {
    Agent& agent = stride.agent;
    if (agent.halted || (agent.arrived && !is_homing(stride))) return {};
    if (agent.credit <= 0) look_ahead(stride);
    const VecXZ offset = agent.aim - plan(agent.position);
    const double range = length(offset);
    double speed = agent.speed;
    if (agent.aim_kind == Aim::link) {
        if (range <= agent.radius) {
            stride.mail |= mail_board;
            return {};
        }
        speed = std::min(speed, stopping_speed(stride, range));
    }
    if (agent.aim_kind == Aim::end && !agent.trespassing) {
        if (range <= agent.arrival_radius) {
            finish(stride);
            return {};
        }
        if (range < speed * (speed + agent.acceleration * stride.dt) / agent.acceleration)
            speed = std::min(speed, stopping_speed(stride, range));
    }
    if (range == 0) {
        agent.credit = 0;
        return {};
    }
    return {offset * (1 / range), speed, range, is_homing(stride) ? Standing::homing : Standing::walking};
}

/// True once in each `period` seconds of being stalled.
bool is_due(const Stride& stride, float period) {
    const double stalled = stride.agent.stalled;
    return std::floor(stalled / period) > std::floor(std::max(stalled - stride.dt, 0.0) / period);
}

void count_progress(const Stride& stride, const Wish& wish, const Encounters& met) {
    Agent& agent = stride.agent;
    const auto dt = static_cast<float>(stride.dt);
    // What a quarter of its speed would gain, or less from a standing start.
    const auto enough = static_cast<float>(std::min(wish.speed, 1.0 * agent.acceleration) / 16);
    const float made_good = static_cast<float>(dot(agent.velocity, wish.heading)) * dt;
    agent.possession =
        std::max(agent.possession + (agent.in_file ? made_good : -4 * std::abs(made_good)), 0.0F);
    agent.gain = std::max(agent.gain + made_good, -agent.radius);
    if (agent.gain > enough) {
        agent.gain = agent.stuck = agent.stalled = agent.thwarted = 0;
        agent.blocked = false;
        return;
    }
    agent.stalled += dt;
    agent.credit -= agent.radius * dt;
    agent.stuck = std::min(agent.stuck, met.queue_stuck) + dt;
    if (agent.stuck < thwart_after) {
        agent.thwarted = 0;
    } else if (!agent.yielding) {
        agent.thwarted += dt;
    }
}

void review_stall(const Stride& stride, const Encounters& met) {
    Agent& agent = stride.agent;
    if (agent.thwarted > humble_after) {
        agent.thwarted = agent.possession = 0;
        agent.humbled = humble_for;
        stride.mail |= mail_ticket;
    }
    if (agent.order != Order::go) return;
    // What holds it up may be a fixed agent that it does not touch.
    if (met.obstructed ? is_due(stride, bypass_every)
                       : agent.stuck > thwart_after && is_due(stride, distant_bypass_every))
        stride.mail |= mail_bypass;
    if (!met.pressed && !agent.yielding && is_due(stride, replan_every)) {
        stride.errand.waypoint_count = 0;
        stride.mail |= mail_path;
    }
    if (agent.stuck > blocked_after) report_blocked(agent, stride.mail);
}

void ask_to_settle(const Stride& stride, Mail kind) {
    stride.mail |= kind;
    stride.errand.body = stride.number;
}

/// One that is long in getting back to its goal, or is held up by a fixed agent, goes on as any walker.
void review_homing(const Stride& stride, const Encounters& met) {
    float& homing = stride.errand.homing;
    homing = stride.agent.is_pushed_by_walker() ? homing_seconds : homing - static_cast<float>(stride.dt);
    if (homing > 0 && !met.obstructed) return;
    homing = -1;
    stride.mail |= mail_ticket;
}

/// It is getting no nearer, and that may be because it has come up against those who fill its goal.
bool is_held_up(const Stride& stride, const Encounters& met) {
    const Agent& agent = stride.agent;
    if (met.at_gathering) return agent.stuck > (agent.in_file ? settle_in_file_after : settle_after);
    return agent.order == Order::go && agent.stuck > settle_after && is_due(stride, settle_every);
}

void review_walker(const Stride& stride, const Wish& wish, const Encounters& met) {
    const Agent& agent = stride.agent;
    if (is_homing(stride)) {
        review_homing(stride, met);
    } else {
        count_progress(stride, wish, met);
        if (agent.stalled > 0.2F) review_stall(stride, met);
    }
    if (!met.pressed && agent.stuck <= settle_after) return;
    if (met.at_dead_end) {
        finish(stride);
    } else if (met.target_taken || (met.pressed && agent.displaced) || is_held_up(stride, met)) {
        ask_to_settle(stride, mail_packed);
    } else if (met.at_gathering) {
        ask_to_settle(stride, mail_at_gathering);
    }
}

/// One with nowhere to go may be pushed into a corner from which it blocks others. It then comes out the way
/// that it was pushed in, at least as far as there is room to pass.
void review_bystander(const Stride& stride, const Encounters& met) {
    Agent& agent = stride.agent;
    const Standing pusher = standing_of(agent.claim);
    const bool cornered = agent.yielding && (pusher == Standing::humbled || pusher == Standing::walking) &&
                          length(agent.velocity) < agent.speed / 8;
    const auto dt = static_cast<float>(stride.dt);
    agent.thwarted = cornered ? agent.thwarted + dt : std::max(agent.thwarted - dt, 0.0F);
    if (agent.thwarted < cornered_after) return;
    agent.thwarted = agent.humbled = 0;
    agent.escaping = escape_for;
    stride.errand.escape = Bearing::of(met.pushed_along * -1);
}

}  // namespace

Wish wish_of(const Stride& stride) {
    const Agent& agent = stride.agent;
    Wish wish;
    if (agent.escaping > 0) {
        wish = {unit(stride.errand.escape.vec()), agent.speed, infinity, Standing::walking};
    } else if (agent.aim_kind != Aim::nothing) {
        wish = wish_along_path(stride);
    } else if (agent.order == Order::steer && stride.errand.steering != VecXZ{}) {
        const VecXZ velocity = stride.errand.steering;
        wish = {unit(velocity), std::min(length(velocity), agent.speed), infinity, Standing::walking};
    }
    if (wish.standing == Standing::walking && agent.humbled > 0) wish.standing = Standing::humbled;
    return wish;
}

void review_arrived(const Stride& stride) {
    const Agent& agent = stride.agent;
    if (float& homing = stride.errand.homing; homing > 0)
        homing = homing > 2 * stride.dt ? homing - static_cast<float>(stride.dt) : -1;
    const Vec3 away = stride.errand.goal() - agent.position;
    if (length(plan(away)) > agent.arrival_radius || !is_one_floor(stride.crowd.mesh.layout, away))
        ask_to_settle(stride, mail_packed);
}

void review(const Stride& stride, const Wish& wish, const Encounters& met) {
    Agent& agent = stride.agent;
    // It may be hidden from its corner sooner when it is not heading straight there.
    agent.credit -= static_cast<float>(4 * std::abs(cross(wish.heading, agent.velocity)) * stride.dt);
    if (agent.humbled > 0 && !agent.yielding) agent.humbled -= static_cast<float>(stride.dt);
    agent.credit = std::max(agent.credit, 0.0F);
    if (agent.trespassing &&
        may_stand(stride.crowd.own_view(agent), stride.worker.raycaster.walls, stride.crowd.spot_of(agent)))
        stride.mail |= mail_lawful;
    if (agent.escaping > 0) {
        if (!agent.in_file || dot(agent.velocity, wish.heading) < agent.speed / 8)
            agent.escaping -= static_cast<float>(stride.dt);
        return;
    }
    if (wish.standing <= Standing::homing) review_bystander(stride, met);
    if (agent.arrived) return;
    if (agent.halted) {
        agent.stuck = agent.stalled += static_cast<float>(stride.dt);
        const bool at_end = stride.errand.partial && agent.aim_kind == Aim::end;
        if (!at_end && is_due(stride, halted_bypass_every)) stride.mail |= mail_bypass;
    } else if (wish.speed > 0) {
        review_walker(stride, wish, met);
    }
}

}  // namespace wend::detail
