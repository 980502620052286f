// A*, with each cluster keeping its neighbour's last turning point while the line to that passes through the
// passage between them, much as in Theta* (Nash and others). Sums of steps from tile to tile would favour the
// axes, and send a walker up to 45 degrees astray.
#include "mesh/stream/coarse_path.hpp"

#include <wend/mesh/filter.hpp>

namespace wend::detail {
namespace {

struct Pass {
    VecXZ at;
    bool straight = false;
};

/// The point of a passage that makes the path from `a` to `b` shortest.
Pass pass_through(const Passage& passage, VecXZ a, VecXZ b) {
    const VecXZ side = passage.to - passage.from;
    if (length_squared(side) == 0) return {passage.from};
    const double a_off = cross(side, a - passage.from);
    const double b_off = cross(side, b - passage.from);
    const double apart = std::abs(a_off) + std::abs(b_off);
    const VecXZ meeting = apart == 0 ? a : lerp(a, b, std::abs(a_off) / apart);
    const double along = dot(meeting - passage.from, side) / length_squared(side);
    if (along <= 0) return {passage.from};
    if (along >= 1) return {passage.to};
    return {passage.from + side * along, a_off * b_off <= 0};
}

double cost_from(const ClusterLabel& label, double rate, VecXZ at) {
    return label.root_cost + rate * length(at - label.root);
}

double capped(double cost) { return std::min(cost, ClusterLabel::unknown / 2); }

CoarsePath::Estimate estimate_from(const MeshView& view, VecXZ start) {
    const Stream& stream = *stream_of(view.mesh);
    CoarsePath::Estimate estimate{start, ClusterLabel::unknown};
    for (int area = 1; area <= max_area; ++area)
        estimate.rate = std::min(estimate.rate, view.filter.rate(area));
    Rect ends;
    const auto add = [&](VecXZ end) {
        ends.include(end);
        estimate.to_shortcut = std::min(estimate.to_shortcut, length(end - start));
    };
    for (const std::uint32_t link : stream.baked_shortcuts()) {
        for (const Atlas::LinkEnd& end : stream.file().atlas().link(link).ends) add(end.at.vec());
    }
    stream.amendments().for_each_shortcut([&](const LooseLink& loose) {
        for (const LooseLink::End& end : loose.ends) {
            if (end.cluster.exists()) add(view.layout().to_lattice(end.position));
        }
    });
    if (ends.empty()) return estimate;
    estimate.low = ends.min;
    estimate.high = ends.max;
    return estimate;
}

/// Some polygon of a cluster. Its tile is null unless that is resident.
Place place_in(const MeshData& mesh, Cluster cluster) {
    const Tile* const tile = mesh.tiles().find(cluster.tile);
    std::uint32_t group = none;
    for (std::uint32_t polygon = 0; tile != nullptr && polygon < tile->faces.size(); ++polygon) {
        const Place place{tile, polygon};
        if (std::exchange(group, place.face().group) != place.face().group &&
            cluster_of(mesh, place) == cluster)
            return place;
    }
    return {};
}

/// The point of a polygon's group that is nearest a position.
Spot nearest_in_group(const MeshView& view, Place place, Vec3 position) {
    const Preview resident(view.mesh, &view.mesh.memory);
    const Approach approach = approach_in(resident, *place.tile, resident.cluster_of(place), position);
    if (!approach.mark.cluster.exists()) return view.spot(place, place.edges().front().start());
    return {{place.tile, approach.polygon},
            view.layout().to_lattice(approach.mark.position),
            approach.mark.position};
}

/// The point of a polygon's group, on a passage out of it, that is nearest `at`.
Spot spot_on(const MeshView& view, Place place, const Passage& passage, VecXZ at) {
    const Tile& tile = *place.tile;
    Spot best;
    double least = infinity;
    const bool is_seam = passage.side < side_count;
    for (const SeamSpan& span : is_seam ? tile.seams_on(passage.side) : std::span<const SeamSpan>()) {
        const Place on{&tile, tile.shape.corners[span.corner].polygon};
        const Rect open = Rect{on_side(tile.origin, passage.side, span.low, view.layout()).vec(),
                               on_side(tile.origin, passage.side, span.high, view.layout()).vec()}
                              .within({passage.from, passage.to});
        const double squared = length_squared(open.nearest(at) - at);
        if (on.face().group != place.face().group || open.empty() || squared >= least) continue;
        least = squared;
        best = view.spot(on, open.nearest(at));
    }
    if (best.place.tile != nullptr) return best;
    return nearest_in_group(view, place, view.layout().to_world(at, passage.height));
}

}  // namespace

double CoarsePath::Estimate::to(VecXZ at) const {
    const double direct = length(at - start);
    if (direct <= to_shortcut) return rate * direct;
    return rate * std::min(direct, to_shortcut + length(Rect{low, high}.nearest(at) - at));
}

void CoarsePath::begin(const MeshView& view, VecXZ start, const Mark& goal) {
    labels.clear();
    estimate = estimate_from(view, start);
    if (!goal.cluster.exists()) return;
    const std::uint32_t number = labels.meet(goal.cluster);
    labels[number].root = view.layout().to_lattice(goal.position);
    labels[number].root_cost = 0;
    labels.lower_key(number, 0);
}

/// A cluster keeps the root that is best for its centre, and is queued by the best path to the start that
/// enters it. So on open ground only the clusters along the straight line are settled.
void CoarsePath::relax(const MeshView& view, const ClusterLabel& here, double rate, const Passage& passage) {
    const Site& site = passage.other;
    const std::uint32_t number = labels.meet(site.cluster);
    ClusterLabel& other = labels[number];
    if (other.turn != none) return;
    VecXZ root = here.root;
    double cost = here.root_cost;
    double key = 0;
    if (passage.link.exists()) {
        root = view.layout().to_lattice(passage.link.landing);
        cost = cost_from(here, rate, passage.from) + passage.link.cost * view.filter.rate(passage.link.area);
        key = cost + estimate.to(root);
    } else {
        const Pass onward = pass_through(passage, here.root, estimate.start);
        const Pass pass = onward.straight ? onward : pass_through(passage, here.root, site.centre);
        key = cost_from(here, rate, onward.at) + estimate.to(onward.at);
        if (!pass.straight || site.rate != rate) {
            root = pass.at;
            cost = cost_from(here, rate, pass.at);
        }
    }
    if (other.root_cost == ClusterLabel::unknown ||
        cost + site.rate * length(site.centre - root) < cost_from(other, site.rate, site.centre)) {
        other.root = root;
        other.root_cost = capped(cost);
    }
    labels.lower_key(number, capped(key));
}

bool CoarsePath::step(const MeshView& view) {
    const std::uint32_t number = labels.settle_next();
    if (number == none) return false;
    const ClusterLabel here = labels[number];
    const WorldGraph graph(view);
    const std::optional<Site> site = graph.site_of(here.cluster);
    if (!site) return true;
    graph.list_passages(here.cluster, WorldGraph::Heading::in, passages_);
    for (const Passage& passage : passages_) relax(view, here, site->rate, passage);
    return true;
}

/// Of the passages to clusters that were settled earlier, the best from a point.
CoarsePath::Hop CoarsePath::best_hop(const MeshView& view, const ClusterLabel& here, VecXZ at) {
    const WorldGraph graph(view);
    const std::optional<Site> site = graph.site_of(here.cluster);
    if (!site) return {};
    graph.list_passages(here.cluster, WorldGraph::Heading::out, passages_);
    Hop best;
    double least = infinity;
    for (const Passage& passage : passages_) {
        const ClusterLabel* const next = labels.find(passage.other.cluster);
        if (next == nullptr || next->turn >= here.turn) continue;
        const FarLink& link = passage.link;
        const VecXZ through = pass_through(passage, at, next->root).at;
        const double cost = site->rate * length(through - at) +
                            (link.exists() ? link.cost * view.filter.rate(link.area) : 0) +
                            cost_from(*next, passage.other.rate,
                                      link.exists() ? view.layout().to_lattice(link.landing) : through);
        if (cost >= least) continue;
        least = cost;
        best = {&passage, through};
    }
    return best;
}

/// Walks from cluster to cluster until resident ground does not lead to the next.
std::optional<WorldExit> CoarsePath::exit(const MeshView& view, const Spot& start,
                                          const ReachableIslands& reachable, Vec3 goal) {
    Place place = start.place;
    VecXZ at = start.at;
    for (const ClusterLabel* here = labels.find(cluster_of(view.mesh, place)); here != nullptr;) {
        if (here->turn == 0) return WorldExit{nearest_in_group(view, place, goal)};
        const auto [passage, through] = best_hop(view, *here, at);
        if (passage == nullptr) break;
        const Place next = place_in(view.mesh, passage->other.cluster);
        if (next.tile == nullptr || !view.filter.allows(next.face()) ||
            !reachable.holds(view.island_of(next)))
            return WorldExit{spot_on(view, place, *passage, through), passage->link};
        place = next;
        at = passage->link.exists() ? view.layout().to_lattice(passage->link.landing) : through;
        here = labels.find(passage->other.cluster);
    }
    return std::nullopt;
}

}  // namespace wend::detail
