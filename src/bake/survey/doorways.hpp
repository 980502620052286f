#pragma once

#include "bake/survey/survey.hpp"

namespace wend::detail {

/// What is found of the holes in a level's walls that have a door's size and start at a floor.
struct Doorways {
    bool any = false;
    bool into_a_room = false;  ///< One has a ceiling of a room's height beside it.
};

/// `metres` is the length of its unit. It tries a few dozen places, so it may miss those of a large level.
Doorways find_doorways(std::span<const LevelPart> level, bool z_up, double metres = 1);

}  // namespace wend::detail
