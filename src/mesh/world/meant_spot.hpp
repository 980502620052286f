// Finds the ground that a person would mean by a position: on its side of the walls, on its storey, and on
// the floor before the furniture.
#pragma once

#include "mesh/world/locate.hpp"

namespace wend::detail {

struct MeantSpot : Spot {
    /// No ground in reach is on the position's side of the walls, so this is only the nearest beyond them.
    bool walled_off = false;
};

/// The rest of `meant_spot`, given the nearest ground, whose tile knows its barriers.
MeantSpot weigh_ground(const MeshView& view, Vec3 position, Reach reach, const Spot& nearest);

/// For a finite position. Its tile is null if no ground is in reach. Where tiles do not know their barriers,
/// it is `nearest_spot`.
inline MeantSpot meant_spot(const MeshView& view, Vec3 position, Reach reach) {
    const Spot spot = spot_stood_over(view, position, reach);
    const Walker& walker = view.layout().settings.walker;
    const double drop = position.y - spot.position.y;
    const bool stands =
        plan(spot.position) == plan(position) && drop >= -walker.climb / 2 && drop <= walker.height;
    if (stands || reach.across == 0 || spot.place.tile == nullptr ||
        !spot.place.tile->baked().barriers.are_known())
        return {spot};
    return weigh_ground(view, position, reach, spot);
}

}  // namespace wend::detail
