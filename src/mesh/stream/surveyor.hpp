// Exact answers about ground that may be absent, which the atlas is too coarse to give.
#pragma once

#include <array>

#include "mesh/stream/preview.hpp"

namespace wend::detail {

/// A point of a cluster.
struct Mark {
    Cluster cluster;  ///< It does not exist if there is no such ground.
    Vec3 position;
};

/// The point of a cluster that is nearest some position.
struct Approach {
    Mark mark;
    double squared = infinity;  ///< Metres.
    std::uint32_t polygon = 0;
};

/// Of the polygons of a tile of the preview's ground.
Approach approach_in(const Preview& preview, const Tile& tile, Cluster cluster, Vec3 position);

/// It reads tiles for a moment, into memory that it keeps for the next time. No answer depends on what it has
/// been asked before. It serves one mesh, on one thread at a time.
class Surveyor {
public:
    explicit Surveyor(Memory* memory) : memory_(memory) {}

    /// The cluster that a position is on, if the atlas leaves no doubt of what it is joined to.
    static std::optional<Cluster> plain_cluster(const MeshView& view, Vec3 position, Reach reach);
    /// Where a goal would be snapped if every tile were resident. If one cannot be read, it is a guess.
    Mark place_goal(const MeshView& view, Vec3 position, Reach reach);
    /// Nothing if its tile cannot be read.
    std::optional<Approach> approach(const MeshData& mesh, Cluster cluster, Vec3 position);

private:
    struct Question {
        Vec3 position;
        double across = -1;
        double vertical = 0;
        FilterMask mask;
        std::uint64_t revision = 0;

        friend bool operator==(const Question&, const Question&) = default;
    };

    struct Answer {
        Question question;
        Mark mark;
    };

    Memory* pool();

    Memory* memory_;
    std::optional<std::pmr::unsynchronized_pool_resource> pool_;
    std::array<Answer, 16> placed_;  ///< The latest goals.
    std::size_t next_ = 0;
};

}  // namespace wend::detail
