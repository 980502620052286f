#include "mesh/stream/exit_search.hpp"

#include <bit>
#include <tuple>

#include "mesh/stream/frontier.hpp"

namespace wend::detail {
namespace {

/// Of reading and measuring tiles, in nodes. It is the same when they are resident or the answer is at hand,
/// so that no slice depends on what was asked before.
constexpr std::uint64_t price_of_preview = 200;
/// One step in so many floods from the start, which ends the search early if that is shut in.
constexpr std::uint32_t flood_every = 8;
/// Tiles from a search's own start within which a cluster that it has met, but not settled, is served.
constexpr double company_tiles = 2;

std::uint64_t terms_of(const MeshView& view) {
    return mix(mix(view.filter.hash + std::bit_cast<std::uint64_t>(view.size.radius)) +
               std::bit_cast<std::uint64_t>(view.size.height));
}

/// Metres: no more than the distance from a position to a cluster.
double least_distance(const MeshData& mesh, Cluster cluster, Vec3 position) {
    if (cluster.is_summarised()) return 0;
    const Atlas::Node node = stream_of(mesh)->file().atlas().node(cluster.index);
    return distance_to_node(mesh, node, position, {infinity, infinity});
}

}  // namespace

void ExitSearch::begin(const MeshView& view, const Spot& start, const Spot& goal) {
    const bool is_resident = goal.place.tile != nullptr;
    reset();
    state = {.stage = Stage::placing,
             .asked = goal.position,
             .was_resident = is_resident,
             .terms = terms_of(view),
             .wiring = stream_of(view.mesh)->wiring(),
             .start = cluster_of(view.mesh, start.place),
             .goal = {is_resident ? cluster_of(view.mesh, goal.place) : Cluster{}, goal.position}};
    path.estimate = {start.at};
    flood.meet(state.start);
}

std::uint64_t ExitSearch::place_goal(const MeshView& view, Reach reach) {
    bool may_be_absent = false;
    if (!state.was_resident)
        for_each_node_near(view, state.asked, reach, [&](std::uint32_t, double) { may_be_absent = true; });
    const std::optional<Cluster> plain =
        may_be_absent ? Surveyor::plain_cluster(view, state.asked, reach) : std::nullopt;
    state.is_rough = plain.has_value();
    if (may_be_absent)
        state.goal = plain ? Mark{*plain, state.asked} : surveyor_.place_goal(view, state.asked, reach);
    state.end = state.goal;
    path.begin(view, path.estimate.start, state.goal);
    state.stage = Stage::searching;
    return may_be_absent && !plain ? price_of_preview : 1;
}

bool ExitSearch::has_settled_start() const {
    const ClusterLabel* const label = path.labels.find(state.start);
    return label != nullptr && label->turn != none;
}

std::uint64_t ExitSearch::search(const MeshView& view) {
    const bool is_first = state.stage == Stage::searching;
    if (is_first && !has_flooded() && ++state.steps % flood_every == 0) return spread(view);
    const bool is_shut_in = is_first && has_flooded() && flood.find(state.goal.cluster) == nullptr;
    if (is_shut_in || !path.step(view)) {
        state.is_unreachable = true;
        state.stage = is_first ? Stage::giving_up : Stage::done;
    } else if (has_settled_start()) {
        state.stage = Stage::done;
    }
    return 1;
}

std::uint64_t ExitSearch::spread(const MeshView& view) {
    WorldGraph(view).list_passages(flood[state.flooded++].cluster, WorldGraph::Heading::out, passages_);
    for (const Passage& passage : passages_) flood.meet(passage.other.cluster);
    if (state.stage == Stage::flooding) rank_flood(view);
    return 1;
}

/// Queues the cluster whose passages have just been followed, by the distance of its tile.
void ExitSearch::rank_flood(const MeshView& view) {
    const Layout& layout = view.layout();
    const VecXZ at = layout.to_lattice(state.goal.position);
    const std::uint32_t number = state.flooded - 1;
    flood.lower_key(number,
                    length(layout.extent_of(flood[number].cluster.tile).nearest(at) - at) * layout.quantum);
}

/// Between points that are just as near it chooses as `nearest_reachable` does.
void ExitSearch::offer_end(const MeshView& view, const Mark& mark) {
    const MeshTilePos centre = view.layout().tile_at(view.layout().to_lattice(state.goal.position));
    const auto rank = [&](const Mark& one) {
        const MeshTilePos tile = one.cluster.tile;
        const auto ring =
            static_cast<std::uint32_t>(std::max(std::abs(tile.x - centre.x), std::abs(tile.z - centre.z)));
        return std::tuple(distance(one.position, state.goal.position), std::bit_width(ring), tile,
                          one.cluster.index);
    };
    if (mark.cluster.exists() && (!state.end.cluster.exists() || rank(mark) < rank(state.end)))
        state.end = mark;
}

std::uint64_t ExitSearch::measure(const MeshView& view) {
    const Vec3 goal = state.goal.position;
    const double best = state.end.cluster.exists() ? distance(state.end.position, goal) + 1e-6 : infinity;
    const std::uint32_t number = flood.settle_next();
    if (number == none || flood[number].key > best) {
        path.begin(view, path.estimate.start, state.end);
        state.stage = Stage::falling_short;
        return 1;
    }
    const std::optional<Site> site = WorldGraph(view).site_of(flood[number].cluster);
    if (!site || least_distance(view.mesh, site->cluster, goal) > best) return 1;
    if (const std::optional<Approach> approach = surveyor_.approach(view.mesh, site->cluster, goal))
        offer_end(view, approach->mark);
    return price_of_preview;
}

/// The nearest point must be the same whether or not the goal's tile is resident, so the goal is now snapped.
std::uint64_t ExitSearch::give_up(const MeshView& view, Reach reach) {
    const bool is_rough = std::exchange(state.is_rough, false);
    if (is_rough) state.goal.position = surveyor_.place_goal(view, state.asked, reach).position;
    state.end = {};
    state.flooded = 0;
    state.stage = Stage::flooding;
    return is_rough ? price_of_preview : 1;
}

std::uint64_t ExitSearch::step(const MeshView& view, Reach reach) {
    switch (state.stage) {
        case Stage::placing:
            return place_goal(view, reach);
        case Stage::giving_up:
            return give_up(view, reach);
        case Stage::flooding:
            if (!has_flooded()) return spread(view);
            state.stage = Stage::measuring;
            return 1;
        case Stage::measuring:
            return measure(view);
        default:
            return search(view);
    }
}

bool ExitSearch::advance(const MeshView& view, Reach reach, std::uint64_t& budget) {
    while (state.stage != Stage::done && budget > 0) budget -= std::min(budget, step(view, reach));
    return state.stage == Stage::done;
}

bool ExitSearch::connects(const MeshView& view, const Spot& start, const Spot& goal, Reach reach) {
    begin(view, start, goal);
    while (state.stage <= Stage::searching) step(view, reach);
    return !state.is_unreachable;
}

bool ExitSearch::is_for(const MeshView& view) const {
    return state.stage != Stage::idle && state.terms == terms_of(view);
}

bool ExitSearch::is_current(const MeshView& view) const {
    return is_for(view) && state.wiring == stream_of(view.mesh)->wiring();
}

bool ExitSearch::may_lead_to(const MeshView& view, const Spot& goal, Reach reach) const {
    if (goal.place.tile != nullptr) return flood.find(cluster_of(view.mesh, goal.place)) != nullptr;
    const Stream& stream = *stream_of(view.mesh);
    bool found = false;
    for_each_node_near(view, goal.position, reach, [&](std::uint32_t node, double /*metres*/) {
        const MeshTilePos tile = stream.file().coord(stream.file().atlas().node(node).entry);
        const TileSummary* const summary = stream.amendments().summary(tile);
        found = found || flood.find({tile, node}) != nullptr;
        for (std::uint32_t group = 0; summary != nullptr && group < summary->groups.size(); ++group)
            found = found || flood.find(Cluster::of_group(tile, group)) != nullptr;
    });
    return found;
}

/// A start that its own start leads to, and that leads to its end, can get no nearer than that.
bool ExitSearch::covers(const MeshView& view, const Spot& start) const {
    if (state.stage != Stage::done) return false;
    const Cluster cluster = cluster_of(view.mesh, start.place);
    if (cluster == state.start) return true;
    const ClusterLabel* const label = path.labels.find(cluster);
    if (label == nullptr || (state.is_unreachable && flood.find(cluster) == nullptr)) return false;
    return label->turn != none ||
           length(start.at - path.estimate.start) <= company_tiles * view.layout().tile_quanta;
}

}  // namespace wend::detail
