#pragma once

#include "mesh/corridor/corridor_search.hpp"
#include "mesh/query/random_points.hpp"
#include "mesh/query/snap.hpp"
#include "mesh/query/surroundings.hpp"
#include "mesh/search/path_query.hpp"
#include "motion/batch.hpp"

namespace wend::detail {

struct QueryData {
    QueryData(const MeshData& source, Memory* memory)
        : mesh(source),
          raycaster(memory),
          corridors(memory),
          surroundings(memory),
          random_points(memory),
          destinations(memory),
          wide_path(memory),
          paths(source, raycaster, destinations, wide_path, memory),
          batch(memory),
          spare_route(memory),
          spare_corridor(memory) {}

    /// For options that have been checked.
    [[nodiscard]] MeshView view(const QueryOptions& options) const { return view_for(mesh, options); }

    /// To where the options' body fits.
    Result<MeantSpot> snap(const MeshPoint& point, const QueryOptions& options, const char* name) {
        return destinations.fitter.snap(mesh, point, options, name);
    }

    /// Replaces `out` with the way to a goal, or as near to it as there is one, and says which.
    Result<PathStatus> find_corridor(const MeshView& view, const Spot& start, const Spot& target, Reach reach,
                                     PathCorridor& out) {
        auto [goal, status, link] = destinations.choose(view, start, target, reach);
        if (CorridorSearch::go_straight(view, start, goal, raycaster, out)) {
            out.go_on_by(link, goal.position);
            return status;
        }
        corridors.begin(view, {&start, 1}, goal);
        corridors.advance(view, unlimited);
        meter.counters.expanded += corridors.expanded();
        if (!corridors.has_path() && view.is_hindered())
            status = corridors.fall_short(view, destinations.shortfall, status, target.position);
        if (!corridors.corridor_from(view, 0, out))
            return Error(ErrorCode::unreachable, "no path from ", start.position, " to ", goal.position);
        out.go_on_by(link, goal.position);
        return status;
    }

    const MeshData& mesh;
    Raycaster raycaster;
    CorridorSearch corridors;
    Surroundings surroundings;
    RandomPoints random_points;
    Destinations destinations;
    WidePath wide_path;
    PathQuery paths;
    Batch<MeshQuery> batch;
    Route spare_route;
    PathCorridor spare_corridor;
    Meter meter;
};

}  // namespace wend::detail
