#pragma once

#include "mesh/search/portal_search.hpp"

namespace wend::detail {

/// Where a path ends that cannot get to its goal.
struct PathEnd {
    Spot spot;
    PathStatus status = PathStatus::partial;
};

/// Ends a path whose body turned out too large for every way to a goal that the islands allowed.
class Shortfall {
public:
    explicit Shortfall(Memory* memory)
        : fitter_(memory), from_goal_(memory), tree_(memory), frontier_(memory), ranks_(memory) {}

    /// After an exhaustive search from `start` for `aim`, makes that search end as near as it can to
    /// `wanted`, or where it can best go on into tiles that are not loaded.
    PathEnd settle(const MeshView& view, PortalSearch& search, const TurnTree& tree, const Spot& start,
                   const PathEnd& aim, Vec3 wanted);

    bool keeps_to_resident = false;  ///< It is to seek no way on.

private:
    void find_frontier(const MeshView& view, VecXZ goal);
    bool leads_off_resident_tiles(const MeshView& view, const Spot& goal);
    Spot nearest_reached(const MeshView& view, const PortalSearch& search, const Spot& start, Vec3 wanted);

    Fitter fitter_;
    PortalSearch from_goal_;
    TurnTree tree_;
    Vector<Spot> frontier_;  ///< Where the body fits beside an absent tile's ground, the nearest first.
    Vector<std::pair<double, std::uint32_t>> ranks_;
};

}  // namespace wend::detail
