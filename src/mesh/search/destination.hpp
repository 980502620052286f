#pragma once

#include "mesh/query/snap.hpp"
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
    const MeantSpot spot = meant_spot(view, position, reach);
    if (spot.place.tile != nullptr && !spot.walled_off &&
        !(view.mesh.source && may_be_absent(view, position, reach, spot)))
        return spot;
    return {{}, view.layout().to_lattice(position), position};
}

/// Decides where a path can end.
struct Destinations {
    explicit Destinations(Memory* memory) : reachable_islands(memory), exit_search(memory) {}

    /// Moves the goal to where resident ground lets the path end, and says what such a path is.
    PathStatus choose(const MeshView& view, const Spot& start, Spot& goal, Reach reach) {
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

    ReachableIslands reachable_islands;
    ExitSearch exit_search;
};

}  // namespace wend::detail
