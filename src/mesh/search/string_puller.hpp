#pragma once

#include "mesh/search/leg.hpp"
#include "mesh/search/waypoint.hpp"
#include "mesh/tile/cone.hpp"

namespace wend::detail {

/// Finds the cheapest path through a run of polygons, and moves the run wherever it alone makes the path
/// bend.
class StringPuller {
public:
    explicit StringPuller(Memory* memory)
        : tree(memory), legs(memory), best_pins_(memory), all_legs_(memory), swung_(memory), fan_(memory) {}

    void reserve(std::size_t nodes);

    /// Lists the corners of the path through `legs`, and gives its cost. With `funnelled`, a search has left
    /// their funnels in `tree`.
    double pull(const MeshView& view, const Spot& start, const Spot& goal, bool funnelled,
                CornerList& corners);

    /// Makes `legs`, which have no funnels and take no link, those of the cheapest walk, with its funnels.
    void tighten(const MeshView& view, VecXZ start, VecXZ goal);

    TurnTree tree;
    Vector<Leg> legs;

private:
    void pin_at_changes(const MeshView& view);
    void pull_tight(const MeshView& view, VecXZ start, VecXZ goal);
    void refract(const MeshView& view);
    void relax_pins(const MeshView& view, VecXZ start, VecXZ goal);
    bool swing(const MeshView& view, std::size_t first, std::size_t last, bool on_left);
    bool swing_round_bare_vertices(const MeshView& view);
    void swing_clear(const MeshView& view, VecXZ start, VecXZ goal);
    double finish_walk(const MeshView& view, const Spot& start, VecXZ goal, CornerList& corners);
    double pull_walks(const MeshView& view, const Spot& start, Spot goal, CornerList& corners);
    [[nodiscard]] double cost() const { return tree[end_turn_].cost; }

    Vector<VecXZ> best_pins_;
    std::uint32_t end_turn_ = 0;
    Vector<Leg> all_legs_;  ///< While `legs` are those of one walk between links.
    Vector<Leg> swung_;
    Fan fan_;
};

}  // namespace wend::detail
