#pragma once

#include "mesh/line_walk.hpp"
#include "mesh/path_search.hpp"

namespace wend::detail {

/// Finds the corners of a way between two spots on one island.
class PathFinder {
public:
    explicit PathFinder(Memory* memory)
        : search_(memory), tree_(memory), legs_(memory), pins_(memory), corners_(memory) {}

    void reserve(std::size_t slots, std::size_t nodes);

    /// First the start and last the goal, each in the polygon that the way leaves it by. Empty if the
    /// search fails. Adds the nodes that it expands to `expanded`.
    std::span<const Spot> find(const View& view, const Spot& start, const Spot& goal, LineWalk& walk,
                               std::uint64_t& expanded);

private:
    double pull_tight(const View& view, VecXZ start, VecXZ goal);
    void refract(const View& view, std::uint32_t last);
    double relax_pins(const View& view, VecXZ start, VecXZ goal);
    void list_corners(const View& view, const Spot& start, const Spot& goal);
    void add_corner(const View& view, const Spot& corner);

    PathSearch search_;
    TurnTree tree_;
    Vector<Leg> legs_;
    Vector<VecXZ> pins_;  ///< For each leg that is pinned, where.
    Vector<Spot> corners_;
    std::uint32_t end_turn_ = 0;
};

}  // namespace wend::detail
