// The upright faces near a tile.
#pragma once

#include "bake/input/binning.hpp"

namespace wend::detail {

/// Plan in the tile's cells, and heights in metres above a base. Seen from above, it faces to its left.
struct Panel {
    VecXZ from;
    VecXZ to;
    float low_from = 0;
    float low_to = 0;
    float high_from = 0;
    float high_to = 0;
    bool solid = false;  ///< It is a face of a closed shape.
};

/// Replaces `out` with the upright triangles among the sources. The two of a quad are joined.
void list_panels(const GroundData& ground, std::span<const Source> sources, const Frame& frame, double base,
                 Vector<Panel>& out);

}  // namespace wend::detail
