#pragma once

#include "scenes/level.hpp"

namespace wend::scenes {

/// A heightmap of hills in 1 m squares, from 0 to `size` on x and z, with 5,000 trunks to a square of
/// 1,024 m. A straight river of area 0 runs along z, with two fords.
class Countryside {
public:
    static constexpr int river_width = 8;  ///< Metres.

    /// Whole metres, 64 or more.
    explicit Countryside(int size);

    [[nodiscard]] int size() const { return size_; }
    /// The x at which the river starts.
    [[nodiscard]] int river() const { return size_ * 500 / 1024; }
    /// The point at the height of the sample at its square's low corner.
    [[nodiscard]] Vec3 on_ground(double x, double z) const;
    /// Whether a point is at least that many metres from the river, its fords included, and from all trunks.
    [[nodiscard]] bool is_clear(Vec3 point, double metres) const;
    void set_heights(const HeightmapPart& part);

    /// The square from `first` to `last` metres on both axes, as a heightmap and cylinders.
    [[nodiscard]] Ground ground(int first, int last) const;
    /// What lies over or under a box, as triangles. The river is left out.
    [[nodiscard]] Level triangles(const Box& box) const;

private:
    [[nodiscard]] std::size_t sample(int x, int z) const;
    [[nodiscard]] bool is_water(int x, int z) const;
    /// Those that may reach between two values of x.
    [[nodiscard]] std::span<const Cylinder> trunks_between(double low, double high) const;

    int size_;
    std::vector<float> heights_;
    std::vector<Cylinder> trunks_;  ///< By rising x.
};

}  // namespace wend::scenes
