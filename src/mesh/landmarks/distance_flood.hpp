#pragma once

#include "base/heap.hpp"
#include "mesh/landmarks/flood_graph.hpp"
#include "mesh/tile/cone.hpp"

namespace wend::detail {

/// The length of the shortest path from a vertex to every other, with links taken in both directions.
/// It is Dijkstra's search over corners, each of which lights up what its own shadow holds. A window is
/// dropped once an end of its portal has a better path to all of it (Xin and Wang's filter).
class DistanceFlood {
public:
    DistanceFlood(const FloodGraph& graph, Memory* memory);

    /// Forgets every distance.
    void reset();
    /// From the start of one of the edges of a polygon of the mesh. False if it gave up, having crossed
    /// `most_windows` polygons since `reset`.
    bool spread(Place place, const Edge& from, std::uint64_t most_windows);

    /// In quanta; infinite where no flood has been.
    [[nodiscard]] double distance(std::uint32_t vertex) const { return distances_[vertex]; }

    /// When it is not null, each vertex is added the first time that it is reached.
    Vector<std::uint32_t>* reached = nullptr;

private:
    struct Root {
        VecXZ at;
        VecXZ heading;  ///< Zero where a path may leave in any direction.
        Place place;
        const Edge* out;       ///< Null at the end of a link.
        const double* length;  ///< The least so far.
    };

    /// A ray is soft if the same root lights its other side too, round a bare vertex.
    struct Softness {
        bool right = false;
        bool left = false;
    };

    struct Window {
        const Edge* portal;
        Cone cone;
        Softness soft;
        bool ahead;  ///< The root has the best path to an end of the portal, so it is seldom beaten.
    };

    /// A window with a soft ray within its portal waits there for its other half. Otherwise each vertex would
    /// split the light for good, and the work would grow faster than the mesh.
    struct Waiting {
        Window window;
        std::uint32_t next;  ///< At the same portal, or among the vacant.
        std::uint32_t age;   ///< Its place in `by_age_`, or `none` once it has gone on.
    };

    void add_root(const Root& root);
    void meet(Place place, const Edge& out);
    void take_links(Place place, const Cone* cone);
    [[nodiscard]] bool is_beaten(const Window& window) const;
    [[nodiscard]] bool awaits_more(const Window& window) const;
    void leave(const Beam& beam, Softness soft);
    void wait(const Window& window, std::uint32_t& first);
    void vacate(std::uint32_t& link);
    void join_waiting(Window& window, std::uint32_t& first);
    void look_through(const Window& window);
    void look_round(Place first);
    void light(const Root& root);
    void pass_wave();
    void drain();

    const FloodGraph& graph_;
    Vector<double> distances_;
    Vector<double> landings_;  ///< For each link arc, to its far end.
    Vector<Root> roots_;
    Heap open_;
    Vector<Window> ready_;
    Vector<Window> wave_;
    Vector<Waiting> waiting_;
    Vector<std::uint32_t> by_age_;
    std::uint32_t first_vacant_ = none;
    Vector<std::uint32_t> first_waiting_;  ///< For each edge.
    Fan fan_;
    Vector<Place> touching_;
    VecXZ from_;  ///< The present root, and the path to it.
    double length_ = 0;
    bool ahead_ = false;  ///< It bettered the path to the last vertex that it met.
    std::uint64_t windows_ = 0;
};

}  // namespace wend::detail
