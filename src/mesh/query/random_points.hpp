#pragma once

#include "mesh/world/locate.hpp"

namespace wend::detail {

class SpotSieve {
public:
    virtual bool keeps(const Spot& spot) = 0;

protected:
    ~SpotSieve() = default;
};

/// Draws random points from the island round a spot.
class RandomPoints {
public:
    explicit RandomPoints(Memory* memory) : triangles_(memory), outline_(memory), spare_(memory) {}

    /// Uniform by area among the points from `near` to `far` metres from `centre`. If the island seems to
    /// have none, the farthest that was met within `far`, or `origin`. It takes only those that `sieve`
    /// keeps.
    Spot pick(const MeshView& view, const Spot& origin, Vec3 centre, double near, double far, Random& random,
              SpotSieve& sieve);

private:
    struct Triangle {
        Place place;
        std::array<VecXZ, 3> corners;
        double area_so_far;
    };

    void gather(const MeshView& view, const Spot& origin, Vec3 centre, double far);

    Vector<Triangle> triangles_;
    Vector<VecXZ> outline_;
    Vector<VecXZ> spare_;
};

}  // namespace wend::detail
