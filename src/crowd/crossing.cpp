#include "crowd/crossing.hpp"

#include "base/scratch.hpp"
#include "crowd/mesh_changes.hpp"
#include "crowd/orders.hpp"
#include "crowd/room.hpp"
#include "mesh/world/bare_ground.hpp"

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

/// On a streamed mesh, an agent may have set out for a landing that it knew only from the atlas, or that has
/// been covered while it was absent. True if it now has one, or must wait for its tile.
bool finds_landing(CrowdData& crowd, std::uint32_t index) {
    if (!crowd.mesh.source) return false;
    const Agent& agent = crowd.agents[index];
    Vec3& landing = crowd.errands[index].corridor.landing;
    const MeshView view = crowd.own_view(agent).as_baked();
    const Layout& layout = view.layout();
    if (is_near_absent_tile(crowd.mesh, layout.to_lattice(landing), cut_rounding)) return true;
    Spot spot = nearest_spot(view, landing, {cut_rounding * layout.quantum, layout.step_height()});
    if (spot.place.tile == nullptr && covered_ground(crowd.mesh, landing)) {
        Scratch<8192> scratch(&crowd.memory);
        Vector<Exit> ways(scratch.memory());
        list_ways_out(view, landing, crowd.settings.max_displacement, agent.radius, 1, ways);
        if (ways.empty()) return false;
        spot = ways.front().spot;
        crowd.mail[index] |= mail_displaced;
    }
    if (spot.place.tile != nullptr) landing = spot.position;
    return spot.place.tile != nullptr;
}

/// Quanta, before its area's cost. Nothing if the link that a corridor ends at cannot be taken.
std::optional<double> link_cost(const MeshView& view, const PathCorridor& corridor) {
    if (corridor.empty()) return std::nullopt;
    const LinkArc* const link = corridor.find_link(view);
    if (link == nullptr) {
        const std::optional<FarLink> far = corridor.find_far_link(view);
        return far ? std::optional(far->cost) : std::nullopt;
    }
    const Layout& layout = view.layout();
    const double shift = view.is_wide() ? length(layout.to_lattice(corridor.end) - link->at) +
                                              length(layout.to_lattice(corridor.landing) - link->other_at)
                                        : 0;
    return link->cost + shift;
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
        if (finds_landing(crowd, index)) return;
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
    const std::optional<double> cost = link_cost(crowd.view_of(agent), errand.corridor);
    if (!cost) {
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
            return on_it && theirs.link_id == errand.corridor.link_id &&
                   distance(other.position, agent.position) < agent.radius + other.radius;
        });
    if (taken) return;
    // A link takes as long as walking its cost would, but no less than a moment.
    const double metres = std::max(*cost * crowd.mesh.layout.quantum, 1e-3);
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
