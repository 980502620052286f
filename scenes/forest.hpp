#pragma once

#include "scenes/level.hpp"

namespace wend::scenes {

struct Trunk {
    Vec3 foot;          ///< Where its axis meets the ground.
    double radius = 0;  ///< Metres to the corners of its eight sides.
};

/// A square of hills in 1 m triangles, from 0 to `size` on x and z, with 5,000 trunks to a square of
/// 1,024 m. A river of area 0 runs along z, with two fords, and a moat cuts off one island.
struct Forest {
    static constexpr int water_area = 0;
    static constexpr int grass_area = 1;
    static constexpr int ford_area = 2;

    double size = 1024;  ///< Whole metres, 64 or more.
    std::uint64_t seed = 1;

    [[nodiscard]] Level level() const;
    [[nodiscard]] std::vector<Trunk> trunks() const;
    /// The height of the level's own ground triangle at a point.
    [[nodiscard]] double height(double x, double z) const;
    /// The area of that triangle.
    [[nodiscard]] int area(double x, double z) const;
    /// The middle of the island, which is clear of trunks.
    [[nodiscard]] Vec3 island() const;
    /// Metres from the island's middle to the moat.
    [[nodiscard]] double island_radius() const;
};

/// `Forest{size, seed}.level()`.
Level forest(double size = 1024, std::uint64_t seed = 1);

}  // namespace wend::scenes
