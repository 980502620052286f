// A corridor says which way round things a walker goes. These find a wide body's way along it.
#pragma once

#include "mesh/clearance/widener.hpp"
#include "mesh/corridor/path_corridor.hpp"

namespace wend::detail {

/// Where a wide body heads next.
struct Sighting {
    VecXZ at;
    VecXZ onward;         ///< The direction from there; zero if that is not known.
    bool is_end = false;  ///< Of the corridor.
};

/// Those that the body has walked by leaving its path, and joining it again farther on.
void drop_needless_loops(const MeshView& view, Widener& widener, PathCorridor& corridor);

/// For a body at a spot of the corridor's last polygon, whose first bend is known. It skips points within
/// `reached` quanta, and looks no farther than `sight`. It straightens the corridor where that bends in the
/// open.
Sighting wide_heading(const MeshView& view, Widener& widener, PathCorridor& corridor, const Spot& walker,
                      Bend first, double reached, double sight = infinity);

/// Makes the widener's guide of the corridor's bends, from the last that comes before one of its entries to
/// the first that is past another. Gives the last bend.
Bend trace(const MeshView& view, Widener& widener, const PathCorridor& corridor, const Spot& walker,
           std::uint32_t first = none, std::uint32_t last = 0);

/// Whether the body still fits along the corridor between those entries, and at its end if that is one.
bool has_room_along(const MeshView& view, Widener& widener, const PathCorridor& corridor, const Spot& walker,
                    std::uint32_t first = none, std::uint32_t last = 0);

}  // namespace wend::detail
