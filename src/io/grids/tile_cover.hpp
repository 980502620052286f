#pragma once

#include <functional>

#include "base/geometry.hpp"
#include "io/grids/grid_source.hpp"
#include "io/grids/tile_geometry.hpp"

namespace wend::io::detail {

/// Finds the tiles of a range that lie under shapes, which are in the grid's positions. A tile may be visited
/// more than once.
class TileCover {
public:
    /// `deep` is whether the shape comes more than an eighth of the way across the tile.
    using Visit = std::function<void(TilePos tile, bool deep)>;

    /// The geometry and the limit must outlive it.
    TileCover(const TileGeometry& geometry, const TileRange& range, WorkLimit& work);

    [[nodiscard]] const TileGeometry& geometry() const { return *geometry_; }
    [[nodiscard]] const TileRange& range() const { return range_; }

    /// A polygon that only touches a tile does not overlap it.
    void overlapped(std::span<const VecXZ> corners, const Visit& visit) const;
    /// Those whose centres are in the polygon. On its edge, that is for its top and its left.
    void centred(std::span<const VecXZ> corners, const Visit& visit) const;
    /// A polyline or a point. Between two tiles, it is in the one that is right of it or below.
    void along(std::span<const VecXZ> points, const Visit& visit) const;

private:
    void crossed(VecXZ from, VecXZ to, const Visit& visit) const;
    [[nodiscard]] bool crosses(TilePos tile, double scale, VecXZ from, VecXZ to) const;
    void centred_in_row(std::span<const VecXZ> corners, std::int32_t row, double z, const Visit& visit) const;

    const TileGeometry* geometry_;
    TileRange range_;
    WorkLimit* work_;
    wend::detail::Rect reach_;   ///< Holds every tile.
    wend::detail::Rect spread_;  ///< Holds a tile, from its own two numbers.
};

}  // namespace wend::io::detail
