#pragma once

#include "bake/houses/building.hpp"

namespace wend::testing {

struct Stairs {
    enum class Plan : std::uint8_t { straight, quarter_turn, half_turn, winding, spiral };
    enum class Build : std::uint8_t {
        solid,    ///< Each step stands on the floor.
        stacked,  ///< Each is one rise thick.
        nested,   ///< Each stands on the floor, and runs on inside the next.
        planks,   ///< Thin treads with no risers.
        sheets,   ///< One-sided treads and risers.
    };
    enum class Sides : std::uint8_t { open, walls, rails, balusters, stringers };

    Plan plan = Plan::straight;
    Build build = Build::solid;
    Sides sides = Sides::open;
    double width = 1;     ///< Metres clear between the sides.
    double rise = 0.19;   ///< Metres a step.
    double going = 0.25;  ///< Metres from nosing to nosing, where the flight is straight.
    double nosing = 0;    ///< Metres that a tread overhangs the one below. Under 0, planks have gaps.
    double newel = 0.2;   ///< The radius of a spiral's post or well, in metres.
    double headroom = 0;  ///< Metres from the nosings up to a ceiling over a straight flight; 0 for none.
    int steps = 14;       ///< At least 8, with the landing at the top.
    bool mirrored = false;
};

inline constexpr std::array stair_plans{Stairs::Plan::straight, Stairs::Plan::quarter_turn,
                                        Stairs::Plan::half_turn, Stairs::Plan::winding, Stairs::Plan::spiral};
inline constexpr std::array stair_builds{Stairs::Build::solid, Stairs::Build::stacked, Stairs::Build::nested,
                                         Stairs::Build::planks, Stairs::Build::sheets};
inline constexpr std::array stair_sides{Stairs::Sides::open, Stairs::Sides::walls, Stairs::Sides::rails,
                                        Stairs::Sides::balusters, Stairs::Sides::stringers};

/// Such as "spiral planks rails".
std::string kind_of(const Stairs& stairs);

/// The stairs stand on y = 0. Their landing runs towards +x, and the middle of its end is over the origin.
void add_stairs(Building& building, const Stairs& stairs);
/// Of what `add_stairs` adds.
Box bounds_of(const Stairs& stairs);

}  // namespace wend::testing
