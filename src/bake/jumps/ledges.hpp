// The last stage: off-mesh links for drops and jumps, spaced along the walls of a tile's polygons.
#pragma once

#include "bake/jumps/leaps.hpp"
#include "mesh/tile/tile_shape.hpp"

namespace wend::detail {

class Ledges {
public:
    Ledges(const GroundData& ground, const Frame& frame, const Facets& facets, FacetFinder& finder,
           const Raster& raster, const Floors& floors, Memory* memory);

    /// Adds to the shape's links.
    void run(std::span<const Source> sources, TileShape& shape);

private:
    /// A direction in which a link can be taken, listed in the bucket of its start.
    struct Made {
        Stance from;
        Stance to;
        bool jump;
        std::uint32_t next;
    };

    void try_side(std::uint32_t corner, bool thorough, TileShape& shape);
    void offer(const std::optional<Leap>& leap, TileShape& shape);
    bool is_served(const Leap& leap);
    bool is_beside(const Stance& one, const Stance& other);
    void remember(const Stance& from, const Stance& to, bool jump);
    [[nodiscard]] Point bucket_of(VecXZ at) const;
    [[nodiscard]] Vec3 position(const Stance& stance) const;

    const Frame& frame_;
    const Facets& facets_;
    Footing footing_;
    Leaps leaps_;
    double spacing_;  ///< Cells between links along a ledge, at the least.
    std::int32_t bucket_side_;
    std::span<const Source> sources_;
    Vector<std::uint32_t> buckets_;
    Vector<Made> made_;
};

}  // namespace wend::detail
