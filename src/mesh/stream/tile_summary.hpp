// What the coarse graph knows of a tile that obstacles, flags or a rebake have joined up otherwise than the
// atlas says. It is small, and stays when the tile leaves.
#pragma once

#include "mesh/file/atlas.hpp"
#include "mesh/stream/preview.hpp"

namespace wend::detail {

struct TileSummary {
    struct Group {
        VecXZ centre;                     ///< On the lattice.
        std::uint32_t baked_node = none;  ///< As `Preview::baked_node`, for one of its polygons.
        std::uint8_t area = 0;
        PolygonFlags flags = 0;
    };
    /// The portals from a group to another, of this tile or the next.
    struct Border {
        std::uint32_t group;
        int side;  ///< Of the tile, or `Atlas::inner_arc`.
        std::uint32_t other;
        std::uint32_t other_baked_node;
        /// On the lattice: all of a seam from the first of them to the last, or the widest within the tile.
        Point from;
        Point to;
    };

    /// Of a place with no ground.
    explicit TileSummary(Memory* memory) : groups(memory), borders(memory) {}
    /// The preview must show the tile's neighbours too.
    TileSummary(const Preview& preview, const Tile& tile, Memory* memory);

    /// A hash of what is joined to what, which moving a wall a little does not change.
    [[nodiscard]] std::uint64_t wiring() const;

    Vector<Group> groups;
    Vector<Border> borders;  ///< By group.
};

/// Whether a tile of the file, as it is now cut and flagged, has just the atlas's nodes and arcs for it.
bool is_as_in_atlas(const Preview& preview, const Tile& tile, const Atlas& atlas, std::uint32_t entry);

}  // namespace wend::detail
