#pragma once

#include <wend/mesh/settings.hpp>

#include "bake/houses/building.hpp"

namespace wend::testing {

struct House {
    Building building;
    Transform placement;  ///< Where it stands in the world: a turn about y, and a move.
    MeshSettings settings;
};

/// Two or three storeys of four furnished rooms, with a stair hall from each to the next. It is scaled to the
/// radius of its walker, who is usually the default person.
House generate_house(std::uint64_t seed);

}  // namespace wend::testing
