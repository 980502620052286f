#pragma once

#include <wend/graph.hpp>

#include <vector>

namespace wend::scenes {

struct Roads {
    std::vector<Vec3> nodes;
    std::vector<GraphEdge> edges;
};

/// Winding roads between `side` by `side` junctions that are about 100 m apart. The junctions are the first
/// nodes, row by row. Some roads are missing and some are one-way, but every node can reach every other.
Roads country_roads(std::uint32_t side, std::uint64_t seed = 1);

}  // namespace wend::scenes
