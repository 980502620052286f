#include "crowd/crossing.hpp"

#include "crowd/mesh_changes.hpp"
#include "crowd/orders.hpp"
#include "crowd/room.hpp"

namespace wend::detail {
namespace {

Spot any_ground_under(const CrowdData& crowd, Vec3 position) {
    return spot_underfoot({crowd.mesh, crowd.mesh.filters().unfiltered()}, position);
}

/// The link's end, or failing that a free place near it, so that nobody who stands there can stop the link.
/// Its tile is null if there is none.
Spot free_place(Crowds crowds, CrowdData& crowd, std::uint32_t index) {
    constexpr int rings = 2;
    const Agent& agent = crowd.agents[index];
    const Errand& errand = crowd.errands[index];
    const MeshView view = crowd.own_view(agent);
    const Spot end = any_ground_under(crowd, errand.corridor.landing);
    if (end.place.tile == nullptr || has_room(crowds, agent, errand, end.position)) return end;
    for (int ring = 1; ring <= rings; ++ring) {
        for (int i = 0; i < 8 * ring; ++i) {
            const double angle = tau * i / (8 * ring);
            const VecXZ step = VecXZ{maths::cos(angle), maths::sin(angle)} *
                               (2.1 * ring * agent.radius * view.layout().quanta_per_metre);
            const Raycaster::Hit walked =
                crowd.workers[0].raycaster.cast(view, end.place, end.at, end.at + step);
            const Spot spot = view.spot(walked.place, walked.at);
            if (has_room(crowds, agent, errand, spot.position)) return spot;
        }
    }
    return {};
}

/// True once it is there.
bool glide(Agent& agent, Vec3 to, double metres, double dt) {
    const double rest = distance(agent.position, to);
    const Vec3 from = agent.position;
    agent.position = rest <= metres ? to : from + (to - from) * (metres / rest);
    agent.velocity = plan(agent.position - from) * (1 / dt);
    return rest <= metres;
}

void move_crosser(Crowds crowds, CrowdData& crowd, std::uint32_t index, double dt) {
    Agent& agent = crowd.agents[index];
    const Errand& errand = crowd.errands[index];
    agent.velocity = {};
    if (agent.crossing == Crossing::along) {
        if (glide(agent, errand.corridor.landing, errand.pace * agent.speed * dt, dt))
            agent.crossing = Crossing::leaving;
        return;
    }
    // It lands only in a step in which it has not moved, since the grid must have it in its true cell.
    const Spot here = any_ground_under(crowd, agent.position);
    const bool grounded = here.place.tile != nullptr && distance(here.position, agent.position) < 1e-3;
    if (grounded && has_room(crowds, agent, errand, here.position)) {
        leave_link(crowd, index);
        stand_on(crowd, index, {here.place, here.at, {agent.position.x, here.position.y, agent.position.z}});
        find_ground(crowd, index);
    } else if (any_ground_under(crowd, errand.corridor.landing).place.tile == nullptr) {
        leave_link(crowd, index);
        crowd.errands[index].polygon.tile =
            crowd.mesh.layout.tile_at(crowd.mesh.layout.to_lattice(agent.position));
        find_ground(crowd, index);
        if (agent.parked) crowd.mail[index] |= mail_parked;
    } else if (const Spot spot = free_place(crowds, crowd, index); spot.place.tile != nullptr) {
        glide(agent, spot.position, agent.speed * dt, dt);
    }
}

void set_crossing(CrowdData& crowd, std::uint32_t index, Crossing crossing) {
    Agent& agent = crowd.agents[index];
    crowd.crossers +=
        static_cast<std::uint32_t>(is_aloft(crossing)) - static_cast<std::uint32_t>(is_aloft(agent.crossing));
    agent.crossing = crossing;
    agent.layers = is_aloft(crossing) ? 0 : crowd.errands[index].settings.layers;
    agent.velocity = agent.intent = {};
    agent.yielding = agent.blocked = false;
    agent.claim = 0;
}

}  // namespace

void board(Crowds crowds, CrowdData& crowd, std::uint32_t index) {
    Agent& agent = crowd.agents[index];
    Errand& errand = crowd.errands[index];
    const LinkArc* const link =
        errand.corridor.empty() ? nullptr : errand.corridor.find_link(crowd.view_of(agent));
    if (link == nullptr) {
        ask_for_path(crowd, index);
        return;
    }
    const bool taken = any_other_near(
        crowds, agent, plan(agent.position), [&](const CrowdData& others, std::uint32_t number) {
            const Agent& other = others.agents[number];
            const PathCorridor& theirs = others.errands[number].corridor;
            const bool on_it =
                other.crossing == Crossing::held || (other.crossing == Crossing::along && other.speed > 0 &&
                                                     theirs.landing == errand.corridor.landing);
            return on_it && theirs.link_id == link->id &&
                   distance(other.position, agent.position) < agent.radius + other.radius;
        });
    if (taken) return;
    // A link takes as long as walking its cost would, but no less than a moment.
    const Layout& layout = crowd.mesh.layout;
    const double shift = agent.is_wide
                             ? length(layout.to_lattice(errand.corridor.end) - link->at) +
                                   length(layout.to_lattice(errand.corridor.landing) - link->other_at)
                             : 0;
    const double metres = std::max((link->cost + shift) * layout.quantum, 1e-3);
    errand.pace = std::max(distance(errand.corridor.end, errand.corridor.landing), 1e-3) / metres;
    drop_path(crowd, index);
    set_crossing(crowd, index, errand.settings.crosses_links ? Crossing::along : Crossing::held);
    agent.parked = true;
    agent.place = {};
    crowd.mail[index] |= mail_at_link;
}

void alight(CrowdData& crowd, std::uint32_t index) {
    set_crossing(crowd, index, Crossing::leaving);
    crowd.agents[index].position = crowd.errands[index].corridor.landing;
    crowd.marks[index] = AgentMark::of(crowd.agents[index]);
}

void leave_link(CrowdData& crowd, std::uint32_t index) {
    if (crowd.agents[index].crossing != Crossing::no) set_crossing(crowd, index, Crossing::no);
}

void move_crossers(Crowds crowds, double dt) {
    if (std::ranges::none_of(crowds, &CrowdData::crossers)) return;
    AgentGrid& grid = crowds[0]->grid;
    for (std::uint32_t number = 0; number < grid.size(); ++number) {
        if (!grid[number].rooted) continue;
        CrowdData& crowd = *crowds[grid[number].crowd];
        const std::uint32_t index = grid[number].index;
        if (!is_aloft(crowd.agents[index].crossing)) continue;
        move_crosser(crowds, crowd, index, dt);
        crowd.marks[index] = AgentMark::of(crowd.agents[index]);
        grid.gather(crowds, number, number + 1);
    }
}

}  // namespace wend::detail
