#include "crowd/displacement.hpp"

#include "crowd/mending.hpp"
#include "crowd/mesh_changes.hpp"
#include "crowd/orders.hpp"
#include "mesh/world/bare_ground.hpp"

namespace wend::detail {
namespace {

/// Those who stand along the rim may be this many deep.
constexpr int most_rows = 3;

/// The grid does not know where those who have just been put out are, so they are asked one by one.
bool is_free(Crowds crowds, const Agent& agent, const Errand& errand, Vec3 place) {
    const auto is_in_the_way = [&](const Agent* other) { return would_touch(agent, errand, place, *other); };
    return has_room(crowds, agent, errand, place) && std::ranges::none_of(crowds[0]->put_out, is_in_the_way);
}

/// Its tile is null if none is free.
Spot free_exit(Crowds crowds, CrowdData& crowd, std::span<const AgentExit> exits) {
    const Agent& agent = crowd.agents[exits[0].agent];
    const Errand& errand = crowd.errands[exits[0].agent];
    const MeshView view = crowd.view_of(agent);
    Spot best;
    double least = infinity;
    for (const AgentExit& exit : exits) {
        Spot spot = spot_underfoot(view.as_baked(), exit.position);
        if (view.size.is_larger && spot.place.tile != nullptr)
            spot = crowd.fitter().nearest(view, spot, link_shift(view));
        double metres = plan_distance(agent.position, exit.position);
        const VecXZ outward = unit(plan(exit.position - agent.position)) * (2.1 * agent.radius);
        for (int row = 0; row < most_rows && spot.place.tile != nullptr; ++row) {
            if (metres >= least || (row > 0 && metres > crowd.settings.max_displacement)) break;
            if (exit.trifling || is_free(crowds, agent, errand, spot.position)) {
                // A door that is wholly covered can be locked with no edit that a crowd hears of.
                if (is_locked_off(view.as_baked(), agent.position, exit.position)) break;
                if (row == 0) return spot;
                best = spot;
                least = metres;
            }
            const Raycaster::Hit walked = crowd.workers[0].raycaster.cast(
                view, spot.place, spot.at, spot.at + outward * view.layout().quanta_per_metre);
            spot = view.spot(walked.place, walked.at);
            metres += length(outward);
        }
    }
    return best;
}

void put_out(Crowds crowds, CrowdData& crowd, std::span<const AgentExit> exits) {
    const std::uint32_t index = exits[0].agent;
    const Spot spot = free_exit(crowds, crowd, exits);
    if (spot.place.tile == nullptr) return;
    if (!exits[0].trifling || plan_distance(spot.position, exits[0].position) > 1e-6)
        crowd.mail[index] |= mail_displaced;
    crowds[0]->put_out.push_back(&crowd.agents[index]);
    regain_ground(crowd, index, spot);
    crowd.agents[index].credit = 0;
    crowd.errands[index].waypoint_count = 0;
    check_path(crowd, index);
    check_room(crowd, index, {.everywhere = true});
}

/// Those who are still covered stop, and the game is told once.
void park_the_rest(CrowdData& crowd) {
    std::erase_if(crowd.exits, [&](const AgentExit& exit) { return !crowd.errands[exit.agent].covered; });
    for (std::uint32_t index = 0; index < crowd.agents.size(); ++index) {
        Errand& errand = crowd.errands[index];
        if (!errand.covered || std::exchange(errand.waiting, true)) continue;
        drop_path(crowd, index);
        park(crowd.agents[index]);
        crowd.mail[index] |= mail_parked;
    }
    crowd.any_covered = !crowd.exits.empty();
}

}  // namespace

void put_out_covered(Crowds crowds) {
    if (std::ranges::none_of(crowds, &CrowdData::any_covered)) return;
    AgentGrid& grid = crowds[0]->grid;
    grid.sort(crowds);
    grid.gather(crowds, 0, grid.size());
    for (CrowdData* crowd : crowds) {
        for (std::span<const AgentExit> rest = crowd->exits; !rest.empty();) {
            const std::uint32_t index = rest.front().agent;
            const auto end =
                std::ranges::find_if(rest, [&](const AgentExit& exit) { return exit.agent != index; });
            if (crowd->errands[index].covered) put_out(crowds, *crowd, {rest.begin(), end});
            rest = {end, rest.end()};
        }
        park_the_rest(*crowd);
    }
    crowds[0]->put_out.clear();
}

}  // namespace wend::detail
