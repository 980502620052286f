#pragma once

#include "base/heap.hpp"
#include "mesh/funnel.hpp"
#include "mesh/locate.hpp"
#include "mesh/marks.hpp"

namespace wend::detail {

/// One polygon of a way, and how it is entered.
struct Leg {
    Place place;
    const Edge* portal = nullptr;  ///< In the polygon before; null for the first.
    Funnel funnel{};               ///< Of that portal.

    /// The cost changes at the portal, so the way is pinned to one point of it: the funnel's only turn.
    [[nodiscard]] bool pinned() const { return funnel.left == funnel.right; }
};

/// A* over portals. Each node carries its funnel, so a cost is the length of the taut string and not of
/// a zigzag through midpoints. That makes the estimate tight and the way nearly the shortest.
class PathSearch {
public:
    explicit PathSearch(Memory* memory) : nodes_(memory), open_(memory), marks_(memory) {}

    void reserve(std::size_t slots, std::size_t nodes);

    /// Fills `legs`, whose funnels are in `tree`. False if there is no way.
    bool run(const View& view, const Spot& start, const Spot& goal, TurnTree& tree, Vector<Leg>& legs);
    /// Nodes that the last run expanded.
    [[nodiscard]] std::uint64_t expanded() const { return expanded_; }

private:
    struct Node {
        const Edge* portal;
        Funnel funnel;
        std::uint32_t before;
        double estimate;  ///< Of the whole way; minus infinity once expanded.
    };

    /// What one expansion works from.
    struct Expansion {
        std::uint32_t node;
        Funnel funnel;
        double rate;
        std::uint32_t* labels;  ///< For each of the tile's portals, its node.
    };

    void expand(const View& view, std::uint32_t index, Place place, TurnTree& tree);
    void cross_at_points(const Expansion& from, const Edge& edge, TurnTree& tree);
    [[nodiscard]] double estimate(const Funnel& funnel, const Edge& edge, double rate,
                                  const TurnTree& tree) const;
    void offer(std::uint32_t& label, const Node& node);
    [[nodiscard]] bool is_closed(std::uint32_t label) const {
        return label != none && nodes_[label].estimate < 0;
    }

    Vector<Node> nodes_;
    Heap open_;
    Marks marks_;
    VecXZ goal_;
    double cheapest_ = 1;
    std::uint64_t expanded_ = 0;
};

}  // namespace wend::detail
