// The cheapest way over the coarse graph, and the place where it leaves resident ground.
#pragma once

#include "mesh/stream/label_set.hpp"
#include "mesh/stream/surveyor.hpp"
#include "mesh/stream/world_graph.hpp"

namespace wend::detail {

/// Where the resident part of a path ends.
struct WorldExit {
    Spot spot;
    FarLink link{};  ///< The path goes on by this, if it exists.
};

/// Searches from the goal, so that what it has found serves other starts too.
class CoarsePath {
public:
    /// Bounds the cost from the start to a point of the lattice.
    struct Estimate {
        VecXZ start;
        double rate = 0;  ///< The cheapest.
        /// Quanta to the nearest end of a link that is quicker than walking, and the bounds of all such ends.
        double to_shortcut = ClusterLabel::unknown;
        VecXZ low;
        VecXZ high;

        [[nodiscard]] double to(VecXZ at) const;
    };

    explicit CoarsePath(Memory* memory) : labels(memory), passages_(memory) {}

    void begin(const MeshView& view, VecXZ start, const Mark& goal);
    /// Settles a cluster. False if none is left.
    bool step(const MeshView& view);
    /// From a start whose cluster has a label, over the `reachable` islands. Nothing if edits have spoilt it.
    std::optional<WorldExit> exit(const MeshView& view, const Spot& start, const ReachableIslands& reachable,
                                  Vec3 goal);

    Estimate estimate;
    LabelSet labels;

private:
    struct Hop {
        const Passage* passage = nullptr;
        VecXZ at;
    };

    void relax(const MeshView& view, const ClusterLabel& here, double rate, const Passage& passage);
    Hop best_hop(const MeshView& view, const ClusterLabel& here, VecXZ at);

    Vector<Passage> passages_;
};

}  // namespace wend::detail
