#pragma once

#include "mesh/corridor_search.hpp"
#include "mesh/destination.hpp"
#include "mesh/path_finder.hpp"
#include "mesh/route_writer.hpp"
#include "mesh/scatter.hpp"
#include "mesh/snap.hpp"
#include "mesh/surroundings.hpp"
#include "motion/meter.hpp"

namespace wend::detail {

struct QueryData {
    QueryData(const MeshData& source, Memory* memory)
        : mesh(source),
          walk(memory),
          finder(memory),
          corridors(memory),
          writer(memory),
          surroundings(memory),
          scatter(memory),
          destinations(memory),

          spare_route(memory) {}

    /// For a filter that has been checked.
    [[nodiscard]] View view(int filter) const { return {mesh, mesh.rules[filter]}; }

    const MeshData& mesh;
    LineWalk walk;
    PathFinder finder;
    CorridorSearch corridors;
    RouteWriter writer;
    Surroundings surroundings;
    Scatter scatter;
    Destinations destinations;

    Route spare_route;
    Meter meter;
};

}  // namespace wend::detail
