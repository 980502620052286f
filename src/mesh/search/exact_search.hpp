#pragma once

#include "mesh/search/goal_set.hpp"
#include "mesh/search/held_heap.hpp"
#include "mesh/search/waypoint.hpp"
#include "mesh/tile/cone.hpp"
#include "mesh/tile/marks.hpp"

namespace wend::detail {

/// The shortest path in plan, by A* over intervals of portals that one root can see (Cui, Harabor and
/// Grastien's Polyanya). Here a turn is a node of its own, made when a vertex comes into sight, so an
/// interval never has to shrink to a point and a vertex fans out only for the best path to it.
/// All allowed ground counts at the cheapest rate.
class ExactSearch {
public:
    explicit ExactSearch(Memory* memory)
        : roots_(memory),
          windows_(memory),
          open_(memory),
          marks_(memory),
          goal_set_(memory),
          fan_(memory),
          touching_(memory) {}

    void reserve(std::size_t slots, std::size_t nodes);

    /// For the nearest of `goals`, which must last as long as the search, if it costs under `limit`.
    void begin(const MeshView& view, const Spot& start, std::span<const Spot> goals, double limit);
    /// From now on it looks only for a path that costs under `limit`.
    void limit_to(const MeshView& view, double limit) {
        if (limit < cost(view)) best_ = {limit / view.filter.cheapest};
    }
    /// Expands nodes, taking each from `budget`. True once the search has ended.
    bool advance(const MeshView& view, std::uint64_t& budget);

    /// After that: the goal that was reached, or `none`.
    [[nodiscard]] std::uint32_t goal() const { return best_.goal; }
    [[nodiscard]] double cost(const MeshView& view) const { return best_.length * view.filter.cheapest; }
    /// With `backwards`, of the path from the goal to the start, which must take no link.
    void list_corners(const MeshView& view, bool backwards, CornerList& corners);
    /// Those of the tiles that it has gone through.
    [[nodiscard]] std::span<const std::uint32_t> slots() const { return marks_.slots(); }

private:
    /// A point that paths go on from: the start, a vertex or an end of a link.
    struct Root {
        VecXZ at;
        double length;  ///< Quanta of walking that the path to it is worth.
        Place place;
        const Edge* out;      ///< At a vertex, the polygon's edge that starts there.
        const LinkArc* link;  ///< At a link's entrance.
        std::uint32_t before;
        bool beaten = false;  ///< A shorter path to the same point has been found.
    };

    /// What a root sees of a portal.
    struct Window {
        const Edge* portal;
        Cone cone;
        std::uint32_t root;
        std::uint32_t first_mark;  ///< Of the tile that holds the portal.
    };

    /// The mesh with its dead ends walled off.
    struct PrunedView : MeshView {
        const GoalSet& goal_set;

        [[nodiscard]] bool is_open(Place place, const Edge& edge) const {
            return allows(edge) && !goal_set.is_dead_end(*place.tile, edge);
        }
    };

    /// One root's look into one polygon.
    struct Look {
        PrunedView view;
        Place place;
        std::uint32_t root;
        std::uint32_t first_mark;
        VecXZ from;
        double length;

        [[nodiscard]] bool is_open(const Edge& edge) const { return view.is_open(place, edge); }
    };

    struct Arrival {
        double length = infinity;
        std::uint32_t root = none;
        std::uint32_t goal = none;
    };

    Look look(const MeshView& view, Place place, std::uint32_t root) {
        const Tile& tile = *place.tile;
        return {{view, goal_set_},
                place,
                root,
                marks_.first_of(tile, tile.vertex_count + tile.link_arcs.size()),
                roots_[root].at,
                roots_[root].length};
    }
    bool improves(std::uint32_t mark, double length);
    void queue(double bound, std::uint32_t item);

    template <class Sees>
    void arrive(const Look& look, Sees sees);
    void take_link(const Look& look, const LinkArc& link);
    [[nodiscard]] double onward(const MeshView& view, VecXZ from) const;
    void meet(const Look& look, const Edge& in, const Edge& out);
    [[nodiscard]] double bound_through(const Look& look, const Beam& beam) const;
    void leave(const Look& look, const Beam& beam);

    void look_round(const MeshView& view, std::uint32_t root);
    void turn(const MeshView& view, std::uint32_t root);
    [[nodiscard]] bool is_beaten(const Look& look, const Window& window) const;
    void look_through(const MeshView& view, Window window);
    void turn_about();
    [[nodiscard]] Place leaving_by(const MeshView& view, const Root& root, VecXZ towards);

    Vector<Root> roots_;
    Vector<Window> windows_;
    HeldHeap open_;  ///< An item is twice a window's index, or twice a root's plus 1.
    Marks marks_;    ///< The best root at each vertex, and then at the far end of each link.
    GoalSet goal_set_;
    Fan fan_;
    Vector<Place> touching_;
    std::span<const Spot> goals_;
    Spot start_;
    Arrival best_;
    Heap::Entry next_{};
};

}  // namespace wend::detail
