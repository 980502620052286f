// Stage 4: keeps the walker's centre its radius from walls and ledges.
#pragma once

#include "bake/brush.hpp"

namespace wend::detail {

/// Columns say where the way is barred; the triangles there say exactly by what. Measuring from their
/// edges, and not from whole cells, is what keeps a narrow door open at any angle.
class Erosion {
public:
    Erosion(const Frame& frame, Memory* memory)
        : frame_(frame), edges_(memory), outline_(memory), traced_(memory) {}

    void run(Raster& raster, Floors& floors);

private:
    class Pass;

    struct Segment {
        VecXZ from;
        VecXZ to;

        /// Whether it plainly passes outside a square.
        [[nodiscard]] bool misses(const Rect& square) const {
            const double half = (square.max.x - square.min.x) / 2;
            const VecXZ reach = (to - from) * 0.5;
            const VecXZ offset = from + reach - square.min - VecXZ{half, half};
            const double across =
                std::abs(cross(reach, offset)) - half * (std::abs(reach.x) + std::abs(reach.z));
            return std::max(across, std::max(std::abs(offset.x) - std::abs(reach.x),
                                             std::abs(offset.z) - std::abs(reach.z)) -
                                        half) > 0;
        }
        friend bool operator==(const Segment&, const Segment&) = default;
    };

    struct Stroke {
        Segment line;
        Levels levels;
    };

    const Frame& frame_;
    Vector<Segment> edges_;
    Vector<Stroke> outline_;       ///< Of what bars one cell.
    Vector<std::uint8_t> traced_;  ///< For each floor, what is known of the ledge in its cell.
};

}  // namespace wend::detail
