#pragma once

#include "base/geometry.hpp"
#include "io/grids/grid_source.hpp"
#include "io/grids/tile_geometry.hpp"

namespace wend::io::detail {

/// Blocks the tiles that shapes overlap. Shapes are in the grid's positions. Refuses to work without end.
class ShapeStamp {
public:
    /// Both must outlive it.
    ShapeStamp(const TileGeometry& geometry, TileValues& weights);

    /// A polygon that only touches a tile leaves it open.
    void block_area(std::span<const VecXZ> corners);
    /// A polyline or a point. Between two tiles, it blocks the one that is right of it or below.
    void block_line(std::span<const VecXZ> points);

private:
    void block_crossed(VecXZ from, VecXZ to);
    [[nodiscard]] bool crosses(TilePos tile, VecXZ from, VecXZ to) const;
    void block_centres(std::span<const VecXZ> corners, std::int32_t row, double z);
    void spend(std::int64_t work);

    const TileGeometry* geometry_;
    TileValues* weights_;
    wend::detail::Rect reach_;  ///< Holds every tile.
    std::int64_t work_left_;
};

}  // namespace wend::io::detail
