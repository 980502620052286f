// Brings agents up to date with tiles and filters that have changed. The rest cost a comparison each.
#include "crowd/mesh_changes.hpp"

#include "crowd/mending.hpp"
#include "crowd/orders.hpp"
#include "mesh/world/bare_ground.hpp"

namespace wend::detail {
namespace {

/// Whether a tile has changed that bears on how an agent stands or walks in some tiles.
bool is_near_change(const CrowdData& crowd, const Agent& agent, TileSpan tiles) {
    const std::int32_t rings = agent.is_wide ? tiles_in_range(crowd.own_view(agent)) : 1;
    return crowd.changes.touch({tiles.low.x - rings, tiles.low.z - rings},
                               {tiles.high.x + rings, tiles.high.z + rings});
}

bool is_near_change(const CrowdData& crowd, const Agent& agent, MeshTilePos tile) {
    return is_near_change(crowd, agent, TileSpan{tile, tile});
}

/// The polygon that it was in, if that still holds it, or else whichever does.
Spot ground_under(const CrowdData& crowd, std::uint32_t index) {
    const Agent& agent = crowd.agents[index];
    const MeshView view = crowd.view_of(agent);
    const Spot same = agent.parked ? Spot{} : find_again(view, crowd.errands[index].polygon, agent.position);
    if (same.place.tile != nullptr && view.can_stand_on(same.place) &&
        std::abs(same.position.y - agent.position.y) <= view.layout().step_height())
        return same;
    const Spot allowed = spot_underfoot(view, agent.position);
    if (allowed.place.tile != nullptr) return allowed;
    return spot_underfoot({crowd.mesh, crowd.mesh.filters().unfiltered()}, agent.position);
}

/// One that is covered keeps its path and its velocity, since the next step may find it a place.
void lose_ground(CrowdData& crowd, std::uint32_t index) {
    Agent& agent = crowd.agents[index];
    if (agent.parked) return;
    agent.parked = true;
    agent.place = {};
    if (crowd.errands[index].covered) return;
    drop_path(crowd, index);
    park(agent);
    crowd.mail[index] |= mail_parked;
}

/// A wall or a ceiling that has come too near takes an agent's ground as surely as one that covers it. False
/// if none has.
bool squeeze_out(CrowdData& crowd, std::uint32_t index, const Spot& spot) {
    const Agent& agent = crowd.agents[index];
    const MeshView view = crowd.own_view(agent);
    if (!view.size.is_larger || agent.trespassing || !view.filter.allows(spot.place.face()) ||
        crowd.fitter().fits(view, spot))
        return false;
    const Spot exit =
        crowd.fitter().nearest(view, spot, crowd.settings.max_displacement * view.layout().quanta_per_metre);
    cover(crowd, index);
    if (exit.place.tile != nullptr)
        crowd.exits.push_back({index, exit.position, length(exit.at - spot.at) < cut_rounding});
    return true;
}

/// A body that fell short of its goal has the tiles that its search went through as those of its path.
bool may_get_nearer(CrowdData& crowd, std::uint32_t index, bool is_target_changed) {
    const Agent& agent = crowd.agents[index];
    const Errand& errand = crowd.errands[index];
    if (is_near_change(crowd, agent, errand.corridor.polygons.front().key.tile)) return true;
    if (!crowd.view_of(agent).is_hindered()) return can_reach_goal(crowd, index);
    return is_target_changed || (is_near_change(crowd, agent, TileSpan{errand.low_tile, errand.high_tile}) &&
                                 (errand.beyond || can_reach_goal(crowd, index)));
}

/// Its path must end where its target now leads.
void check_goal(CrowdData& crowd, std::uint32_t index) {
    Errand& errand = crowd.errands[index];
    const Layout& layout = crowd.mesh.layout;
    const MeshView ground{crowd.mesh, crowd.mesh.filters().unfiltered()};
    const bool is_near =
        is_near_change(crowd, crowd.agents[index], layout.tile_at(layout.to_lattice(errand.target)));
    if (is_near && errand.cover != Cover::clear &&
        spot_underfoot(ground, errand.target).place.tile != nullptr)
        errand.cover = Cover::clear;
    // A search that is under way may be for the edge of tiles that have since gained a neighbour.
    if (const SearchJob& job = crowd.planner.job;
        crowd.mesh.source && errand.in_search && job.status != PathStatus::complete &&
        is_near_change(crowd, crowd.agents[index], job.goal.polygon.tile))
        ask_again(crowd, index);
    if (crowd.agents[index].parked || errand.corridor.empty()) return;
    if (errand.partial) {
        if (!may_get_nearer(crowd, index, is_near)) return;
        errand.findings.defers = errand.findings.is_wary() && !crowd.agents[index].halted;
        if (!errand.findings.defers) ask_for_path(crowd, index);
    } else if (is_near &&
               (errand.ends_beside_target() || (errand.size.is_larger && !errand.corridor.ends_at_link())) &&
               plan(goal_of(crowd, index).position) != plan(errand.corridor.end)) {
        ask_for_path(crowd, index);
    }
}

void check_tiles(CrowdData& crowd, std::uint32_t index) {
    const Agent& agent = crowd.agents[index];
    const Errand& errand = crowd.errands[index];
    if (agent.crossing == Crossing::no && is_near_change(crowd, agent, errand.polygon.tile)) {
        const Spot spot = ground_under(crowd, index);
        if (spot.place.tile == nullptr || squeeze_out(crowd, index, spot)) {
            lose_ground(crowd, index);
        } else {
            regain_ground(crowd, index, spot);
        }
    }
    if (agent.order == Order::go) check_goal(crowd, index);
    if (crowd.changes.touch(errand.low_tile, errand.high_tile)) check_path(crowd, index, &crowd.changes);
    if (agent.is_wide && is_near_change(crowd, agent, TileSpan{errand.low_tile, errand.high_tile}))
        check_room(crowd, index, crowd.changes);
}

void check_filter(CrowdData& crowd, std::uint32_t index) {
    Agent& agent = crowd.agents[index];
    if (agent.parked) return;
    if (agent.trespassing || !crowd.view_of(agent).allows(agent.place.face())) {
        find_ground(crowd, index);
    } else if (!agent.arrived || crowd.errands[index].ends_beside_target()) {
        agent.credit = 0;
        ask_for_path(crowd, index);
    }
}

/// A bit for each filter that differs from when it was last seen.
std::uint32_t changed_filters(CrowdData& crowd) {
    std::uint32_t changed = 0;
    for (int filter = 0; filter < filter_count; ++filter) {
        const std::uint64_t hash = crowd.mesh.filters()[filter].hash;
        if (std::exchange(crowd.changes.filters[filter], hash) != hash) changed |= 1U << filter;
    }
    return changed;
}

}  // namespace

bool PendingChanges::touch(MeshTilePos low, MeshTilePos high) const {
    const auto inside = [span = TileSpan{low, high}](MeshTilePos tile) { return span.holds(tile); };
    return everywhere || std::ranges::any_of(std::span(tiles).first(count), inside);
}

/// The list is kept sorted, so that the order in which tiles came changes no hash.
void PendingChanges::add(MeshTilePos tile) {
    if (touch(tile, tile)) return;
    everywhere = count == most_tiles;
    count = everywhere ? 0 : count + 1;
    if (everywhere) return;
    tiles[count - 1] = tile;
    std::ranges::sort(std::span(tiles).first(count));
}

void cover(CrowdData& crowd, std::uint32_t index) {
    Errand& errand = crowd.errands[index];
    std::erase_if(crowd.exits, [&](const AgentExit& exit) { return exit.agent == index; });
    errand.waiting = errand.waiting || (crowd.agents[index].parked && !errand.covered);
    errand.covered = crowd.any_covered = true;
    crowd.put_out.reserve(crowd.settings.capacity);
}

void regain_ground(CrowdData& crowd, std::uint32_t index, const Spot& spot) {
    Agent& agent = crowd.agents[index];
    Errand& errand = crowd.errands[index];
    const bool was_parked = agent.parked;
    const bool is_banned = !may_stand(crowd.own_view(agent), crowd.workers[0].raycaster.walls, spot);
    stand_on(crowd, index, spot);
    const bool turns_back = std::exchange(agent.trespassing, is_banned) != is_banned;
    if (turns_back) drop_path(crowd, index);
    if (is_banned) displace(agent, errand);
    if (errand.corridor.empty()) {
        if (was_parked || turns_back) ask_for_path(crowd, index);
    } else if (errand.corridor.polygons.back().key != errand.polygon) {
        errand.corridor.enter(spot.place);
        errand.include(errand.polygon.tile);
        agent.credit = 0;
    }
}

void find_ground(CrowdData& crowd, std::uint32_t index) {
    Agent& agent = crowd.agents[index];
    if (agent.crossing != Crossing::no) return;
    drop_path(crowd, index);
    Spot spot = spot_underfoot({crowd.mesh, crowd.mesh.filters().unfiltered()}, agent.position);
    if (spot.place.tile == nullptr && !agent.parked)
        spot = goal_near(crowd.view(agent.filter), agent.position, crowd.settings.reach);
    if (spot.place.tile == nullptr) {
        park(agent);
        return;
    }
    regain_ground(crowd, index, spot);
    ask_for_path(crowd, index);
}

void catch_up(CrowdData& crowd) {
    if (crowd.seen_version == crowd.mesh.version()) return;
    crowd.seen_version = crowd.mesh.version();
    const std::uint32_t filters = changed_filters(crowd);
    const bool tiles = crowd.changes.any();
    if (!tiles && filters == 0) return;
    if ((filters >> crowd.planner.job.filter & 1U) != 0) crowd.planner.abandon(crowd);
    for (std::uint32_t index = 0; index < crowd.agents.size(); ++index) {
        const Agent& agent = crowd.agents[index];
        if (agent.order == Order::absent || agent.order == Order::fixed) continue;
        if (tiles) check_tiles(crowd, index);
        if ((filters >> agent.filter & 1U) != 0) check_filter(crowd, index);
    }
    crowd.changes.count = 0;
    crowd.changes.everywhere = false;
}

}  // namespace wend::detail
