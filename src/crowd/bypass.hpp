// Paths round agents that cannot be moved. The mesh knows nothing of them, so this is A* over a visibility
// graph of points round those agents and the corners of the walls nearby.
#pragma once

#include "base/heap.hpp"
#include "crowd/agent_grid.hpp"
#include "mesh/clearance/fitter.hpp"

namespace wend::detail {

class Bypass {
public:
    Bypass(const MeshData& mesh, Memory* memory);

    /// Gives the agent waypoints past those who stand on its path, or halts it if there is no path round.
    /// Returns the work done, in search nodes.
    std::int64_t find(CrowdData& crowd, std::uint32_t index, const AgentGrid& grid);

private:
    /// Where the agent's centre cannot go. On the lattice, but for heights.
    struct Disc {
        VecXZ at;
        double radius;
        double y;
        double distance;  ///< From the agent.
    };

    struct Node {
        Spot spot;
        double cost = infinity;
        std::uint32_t before = none;
        bool settled = false;
    };

    void find_discs(const MeshView& view, const Agent& agent, const AgentGrid& grid);
    [[nodiscard]] bool is_crossed(const Spot& from, const Spot& to) const;
    std::array<Spot, 2> find_far_side(const MeshView& view, const PathCorridor& corridor, const Spot& start);
    Spot with_room(const MeshView& view, const Spot& spot);
    void add_node(const Spot& spot);
    void add_rings(const MeshView& view);
    void add_wall_corners(const MeshView& view, const Spot& start);
    double cost_between(const MeshView& view, const Spot& from, const Spot& to);
    std::uint32_t search(const MeshView& view);

    Vector<Disc> discs_;
    Vector<Node> nodes_;  ///< First the start, then the two on the far side.
    Vector<Place> places_;
    Heap open_;
    Marks marks_;
    Raycaster raycaster_;
    Fitter fitter_;
    double span_ = 0;
    std::int64_t work_ = 0;
};

}  // namespace wend::detail
