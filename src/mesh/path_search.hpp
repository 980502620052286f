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
};

/// A* over portals. Each node carries its funnel, so a cost is the length of the taut string and not of
/// a zigzag through midpoints. A portal keeps the way that looks best for the goal, and any that is
/// clearly the best to one of its ends, since the way on may have to turn there.
class PathSearch {
public:
    explicit PathSearch(Memory* memory) : nodes_(memory), records_(memory), open_(memory), marks_(memory) {}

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
        bool settled = false;  ///< Expanded, or beaten everywhere by another.
    };

    /// Costs to a portal's two ends, the lesser point first, and the estimate through it.
    struct Costs {
        double first;
        double second;
        double estimate;
    };

    /// What is known of a portal.
    struct Record {
        Costs least;         ///< Each over all of its nodes.
        std::uint32_t node;  ///< The one with the least estimate.
    };

    /// What one expansion works from.
    struct Expansion {
        std::uint32_t node;
        Funnel funnel;
        double rate;
        std::uint32_t* records;  ///< For each of the tile's portals.
    };

    void expand(const View& view, std::uint32_t index, Place place, TurnTree& tree);
    void cross_at_points(const Expansion& from, const Edge& edge, TurnTree& tree);
    [[nodiscard]] double estimate(const Funnel& funnel, const Edge& edge, double rate,
                                  const TurnTree& tree) const;
    void offer(std::uint32_t& record_index, const Node& node, double rate, const TurnTree& tree);
    Heap::Entry take_next();

    Vector<Node> nodes_;
    Vector<Record> records_;
    Heap open_;
    Heap::Entry held_{};  ///< The best of the latest nodes. It is usually next, so it skips the heap.
    Marks marks_;
    VecXZ goal_;
    double cheapest_ = 1;
    std::uint64_t expanded_ = 0;
};

}  // namespace wend::detail
