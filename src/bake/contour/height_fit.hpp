// Stage 13: gives a region the coarsest grids of heights that keep within the allowed error.
#pragma once

#include "bake/contour/regions.hpp"
#include "mesh/tile/tile_shape.hpp"

namespace wend::detail {

class HeightFit {
public:
    HeightFit(const Frame& frame, const Facets& facets, const Floors& floors, Memory* memory);

    /// Appends the region's surface, with its patches and heights.
    void add_surface(const Regions& regions, std::uint32_t region, TileShape& shape);

private:
    class Block;

    [[nodiscard]] std::size_t index_of(Point cell) const { return cell.z * blocks_ * block_cells + cell.x; }
    [[nodiscard]] std::uint16_t& row_of(Point cell) { return rows_[cell.z * blocks_ + cell.x / block_cells]; }
    [[nodiscard]] std::int32_t quantise(float y) const;

    [[nodiscard]] bool is_level(const Regions& regions, std::uint32_t region) const;
    void copy_region(const Regions& regions, std::uint32_t region);
    void add_cell(Point cell, std::uint32_t from, int direction);
    void add_apron(const Regions& regions, std::uint32_t region);
    void add_apron_row(std::int32_t z, int direction);

    const Frame& frame_;
    const Facets& facets_;
    const Floors& floors_;
    std::int32_t blocks_;  ///< Along a tile's side.
    RawVector<std::uint32_t> floor_at_;
    Vector<std::uint16_t> rows_;  ///< For each row of each block, the cells that have heights.
    CellRange cells_;
};

}  // namespace wend::detail
