#pragma once

#include <wend/base/random.hpp>

#include <optional>

#include "scenes/level.hpp"

namespace wend::peer {

/// Draws points from a level's own triangles, so that no baked mesh has a say in them. They are uniform in
/// plan over the triangles that face up, are no steeper than the default walker's slope and do not block.
class GroundPoints {
public:
    /// The level must outlive this. Throws when it has no such triangle.
    explicit GroundPoints(const scenes::Level& level);

    [[nodiscard]] Vec3 draw(Random& random) const;
    /// One whose distance in plan from `center` is within a range, if one turns up.
    [[nodiscard]] std::optional<Vec3> draw_near(Random& random, Vec3 center, double least, double most) const;

private:
    const scenes::Level* level_;
    std::vector<double> area_so_far_;  ///< One a triangle, its own included.
};

}  // namespace wend::peer
