// Finds the ground that a person would mean by a position: on its side of the walls, on its storey, and on
// the floor before the furniture.
#pragma once

#include "mesh/world/locate.hpp"

namespace wend::detail {

struct MeantSpot : Spot {
    /// No ground in reach is on the position's side of the walls, so this is only the nearest beyond them.
    bool walled_off = false;
};

/// The rest of `meant_spot`, for a position that its column does not hold.
MeantSpot meant_spot_off_ground(const MeshView& view, Vec3 position, Reach reach, const Column& column);

/// For a finite position. Its tile is null if no ground is in reach. Where tiles do not know their barriers,
/// it is `nearest_spot`.
inline MeantSpot meant_spot(const MeshView& view, const Vec3& position, Reach reach) {
    const Column column = column_at(view, position, reach.vertical);
    if (column.holds(position, view.layout().settings.walker)) return {column.spot(position)};
    return meant_spot_off_ground(view, position, reach, column);
}

}  // namespace wend::detail
