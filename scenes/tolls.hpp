// What makes some ways over a level cheaper or dearer than their length.
#pragma once

#include <wend/base/random.hpp>

#include "scenes/level.hpp"

namespace wend::scenes {

struct Tolls {
    static constexpr int patch_area = 2;
    /// What a teleporter costs for each metre between its ends.
    static constexpr double teleporter_rate = 0.01;

    std::vector<std::vector<VecXZ>> patches;  ///< Convex outlines, which paint `patch_area` at every height.
    double patch_rate = 1;                    ///< What a metre of them costs.
    std::vector<Link> teleporters;

    /// The least that a metre costs anywhere.
    [[nodiscard]] double cheapest_rate() const;
};

/// Straight roads at cost 0.5, each 4 m wide and right across the bounds at any angle: one for each 40 m of
/// their width.
Tolls roads_across(const Box& bounds);

/// Discs of 12 sides, at random.
struct Discs {
    double rate = 1;
    double area_each = 60;  ///< There is one for so many square metres of the bounds.
    double least_radius = 1;
    double most_radius = 4;
};
Tolls discs_over(const Box& bounds, const Discs& discs);

/// Two-way links, each between two points that `draw` gives.
Tolls teleporters(std::size_t count, const std::function<Vec3(Random&)>& draw);

}  // namespace wend::scenes
