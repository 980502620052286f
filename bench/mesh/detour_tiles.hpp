#pragma once

#include "bench/peer/recast_mesh.hpp"

namespace wend::peer {

struct TileTiming {
    double seconds = 0;
    std::size_t tiles = 0;
    std::size_t polygons = 0;
};

/// Allocates, copies and adds each of a mesh's tiles to an empty Detour mesh, ordered by x and then z.
TileTiming time_adding_tiles(const RecastMesh& mesh);

}  // namespace wend::peer
