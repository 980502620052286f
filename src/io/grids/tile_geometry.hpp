#pragma once

#include <wend/io/grid_file.hpp>

namespace wend::io::detail {

/// Whether an oblique map's rows run the same way as its columns, so that its tiles have no area.
bool is_flattened(const GridLook& look);

/// Relates a grid's positions, in plan as `GridLayout::position` has them, to the pixels of its map, where z
/// runs down. Pixel (0, 0) is the top left of tile (0, 0)'s box, or on an isometric map its top corner.
class TileGeometry {
public:
    /// The layout decides between squares, diamonds and hexagons. The look's sizes must be positive.
    TileGeometry(const GridLayout& layout, const GridLook& look);

    [[nodiscard]] const GridLayout& layout() const { return layout_; }
    [[nodiscard]] bool isometric() const { return isometric_; }
    [[nodiscard]] bool skewed() const { return shear_ != VecXZ{}; }
    /// Pixels of the box round a tile, before any skew.
    [[nodiscard]] VecXZ tile_size() const { return size_; }

    [[nodiscard]] VecXZ centre(TilePos tile) const;
    /// The corners of a tile as offsets from its centre, clockwise on screen.
    [[nodiscard]] std::span<const VecXZ> corners() const { return corners_; }
    /// The tile that covers a position.
    [[nodiscard]] TilePos tile_at(VecXZ position) const;

    [[nodiscard]] VecXZ to_pixel(VecXZ position) const;
    [[nodiscard]] VecXZ to_position(VecXZ pixel) const;
    /// The pixel of a point that is measured along the rows and columns, as Tiled's objects are: on an
    /// isometric map, with a tile's height to each tile.
    [[nodiscard]] VecXZ project(VecXZ along) const;

private:
    GridLayout layout_;
    bool isometric_;
    VecXZ size_;
    VecXZ pitch_;  ///< Pixels from one column, and one row, to the next.
    VecXZ shear_;  ///< Pixels right for each pixel down, and down for each one right.
    /// Across the shifted lines, in positions: from the centre of a tile to its tip, and to its shoulders.
    double tip_ = 0.5;
    double shoulder_ = 0.5;
    std::vector<VecXZ> corners_;
};

}  // namespace wend::io::detail
