#pragma once

#include "bake/facets/facets.hpp"

namespace wend::detail {

/// A facet or a panel, or what is left of one after some cuts: a convex polygon in space.
class Shard {
public:
    static constexpr std::size_t capacity = 9;  ///< A triangle can be cut five times, and a panel four.

    explicit Shard(const Facet& facet)
        : points_{facet.corners[0].vec(), facet.corners[1].vec(), facet.corners[2].vec()},
          size_(3),
          upright_(false) {}
    explicit Shard(const Panel& panel)
        : points_{panel.from.vec(), panel.to.vec(), Vec3{panel.to.x, panel.top_to, panel.to.z},
                  Vec3{panel.from.x, panel.top_from, panel.from.z}},
          size_(4),
          upright_(true) {}

    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::span<const Vec3> points() const { return std::span(points_).first(size_); }

    /// Keeps the part where `inside`, which is linear, is above 0.
    template <class Inside>
    void keep(Inside inside) {
        std::array<double, capacity> depths;
        bool whole = true;
        for (std::size_t i = 0; i < size_; ++i) whole = (depths[i] = inside(points_[i])) > 0 && whole;
        if (whole) return;
        const std::array<Vec3, capacity> old = points_;
        const std::size_t count = std::exchange(size_, 0);
        for (std::size_t i = 0, last = count - 1; i < count && size_ + 2 <= capacity; last = i++) {
            if ((depths[i] > 0) != (depths[last] > 0))
                points_[size_++] =
                    old[last] + (old[i] - old[last]) * (depths[last] / (depths[last] - depths[i]));
            if (depths[i] > 0) points_[size_++] = old[i];
        }
    }
    void keep_above(double y) {
        keep([&](const Vec3& point) { return point.y - y; });
    }
    void keep_below(double y) {
        keep([&](const Vec3& point) { return y - point.y; });
    }

    /// Its corners in plan, written to `room`. An upright one has two.
    std::span<const VecXZ> outline(std::array<VecXZ, capacity>& room) const {
        if (!upright_ || empty()) {
            std::ranges::transform(points(), room.begin(), plan);
            return std::span(room).first(size_);
        }
        const auto farthest_from = [&](VecXZ from) {
            return plan(std::ranges::max(points(), {},
                                         [&](const Vec3& to) { return length_squared(plan(to) - from); }));
        };
        room[0] = farthest_from(plan(points_[0]));
        room[1] = farthest_from(room[0]);
        return std::span(room).first(2);
    }

    /// The point of that outline that is nearest another. It must not be empty.
    [[nodiscard]] VecXZ nearest_on_outline(VecXZ at) const {
        VecXZ best = plan(points_[0]);
        for (std::size_t i = 0, last = size_ - 1; i < size_; last = i++) {
            const VecXZ point = nearest_on_segment(at, plan(points_[last]), plan(points_[i]));
            if (length_squared(point - at) < length_squared(best - at)) best = point;
        }
        return best;
    }

private:
    std::array<Vec3, capacity> points_;
    std::size_t size_;
    bool upright_;
};

}  // namespace wend::detail
