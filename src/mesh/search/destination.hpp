#pragma once

#include "mesh/search/shortfall.hpp"
#include "mesh/stream/exit_search.hpp"
#include "mesh/stream/frontier.hpp"

namespace wend::detail {

/// As `snap`, but a goal on a tile that is not loaded, or one that is walled off, is a spot with no polygon.
inline Result<Spot> snap_goal(const MeshData& mesh, const MeshPoint& goal, const QueryOptions& options,
                              const char* name) {
    const Result<MeantSpot> spot = snap(mesh, goal, options, name);
    if (spot && !spot->walled_off) return Spot(*spot);
    if (!spot && spot.error().code() != ErrorCode::not_resident) return spot.error();
    return Spot{{}, mesh.layout.to_lattice(goal.position), goal.position};
}

/// The same for a position that has been checked, where no ground in reach is also a spot with no polygon.
inline Spot goal_near(const MeshView& view, Vec3 position, Reach reach) {
    const MeantSpot spot = meant_spot(view.as_baked(), position, reach);
    if (spot.place.tile != nullptr && !spot.walled_off &&
        !(view.mesh.source && may_be_absent(view.as_baked(), position, reach, spot)))
        return spot;
    return {{}, view.layout().to_lattice(position), position};
}

/// Decides where a path can end.
struct Destinations {
    explicit Destinations(Memory* memory)
        : reachable_islands(memory), exit_search(memory), fitter(memory), shortfall(memory) {}

    /// Whether a path may end at a goal as it is. For a hindered body only a search can say that one does.
    bool admits(const MeshView& view, const Spot& start, const Spot& goal) {
        return goal.place.tile != nullptr && reachable_islands.joins(view, start.place, goal.place) &&
               (!view.size.is_larger || fitter.fits(view, goal));
    }

    /// Moves the goal to where resident ground lets the path end, and says what such a path is. If the body
    /// has no room in reach of that, it stays where no search will get to it.
    PathStatus choose(const MeshView& view, const Spot& start, Spot& goal, Reach reach) {
        const PathStatus status = choose_on_islands(view.as_baked(), start, goal, reach);
        if (!view.size.is_larger || fitter.fits(view, goal)) return status;
        const bool is_unsure =
            status == PathStatus::not_resident || is_near_absent_tile(view.mesh, goal.at, view.size.margin);
        const Spot fitted = fitter.nearest(view, goal, reach_to_fit(view, reach));
        if (fitted.place.tile != nullptr) goal = fitted;
        return is_unsure ? PathStatus::not_resident : PathStatus::partial;
    }

    ReachableIslands reachable_islands;
    ExitSearch exit_search;
    Fitter fitter;
    Shortfall shortfall;

private:
    PathStatus choose_on_islands(const MeshView& view, const Spot& start, Spot& goal, Reach reach) {
        const bool resident = goal.place.tile != nullptr;
        if (resident && reachable_islands.joins(view, start.place, goal.place)) return PathStatus::complete;
        if (const std::optional<Spot> exit = exit_search.find(view, start, goal, reach)) {
            goal = *exit;
            return PathStatus::not_resident;
        }
        if (!resident) reachable_islands.explore(view, start.place);
        goal = nearest_reachable(view, start, goal, &reachable_islands);
        return PathStatus::partial;
    }
};

}  // namespace wend::detail
