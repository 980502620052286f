#pragma once

#include "base/heap.hpp"
#include "mesh/clearance/gap_survey.hpp"
#include "mesh/corridor/path_corridor.hpp"
#include "mesh/search/goal_set.hpp"

namespace wend::detail {

/// A* over polygons that no edit can interrupt, for ground that changes faster than a search can cross it.
/// It knows a polygon by its shape and a node by its position, so its nodes are all its state. Its paths are
/// a few percent longer than the usual search's, and may be broken where the ground changed meanwhile.
class SteadySearch {
public:
    struct Node {
        Vec3 position;                             ///< Just inside the polygon.
        std::uint64_t shape = 0;                   ///< A hash of the polygon.
        std::uint64_t link = RoutePoint::no_link;  ///< That led here.
        double cost = 0;
        double estimate = 0;
        std::uint32_t before = none;  ///< An earlier node.
        bool settled = false;
    };
    enum class Outcome : std::uint8_t { unfinished, found, failed };

    explicit SteadySearch(Memory* memory)
        : nodes(memory), best_(memory), open_(memory), goal_set_(memory), survey_(memory) {}

    void begin(const Spot& start);
    /// After `nodes` have been put back.
    void resume();
    /// Expands nodes, taking each from `budget`, and replaces `out` once it has found the goal.
    Outcome advance(const MeshView& view, const Spot& goal, std::uint64_t& budget, PathCorridor& out);

    Vector<Node> nodes;

private:
    std::uint32_t& best_for(std::uint64_t shape);
    void index_nodes();
    void offer(const MeshView& view, const Spot& spot, Node node);
    void expand_wide(const MeshView& view, const Spot& from, std::uint32_t index);
    bool gets_across(const MeshView& view, const Spot& from, const Spot& to);
    void expand(const MeshView& view, const Spot& from, std::uint32_t index, VecXZ goal);
    bool write(const MeshView& view, std::uint32_t last, const Spot& goal, PathCorridor& out) const;

    Vector<std::uint32_t> best_;  ///< A hash table of each shape's latest node.
    Heap open_;
    GoalSet goal_set_;
    GapSurvey survey_;
};

}  // namespace wend::detail
