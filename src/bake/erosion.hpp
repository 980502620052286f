// Stage 4: keeps the walker's centre its radius from walls and ledges.
#pragma once

#include "bake/brush.hpp"

namespace wend::detail {

/// Columns say where the way is barred; the triangles there say exactly by what. Measuring from their
/// edges, and not from whole cells, is what keeps a narrow door open at any angle.
class Erosion {
public:
    Erosion(const Frame& frame, Memory* memory) : frame_(frame), edges_(memory), traced_(memory) {}

    void run(Raster& raster, Floors& floors);

private:
    class Pass;

    struct Segment {
        VecXZ from;
        VecXZ to;

        friend bool operator==(const Segment&, const Segment&) = default;
    };

    const Frame& frame_;
    Vector<Segment> edges_;
    Vector<std::uint8_t> traced_;  ///< For each floor, what is known of the ledge in its cell.
};

}  // namespace wend::detail
