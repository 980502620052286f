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
        bool is_cramped = false;    ///< It passed so near something that it may be moved.
        std::uint32_t link = none;  ///< In the shape; none for the way back.
        RunUp run_up{};             ///< Where the link is now, while `from` and `to` stay where it was first.
        double room = 0;            ///< Cells beside it there.
        std::uint32_t next = none;
    };

    /// Whether links that are made already do for a leap.
    struct Service {
        bool is_served = false;
        Made* by_cramped = nullptr;  ///< If only one does, and it is that.
    };

    void try_side(std::uint32_t corner, bool thorough, TileShape& shape);
    bool offer(const std::optional<Leap>& leap, bool may_add, TileShape& shape);
    void add(const Leap& leap, TileShape& shape);
    bool widen(Made& made, const Leap& leap, TileShape& shape);
    void aim(Made& made, TileShape& shape);
    std::optional<Link> link_for(const Leap& leap);
    Service service_of(const Leap& leap);
    bool is_beside(const Stance& one, const Stance& other);
    void remember(Made made);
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
