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

/// Where a path over resident ground is to end.
struct Destination {
    Spot spot;
    PathStatus status = PathStatus::complete;
    FarLink link{};  ///< The path goes on from there by this, if it exists.
};

/// Decides where a path can end.
struct Destinations {
    explicit Destinations(Memory* memory)
        : reachable_islands(memory), exit_search(memory), fitter(memory), shortfall(memory) {}

    /// Whether a path may end at a goal as it is. For a hindered body only a search can say that one does.
    bool admits(const MeshView& view, const Spot& start, const Spot& goal) {
        return goal.place.tile != nullptr && reachable_islands.joins(view, start.place, goal.place) &&
               (!view.size.is_larger || fitter.fits(view, goal));
    }

    /// Whether only a search of the whole world can tell where to head.
    bool needs_exit(const MeshView& view, const Spot& start, const Spot& goal);

    /// Moves the goal to where resident ground lets the path end, and says what such a path is. If the body
    /// has no room in reach of that, it stays where no search will get to it. When it `needs_exit`, `search`
    /// must cover the start.
    Destination choose(const MeshView& view, const Spot& start, const Spot& goal, Reach reach,
                       ExitSearch& search);
    /// The same, after any search that it needs, which has no budget.
    Destination choose(const MeshView& view, const Spot& start, const Spot& goal, Reach reach);

    ReachableIslands reachable_islands;
    ExitSearch exit_search;
    Fitter fitter;
    Shortfall shortfall;

private:
    Destination choose_on_islands(const MeshView& view, const Spot& start, const Spot& goal,
                                  ExitSearch& search);
};

}  // namespace wend::detail
