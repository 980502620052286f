// A tile as it is baked and stored: it knows nothing of its neighbours.
#pragma once

#include <wend/mesh/filter.hpp>
#include <wend/mesh/link.hpp>
#include <wend/mesh/settings.hpp>

#include <span>

#include "base/containers.hpp"
#include "base/geometry.hpp"
#include "mesh/tile/barriers.hpp"
#include "mesh/tile/limits.hpp"
#include "mesh/tile/relief.hpp"

namespace wend::detail {

/// Heights are stored in square blocks of this many cells a side.
inline constexpr std::int32_t block_cells = 16;
inline constexpr std::int32_t block_quanta = block_cells * quanta_per_cell;

/// One axis of a patch: `nodes` heights, evenly spaced from its first cell's centre to its last's.
struct PatchAxis {
    std::uint8_t first = 0;  ///< Cell within the block.
    std::uint8_t cells = 0;  ///< 0 in a block that the surface does not enter.
    std::uint8_t nodes = 0;
};

/// A bilinear grid of heights over the part of a block that a surface covers.
struct HeightPatch {
    std::uint32_t first_height = 0;  ///< Row by row.
    PatchAxis x;
    PatchAxis z;

    [[nodiscard]] std::uint32_t node_count() const { return std::uint32_t{x.nodes} * z.nodes; }
};

/// Ground of one area that never passes over itself, so that it has one height at each point. Where its
/// lowness varies it is several in a row, which share their heights and rise in lowness.
struct Surface {
    Point first_block;
    Point blocks;                   ///< How many on each axis.
    std::uint32_t first_patch = 0;  ///< Or, when it has no blocks, its relief.
    std::uint8_t area = 0;
    /// How many of the mesh's heights, from the tallest down, have no headroom on it.
    std::uint8_t lowness = 0;
    PolygonFlags flags = 0;  ///< Until a game sets others.

    [[nodiscard]] bool has_relief() const { return blocks.x == 0; }
    [[nodiscard]] bool shares_heights_with(const Surface& other) const {
        return first_patch == other.first_patch;
    }
};

/// Convex, and counter-clockwise seen from above.
struct Polygon {
    std::uint32_t first_corner = 0;
    std::uint32_t corner_count = 0;
    std::uint32_t surface = 0;
};

/// A polygon's corner, and the side that starts at it.
struct Corner {
    static constexpr std::uint32_t wall = none;
    static constexpr std::uint32_t seam = none - 1;  ///< On the tile's edge, with ground beyond.

    Point at;                   ///< In quanta from the tile's low corner.
    std::uint32_t twin = wall;  ///< The corner at which the neighbour starts this side.
    std::uint32_t polygon = 0;
};

struct TileShape {
    explicit TileShape(Memory* memory)
        : surfaces(memory),
          patches(memory),
          heights(memory),
          reliefs(memory),
          facets(memory),
          polygons(memory),
          corners(memory),
          links(memory),
          barriers(memory) {}

    [[nodiscard]] std::span<const Corner> corners_of(const Polygon& polygon) const {
        return {corners.data() + polygon.first_corner, polygon.corner_count};
    }
    [[nodiscard]] std::span<const ReliefFacet> facets_of(const Relief& relief) const {
        return {facets.data() + relief.first_facet, relief.facet_count};
    }
    /// The corner at which a corner's side ends.
    [[nodiscard]] std::uint32_t next(std::uint32_t corner) const {
        const Polygon& polygon = polygons[corners[corner].polygon];
        return corner + 1 < polygon.first_corner + polygon.corner_count ? corner + 1 : polygon.first_corner;
    }
    /// In square quanta.
    [[nodiscard]] std::int64_t twice_area(const Polygon& polygon) const {
        const std::span<const Corner> ring = corners_of(polygon);
        std::int64_t sum = 0;
        for (std::size_t i = 2; i < ring.size(); ++i) sum += turn(ring[0].at, ring[i - 1].at, ring[i].at);
        return sum;
    }
    void clear() {
        surfaces.clear();
        patches.clear();
        heights.clear();
        reliefs.clear();
        facets.clear();
        polygons.clear();
        corners.clear();
        links.clear();
        barriers.reset(false);
    }

    MeshTilePos coord;
    Vector<Surface> surfaces;
    Vector<HeightPatch> patches;
    Vector<std::int32_t> heights;  ///< In units of the cell height.
    Vector<Relief> reliefs;        ///< In a mesh of polygons, instead of patches.
    Vector<ReliefFacet> facets;
    Vector<Polygon> polygons;  ///< Ordered by surface, until obstacles are cut.
    Vector<Corner> corners;
    Vector<Link> links;  ///< Those whose `from` lies in the tile.
    Barriers barriers;   ///< A shape that obstacles have cut leaves them to the baked one.
};

/// The corners that pass a test, in `room`, which is as long as all of them. The test is not branched on.
template <class Test>
std::span<const std::uint32_t> corners_where(const TileShape& shape, std::span<std::uint32_t> room,
                                             Test test) {
    const Corner* const corners = shape.corners.data();
    const std::uint32_t size = count_of(room);
    std::size_t count = 0;
    for (std::uint32_t index = 0; index < size; ++index) {
        room[count] = index;
        count += static_cast<std::size_t>(test(corners[index], index));
    }
    return room.first(count);
}

/// Every turn is to the left or straight on, and the ring goes round once.
bool is_convex(std::span<const Corner> ring);

/// Whether the sum of its polygons' areas is well within 64 bits.
bool has_countable_area(const TileShape& shape);

}  // namespace wend::detail
