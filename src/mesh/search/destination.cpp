#include "mesh/search/destination.hpp"

namespace wend::detail {

bool Destinations::needs_exit(const MeshView& view, const Spot& start, const Spot& goal) {
    return view.mesh.source && stream_of(view.mesh)->absent_count() != 0 &&
           (goal.place.tile == nullptr || !reachable_islands.joins(view, start.place, goal.place));
}

Destination Destinations::choose_on_islands(const MeshView& view, const Spot& start, const Spot& goal,
                                            ExitSearch& search) {
    const bool resident = goal.place.tile != nullptr;
    if (resident && reachable_islands.joins(view, start.place, goal.place)) return {goal};
    if (!resident) reachable_islands.explore(view, start.place);
    if (view.mesh.source && stream_of(view.mesh)->absent_count() != 0) {
        if (const std::optional<WorldExit> exit = search.exit(view, start, reachable_islands))
            return {exit->spot, search.state.is_unreachable ? PathStatus::partial : PathStatus::not_resident,
                    exit->link};
    }
    return {nearest_reachable(view.as_baked(), start, goal, &reachable_islands), PathStatus::partial};
}

Destination Destinations::choose(const MeshView& view, const Spot& start, const Spot& goal, Reach reach,
                                 ExitSearch& search) {
    Destination chosen = choose_on_islands(view, start, goal, search);
    if (!view.size.is_larger || fitter.fits(view, chosen.spot)) return chosen;
    const bool is_unsure = chosen.status == PathStatus::not_resident ||
                           is_near_absent_tile(view.mesh, chosen.spot.at, view.size.margin);
    const Spot fitted = fitter.nearest(view, chosen.spot, reach_to_fit(view, reach));
    if (fitted.place.tile != nullptr) chosen.spot = fitted;
    chosen.status = is_unsure ? PathStatus::not_resident : PathStatus::partial;
    return chosen;
}

Destination Destinations::choose(const MeshView& view, const Spot& start, const Spot& goal, Reach reach) {
    if (needs_exit(view, start, goal)) {
        std::uint64_t budget = unlimited;
        exit_search.begin(view, start, goal);
        exit_search.advance(view, reach, budget);
    }
    return choose(view, start, goal, reach, exit_search);
}

}  // namespace wend::detail
