#include "crowd/mending.hpp"

#include "crowd/orders.hpp"

namespace wend::detail {
namespace {

/// A way round may be so many times the straight line, and so many cells more.
constexpr double detour_ratio = 1.5;
constexpr double detour_cells = 64;

/// The index of the first polygon from the walker on that does not lead to the next, or `none`. It looks only
/// where `is_in_doubt(tile)`.
template <class IsInDoubt>
std::uint32_t first_break(const MeshView& view, const PathCorridor& corridor, IsInDoubt is_in_doubt) {
    MeshTilePos tile = TileSpan::everywhere;
    bool is_changed = true;
    const auto may_differ = [&](std::uint32_t index) {
        const MeshTilePos next = corridor.polygons[index].key.tile;
        if (std::exchange(tile, next) != next) is_changed = is_in_doubt(next);
        return is_changed;
    };
    for (std::uint32_t index = count_of(corridor.polygons); index-- > 0;) {
        const bool doubtful = may_differ(index) || (index > 0 && may_differ(index - 1));
        if (doubtful && corridor.exit_of(view, index).place.tile == nullptr) return index;
    }
    return none;
}

std::uint32_t first_known_break(const MeshView& view, const Errand& errand) {
    return first_break(view, errand.corridor, [&](MeshTilePos tile) { return errand.doubt.holds(tile); });
}

void queue_mend(CrowdData& crowd, std::uint32_t index, std::uint32_t broken) {
    Errand& errand = crowd.errands[index];
    if (broken == none || errand.mending) return;
    const Layout& layout = crowd.mesh.layout;
    const Place place = errand.corridor.polygons[broken].key.in(crowd.mesh);
    const VecXZ at = layout.to_lattice(crowd.agents[index].position);
    const double quanta = place.tile == nullptr ? 0 : length(place.face().bounds().nearest(at) - at);
    const auto metres = static_cast<float>(quanta * layout.quantum);
    if (errand.break_distance >= 0 && errand.break_distance <= 2 * metres + 1) return;
    errand.break_distance = metres;
    crowd.planner.breaks.push({metres, index});
}

/// The path's last polygon may have been made again.
void find_end(const MeshView& view, PathCorridor& corridor) {
    if (find_again(view, corridor.polygons.front().key, corridor.end).place.tile != nullptr) return;
    const Place place = spot_underfoot(view, corridor.end).place;
    if (place.tile == nullptr) return;
    corridor.polygons.insert(corridor.polygons.begin(), {PolygonKey::of(place)});
    corridor.drop_loops(0, 1);
}

}  // namespace

void check_path(CrowdData& crowd, std::uint32_t index, const PendingChanges* changes) {
    Agent& agent = crowd.agents[index];
    Errand& errand = crowd.errands[index];
    PathCorridor& corridor = errand.corridor;
    if (agent.parked || corridor.empty()) return;
    const MeshView view = crowd.view_of(agent);
    const MeshTilePos last = corridor.polygons.front().key.tile;
    if (changes == nullptr || changes->touch(last, last)) find_end(view, corridor);
    const auto is_changed = [&](MeshTilePos tile) {
        return changes == nullptr || changes->touch(tile, tile);
    };
    const std::uint32_t broken = first_break(view, corridor, is_changed);
    if (changes != nullptr && (broken != none || is_changed(errand.polygon.tile))) agent.credit = 0;
    if (broken == none) return;
    MeshTilePos tile = corridor.polygons[broken].key.tile;
    if (!errand.awaits_mend()) errand.doubt = {tile, tile};
    errand.doubt.include(tile);
    for (const PathCorridor::Entry& entry : std::span(corridor.polygons).first(broken)) {
        if (std::exchange(tile, entry.key.tile) != entry.key.tile && is_changed(tile))
            errand.doubt.include(tile);
    }
    queue_mend(crowd, index, broken);
}

void check_room(CrowdData& crowd, std::uint32_t index, const PendingChanges& changes) {
    Agent& agent = crowd.agents[index];
    const Errand& errand = crowd.errands[index];
    const MeshView view = crowd.view_of(agent);
    if (agent.parked || errand.corridor.empty() || errand.wants_path || errand.awaits_mend() ||
        !view.is_wide())
        return;
    const std::span<const PathCorridor::Entry> polygons = errand.corridor.polygons;
    const auto is_changed = [&](const PathCorridor::Entry& entry) {
        const Place place = entry.key.in(crowd.mesh);
        if (place.tile == nullptr) return true;
        const TileSpan near =
            TileSpan::under(place.face().bounds().grown(2 * view.size.margin), view.layout());
        return changes.touch(near.low, near.high);
    };
    const auto last = std::ranges::find_if(polygons, is_changed);
    if (last == polygons.end()) return;
    const auto first = std::ranges::find_if(polygons.rbegin(), polygons.rend(), is_changed).base() - 1;
    if (first + 1 == polygons.end()) agent.credit = 0;
    if (!has_room_along(view, crowd.workers[0].wide_path.widener, errand.corridor, crowd.spot_of(agent),
                        static_cast<std::uint32_t>(first - polygons.begin()),
                        static_cast<std::uint32_t>(last - polygons.begin())))
        ask_for_path(crowd, index);
}

void check_mended_path(CrowdData& crowd, std::uint32_t index) {
    const Agent& agent = crowd.agents[index];
    if (!agent.parked)
        queue_mend(crowd, index, first_known_break(crowd.view_of(agent), crowd.errands[index]));
}

std::optional<Breach> find_breach(const CrowdData& crowd, std::uint32_t index) {
    const Agent& agent = crowd.agents[index];
    const PathCorridor& corridor = crowd.errands[index].corridor;
    const MeshView view = crowd.view_of(agent);
    const std::uint32_t broken = first_known_break(view, crowd.errands[index]);
    if (broken == none) return std::nullopt;
    const auto exit_of = [&](std::uint32_t polygon) {
        const Spot exit = corridor.exit_of(view, polygon);
        return exit.place.tile == nullptr || polygon == 0 ? exit : view.spot(exit.place, exit.at);
    };
    // A polygon more on each side lets the new stretch leave and join the old one at a shallow angle.
    Breach breach{broken + 3 < corridor.polygons.size() ? exit_of(broken + 2) : crowd.spot_of(agent)};
    int sound = 0;
    for (std::uint32_t polygon = broken; polygon-- > 0 && sound < 2;) {
        breach.to = exit_of(polygon);
        const bool is_of_use = breach.to.place.tile != nullptr && breach.to.place != breach.from.place &&
                               view.island_of(breach.to.place) == view.island_of(breach.from.place);
        sound = is_of_use ? sound + 1 : 0;
    }
    if (sound == 0) breach.to = {};
    return breach;
}

double mending_limit(const MeshView& view, const Breach& breach) {
    const double quanta =
        detour_ratio * length(breach.to.at - breach.from.at) + detour_cells * view.layout().cell_quanta;
    return quanta * std::max(view.rate(breach.from.place), view.rate(breach.to.place));
}

}  // namespace wend::detail
