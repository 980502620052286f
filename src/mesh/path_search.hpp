#pragma once

#include "base/heap.hpp"
#include "mesh/funnel.hpp"
#include "mesh/locate.hpp"
#include "mesh/marks.hpp"
#include "mesh/shortcut_bounds.hpp"

namespace wend::detail {

/// One polygon of a way, and how it is entered.
struct Leg {
    Place place;
    const Edge* portal = nullptr;  ///< In the polygon before; null for the first, and after a link.
    Funnel funnel{};               ///< Of that portal.
    const Hop* hop = nullptr;      ///< In place of a portal.
};

/// A* over portals. Each node carries its funnel, so a cost is the length of the taut string and not of
/// a zigzag through midpoints. A portal keeps the way that looks best for the goal, and any that is
/// clearly the best to one of its ends, since the way on may have to turn there.
class PathSearch {
public:
    explicit PathSearch(Memory* memory)
        : nodes_(memory),
          records_(memory),
          open_(memory),
          marks_(memory),
          goals_(memory),
          by_polygon_(memory),
          shortcuts_(memory) {}

    void reserve(std::size_t slots, std::size_t nodes, std::size_t goals = 1);

    /// Starts one search for a way to each of `goals`, of which there is at least one.
    void begin(const View& view, const Spot& start, std::span<const Spot> goals, TurnTree& tree,
               LinkUse links = LinkUse::never);
    /// After that, a lower bound on the cost of any way that takes a link to do better than a straight line.
    [[nodiscard]] double least_by_shortcut(VecXZ start) const {
        return shortcuts_.least([&](VecXZ entrance) { return cheapest_ * length(entrance - start); });
    }
    /// Expands at most `budget` nodes. True once the search has ended; any slices give the same ways.
    bool advance(const View& view, TurnTree& tree, std::uint64_t budget);
    /// After that, fills `legs` for one of the goals. False if there is no way to it.
    bool way_to(const View& view, std::size_t goal, Vector<Leg>& legs) const;

    /// Nodes expanded since the search began.
    [[nodiscard]] std::uint64_t expanded() const { return expanded_; }

private:
    struct Node {
        const Edge* portal;
        Funnel funnel;
        std::uint32_t before;
        bool settled = false;  ///< Expanded, or beaten everywhere by another.
        const Hop* hop = nullptr;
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

    struct Goal {
        Place place;
        VecXZ at;
        Heap::Entry best;  ///< The cheapest arrival so far, and its node.
    };

    [[nodiscard]] Place place_of(const View& view, const Node& node) const {
        if (node.portal != nullptr) return view.mesh.beyond(*node.portal);
        return node.hop != nullptr ? beyond(*node.hop) : start_;
    }
    void arrive(const View& view, Goal& goal, std::uint32_t index, const TurnTree& tree);
    void arrive_at_any(const View& view, Place place, std::uint32_t index, const TurnTree& tree);
    [[nodiscard]] double estimate_to_circle(const Funnel& funnel, const Edge& edge, double rate,
                                            const TurnTree& tree) const;
    void expand(const View& view, std::uint32_t index, Place place, TurnTree& tree);
    void cross_at_points(const Expansion& from, const Edge& edge, TurnTree& tree);
    [[nodiscard]] double estimate(const Funnel& funnel, const Edge& edge, double rate, VecXZ target,
                                  const TurnTree& tree) const;
    [[nodiscard]] double estimate_with_shortcuts(const Funnel& funnel, const Edge& edge, double rate,
                                                 const TurnTree& tree) const;
    void take_links(const View& view, const Expansion& from, Place place, TurnTree& tree);
    void queue(Heap::Entry entry);
    void offer(std::uint32_t& record_index, const Node& node, double rate, const TurnTree& tree);
    Heap::Entry take_next();

    Vector<Node> nodes_;
    Vector<Record> records_;
    Heap open_;
    Heap::Entry held_{};  ///< The best of the latest nodes. It is usually next, so it skips the heap.
    Marks marks_;
    Vector<Goal> goals_;
    Vector<std::pair<std::uint64_t, std::uint32_t>>
        by_polygon_;  ///< Each goal's reference and index, sorted.
    std::size_t unreached_ = 0;
    double enough_ = 0;   ///< No node with this estimate or more can better a way.
    Heap::Entry next_{};  ///< The node to expand next.
    Place start_;
    VecXZ goal_;         ///< The centre of a circle that holds the goals.
    double spread_ = 0;  ///< Its radius.
    double cheapest_ = 1;
    LinkUse links_ = LinkUse::never;
    ShortcutBounds shortcuts_;
    std::uint64_t expanded_ = 0;
};

}  // namespace wend::detail
