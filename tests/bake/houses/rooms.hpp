#pragma once

#include <wend/base/random.hpp>
#include <wend/mesh/settings.hpp>

#include "bake/houses/building.hpp"

namespace wend::testing {

/// A room that is centred on the origin, with its floor at y = 0.
struct Room {
    VecXZ half;         ///< Metres to the faces of its walls.
    double tuck = 0;    ///< Metres that the floor runs on under them.
    double slab = 0;    ///< The floor's thickness; 0 for a sheet.
    double height = 0;  ///< Metres to the ceiling.
};

/// Metres: a width that is often near the limits for a person, on either side of them.
double some_width(Random& random);
/// Metres: a height to pass under, likewise.
double some_headroom(Random& random, const Walker& walker);

/// Adds the room's floor, and something on it or in it that tests the walker, whose radius is a person's.
void furnish(Building& building, const Room& room, const Walker& walker, Random& random);

}  // namespace wend::testing
