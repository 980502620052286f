#include "mesh/search/shortfall.hpp"

#include "mesh/stream/frontier.hpp"

namespace wend::detail {

void Shortfall::find_frontier(const MeshView& view, VecXZ goal) {
    frontier_.clear();
    if (!view.mesh.source || keeps_to_resident) return;
    view.mesh.tiles().for_each([&](const Tile& tile) {
        for_each_crossing(view.mesh, tile, [&](const SeamCrossing& crossing) {
            if (!view.filter.allows(crossing.place.face())) return;
            const Spot spot = fitter_.nearest(
                view, view.spot(crossing.place, lerp(crossing.from, crossing.to, 0.5)), link_shift(view));
            if (spot.place.tile != nullptr) frontier_.push_back(spot);
        });
    });
    std::ranges::sort(frontier_, {}, [&](const Spot& spot) {
        return std::tuple(length_squared(spot.at - goal), spot.at.x, spot.at.z, spot.position.y,
                          spot.place.tile->shape.coord, spot.place.polygon);
    });
}

/// Otherwise no tile that is loaded later can open a way to it.
bool Shortfall::leads_off_resident_tiles(const MeshView& view, const Spot& goal) {
    if (!fitter_.fits(view, goal)) return false;
    from_goal_.forget_links(view);
    from_goal_.begin(view, goal, frontier_, tree_, {.links = LinkUse::backwards, .nearest = true});
    from_goal_.advance(view, tree_, unlimited);
    return from_goal_.cost_to(from_goal_.nearest_goal()) < infinity;
}

Spot Shortfall::nearest_reached(const MeshView& view, const PortalSearch& search, const Spot& start,
                                Vec3 wanted) {
    const Layout& layout = view.layout();
    const VecXZ target = layout.to_lattice(wanted);
    Spot best = start;
    double least = length(start.position - wanted) * layout.quanta_per_metre;
    ranks_.clear();
    for (std::uint32_t node = 0; node < search.node_count(); ++node) {
        const double bound =
            length(search.reached(view, node).place.face().bounds().nearest(target) - target);
        if (bound < least) ranks_.emplace_back(bound, node);
    }
    std::ranges::make_heap(ranks_, std::greater());
    for (; !ranks_.empty() && ranks_.front().first < least; ranks_.pop_back()) {
        std::ranges::pop_heap(ranks_, std::greater());
        const Spot reached = search.reached(view, ranks_.back().second);
        const std::optional<VecXZ> at = fitter_.nearest_in(view, reached.place, target, least, reached.at);
        if (!at) continue;
        const Spot spot = view.spot(reached.place, *at);
        const double quanta = length(spot.position - wanted) * layout.quanta_per_metre;
        if (quanta < least) best = spot;
        least = std::min(least, quanta);
    }
    return best;
}

PathEnd Shortfall::settle(const MeshView& view, PortalSearch& search, const TurnTree& tree, const Spot& start,
                          const PathEnd& aim, Vec3 wanted) {
    find_frontier(view, aim.spot.at);
    if (!frontier_.empty() &&
        (aim.status == PathStatus::not_resident || leads_off_resident_tiles(view, aim.spot))) {
        for (const Spot& spot : frontier_) {
            if (search.end_at(view, spot, tree)) return {spot, PathStatus::not_resident};
        }
    }
    const Spot nearest = nearest_reached(view, search, start, wanted);
    search.end_at(view, nearest, tree);
    return {nearest, PathStatus::partial};
}

}  // namespace wend::detail
