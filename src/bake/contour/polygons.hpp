// Stage 12: fills the regions with convex polygons and joins them across their portals.
#pragma once

#include "bake/contour/simplifier.hpp"
#include "base/union_find.hpp"
#include "mesh/tile/polygon_maker.hpp"

namespace wend::detail {

class Polygonizer {
public:
    Polygonizer(const Frame& frame, const Contours& contours, Memory* memory)
        : frame_(frame),
          contours_(contours),
          simplifier_(contours, frame.layout.tile_quanta, memory),
          maker_(memory),
          waiting_(memory),
          islands_(memory),
          sizes_(memory),
          moved_to_(memory) {}

    /// Fills the shape's polygons and corners, each polygon's surface being its region.
    bool run(TileShape& shape);

private:
    bool fill_regions(bool exact, TileShape& shape);
    void drop_small_islands(TileShape& shape);

    const Frame& frame_;
    const Contours& contours_;
    Simplifier simplifier_;
    PolygonMaker maker_;
    Vector<std::uint32_t> waiting_;  ///< For each side of a portal, the corner of the first region there.
    UnionFind islands_;
    Vector<double> sizes_;
    Vector<std::uint32_t> moved_to_;
};

}  // namespace wend::detail
