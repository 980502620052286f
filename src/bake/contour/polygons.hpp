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
          moved_to_(memory),
          loop_polygons_(memory) {}

    /// Fills the shape's polygons and corners, each polygon's surface being its region.
    bool run(TileShape& shape);
    /// The same, but it keeps every island.
    bool fill(TileShape& shape);

    /// After `run`: calls `visit` with the region and one traced side of each loop whose island was too
    /// small.
    template <class Visit>
    void for_each_dropped(Visit visit) const {
        for (std::uint32_t region = 0; region < contours_.region_count(); ++region) {
            for (std::uint32_t loop = contours_.region_starts[region];
                 loop < contours_.region_starts[region + 1]; ++loop) {
                if (loop_polygons_[loop] != none) continue;
                const ArcUse use = contours_.uses[contours_.loops[loop].first_use];
                const Point* const side = &contours_.points[contours_.arcs[use.arc].first];
                visit(region, side[use.reversed ? 1 : 0], side[use.reversed ? 0 : 1]);
            }
        }
    }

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
    Vector<std::uint32_t>
        loop_polygons_;  ///< For each loop a polygon along it, or `none` once that is dropped.
};

}  // namespace wend::detail
