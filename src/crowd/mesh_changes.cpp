// Brings agents up to date with tiles and filters that have changed. The rest cost a comparison each.
#include "crowd/orders.hpp"

namespace wend::detail {
namespace {

/// Metres within which an agent whose ground was cut away looks for more.
constexpr double rescue_reach = 16;

/// True if it is still in the polygon that it was.
bool keeps_ground(CrowdData& crowd, std::uint32_t index) {
    const Agent& agent = crowd.agents[index];
    if (agent.parked) return false;
    const MeshView view = crowd.view_of(agent);
    const Spot spot = find_again(view, crowd.errands[index].polygon, agent.position);
    if (spot.place.tile == nullptr || !view.filter.allows(spot.place.face())) return false;
    stand_on(crowd, index, spot);
    return true;
}

bool target_is_reachable(CrowdData& crowd, std::uint32_t index) {
    const MeshView view = crowd.view_of(crowd.agents[index]);
    const Place goal = goal_near(view, crowd.errands[index].target, crowd.settings.reach).place;
    return goal.tile != nullptr &&
           crowd.planner.destinations.reachable_islands.joins(view, crowd.agents[index].place, goal);
}

void check_tiles(CrowdData& crowd, std::uint32_t index) {
    Agent& agent = crowd.agents[index];
    const Errand& errand = crowd.errands[index];
    const auto near = [&](MeshTilePos tile) {
        return crowd.changes.touch({tile.x - 1, tile.z - 1}, {tile.x + 1, tile.z + 1});
    };
    if (near(errand.polygon.tile) && !keeps_ground(crowd, index)) {
        find_ground(crowd, index);
        return;
    }
    if (errand.corridor.empty()) return;
    if (crowd.changes.touch(errand.low_tile, errand.high_tile)) {
        agent.credit = 0;
        if (errand.corridor.sound_polygons(crowd.view_of(agent)) != errand.corridor.polygons.size())
            ask_for_path(crowd, index);
    }
    if (errand.partial &&
        (near(errand.corridor.polygons.front().key.tile) || target_is_reachable(crowd, index)))
        ask_for_path(crowd, index);
    const Layout& layout = crowd.mesh.layout;
    if (errand.ends_beside_target() && near(layout.tile_at(layout.to_lattice(errand.target))))
        ask_for_path(crowd, index);
}

void check_filter(CrowdData& crowd, std::uint32_t index) {
    Agent& agent = crowd.agents[index];
    if (agent.parked) return;
    if (agent.trespassing || !crowd.view_of(agent).filter.allows(agent.place.face())) {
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
        const std::uint64_t hash = hash_of(crowd.mesh.filters()[filter]);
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

Spot ground_near(const CrowdData& crowd, int filter, Vec3 position) {
    const Layout& layout = crowd.mesh.layout;
    const double step = layout.settings.walker.height / 2;
    const Spot underfoot = nearest_spot({crowd.mesh, crowd.mesh.filters().unfiltered()}, position, {0, step});
    if (underfoot.place.tile != nullptr) return underfoot;
    if (crowd.mesh.tiles().find(layout.tile_at(layout.to_lattice(position))) == nullptr) return {};
    const double vertical = std::max(crowd.settings.reach.vertical, step);
    const MeantSpot spot = meant_spot(crowd.view(filter), position, {rescue_reach, vertical});
    return spot.walled_off ? Spot{} : Spot(spot);
}

void find_ground(CrowdData& crowd, std::uint32_t index) {
    Agent& agent = crowd.agents[index];
    if (agent.crossing != Crossing::no) return;
    drop_path(crowd, index);
    const Spot spot = ground_near(crowd, agent.filter, agent.position);
    if (spot.place.tile == nullptr) {
        park(agent);
        return;
    }
    stand_on(crowd, index, spot);
    agent.trespassing = !crowd.view(agent.filter).filter.allows(spot.place.face());
    if (agent.trespassing) displace(agent, crowd.errands[index]);
    ask_for_path(crowd, index);
}

void catch_up(CrowdData& crowd) {
    if (crowd.seen_version == crowd.mesh.version()) return;
    crowd.seen_version = crowd.mesh.version();
    const std::uint32_t filters = changed_filters(crowd);
    const bool tiles = crowd.changes.any();
    if (!tiles && filters == 0) return;
    if (tiles || (filters >> crowd.planner.job.filter & 1U) != 0) crowd.planner.abandon(crowd);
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
