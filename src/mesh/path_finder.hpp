#pragma once

#include "mesh/line_walk.hpp"
#include "mesh/path_search.hpp"

namespace wend::detail {

/// A corner of a way, in the polygon that the way leaves it by.
struct Waypoint : Spot {
    const Hop* hop = nullptr;  ///< The link from it to the next.
};

/// Finds the corners of a way between two spots that are known to be joined.
class PathFinder {
public:
    explicit PathFinder(Memory* memory)
        : search_(memory),
          tree_(memory),
          legs_(memory),
          pins_(memory),
          corners_(memory),
          all_legs_(memory),
          all_pins_(memory),
          way_(memory) {}

    void reserve(std::size_t slots, std::size_t nodes);

    /// First the start and last the goal. Empty if the search fails. Adds the nodes that it expands to
    /// `expanded`.
    std::span<const Waypoint> find(const View& view, const Spot& start, const Spot& goal, LineWalk& walk,
                                   std::uint64_t& expanded);

private:
    void join_walks(const View& view, Spot start, const Spot& goal);
    void add_walk(const Hop* then);
    double pull_tight(const View& view, VecXZ start, VecXZ goal);
    void refract(const View& view, std::uint32_t last);
    double relax_pins(const View& view, VecXZ start, VecXZ goal);
    void list_corners(const View& view, const Spot& start, const Spot& goal);
    void add_corner(const View& view, const Spot& corner);

    PathSearch search_;
    TurnTree tree_;
    Vector<Leg> legs_;    ///< Of one walk between links.
    Vector<VecXZ> pins_;  ///< For each leg that is pinned, where.
    Vector<Spot> corners_;
    std::uint32_t end_turn_ = 0;
    Vector<Leg> all_legs_;
    Vector<VecXZ> all_pins_;
    Vector<Waypoint> way_;
};

}  // namespace wend::detail
