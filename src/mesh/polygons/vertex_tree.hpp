#pragma once

#include <span>

#include "base/containers.hpp"
#include "base/geometry.hpp"

namespace wend::detail {

/// Finds the points that are near a segment. It is a k-d tree, kept as the order of the points.
class VertexTree {
public:
    /// The points must all differ.
    VertexTree(std::span<const Point> points, Memory* memory) : nodes_(memory), pending_(memory) {
        for (const Point point : points) nodes_.push_back({.at = point, .index = count_of(nodes_)});
        for (pending_.assign(1, nodes_); !pending_.empty();) {
            const std::span<Node> part = take();
            if (part.empty()) continue;
            Rect bounds;
            for (const Node& node : part) bounds.include(node.at.vec());
            const bool wide = bounds.max.x - bounds.min.x >= bounds.max.z - bounds.min.z;
            std::ranges::nth_element(part, part.begin() + std::ssize(part) / 2, {}, [&](const Node& node) {
                return wide ? node.at : Point{node.at.z, node.at.x};
            });
            split(part).bounds = bounds;
        }
    }

    /// Calls `visit` with the index of each point within `radius` of the segment.
    template <class Visit>
    void for_each_near(Point from, Point to, double radius, Visit visit) {
        for (pending_.assign(1, nodes_); !pending_.empty();) {
            const std::span<Node> part = take();
            VecXZ a = from.vec();
            VecXZ b = to.vec();
            if (part.empty() || !clip_segment(a, b, part[part.size() / 2].bounds.grown(radius + 1))) continue;
            const Node& node = split(part);
            const VecXZ at = node.at.vec();
            if (length_squared(nearest_on_segment(at, from.vec(), to.vec()) - at) <= radius * radius)
                visit(node.index);
        }
    }

private:
    struct Node {
        Rect bounds;  ///< Of the part that it is the middle of.
        Point at;
        std::uint32_t index;
    };

    std::span<Node> take() {
        const std::span<Node> part = pending_.back();
        pending_.pop_back();
        return part;
    }
    /// Queues both halves of a part, and gives the node between them.
    Node& split(std::span<Node> part) {
        pending_.push_back(part.first(part.size() / 2));
        pending_.push_back(part.subspan(part.size() / 2 + 1));
        return part[part.size() / 2];
    }

    Vector<Node> nodes_;
    Vector<std::span<Node>> pending_;
};

}  // namespace wend::detail
