// The points that tiles are kept round, in a bounding volume hierarchy over their Morton order.
#pragma once

#include <span>

#include "base/containers.hpp"
#include "base/geometry.hpp"

namespace wend::detail {

/// Building it takes time in proportion to the points, so it can be done every frame.
class PointTree {
public:
    explicit PointTree(Memory* memory) : points_(memory), keys_(memory), spare_(memory), boxes_(memory) {}

    /// For finite positions. From here on they are in plan, and measured from `origin`.
    void build(std::span<const Vec3> positions, VecXZ origin);

    /// Whether some point is no farther from a rectangle than the root of `squared`.
    [[nodiscard]] bool has_within(const Rect& rect, double squared) const;
    /// From a rectangle to the nearest point.
    [[nodiscard]] double distance_squared(const Rect& rect) const;

    /// Parts the points into groups no more than `side` across, and calls `visit(one, bounds)` for each with
    /// the number, among the positions, of one of its points.
    template <class Visit>
    void for_each_group(double side, Visit visit) const {
        for (std::size_t first = 0, end = 0; first < points_.size(); first = end) {
            Rect bounds{points_[first], points_[first]};
            for (++end; end < points_.size(); ++end) {
                Rect wider = bounds;
                wider.include(points_[end]);
                if (std::max(wider.max.x - wider.min.x, wider.max.z - wider.min.z) > side) break;
                bounds = wider;
            }
            visit(keys_[(first + end) / 2].position, bounds);
        }
    }

private:
    struct Key {
        std::uint32_t code;
        std::uint32_t position;
    };

    void sort_keys();
    [[nodiscard]] double nearest(const Rect& rect, double enough, double limit) const;

    Vector<VecXZ> points_;
    Vector<Key> keys_;  ///< For each of `points_`.
    Vector<Key> spare_;
    Vector<Rect> boxes_;  ///< Node 1 is the root, and node n has 2n and 2n + 1. The later half are leaves.
};

}  // namespace wend::detail
