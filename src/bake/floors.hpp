// Stage 3: where in each column a walker can stand, and which of those places are a step apart.
#pragma once

#include "bake/raster.hpp"

namespace wend::detail {

/// A column's top floor has the column's own index, so open ground is a dense grid. Lower floors follow.
struct Floors {
    Floors(const Frame& frame, Memory* memory);

    void resize(std::size_t count);

    /// Calls `visit` with each floor of a column, from the top.
    template <class Visit>
    void for_each(std::uint32_t column, Visit visit) const {
        for (std::uint32_t floor = area[column] != 0 ? column : none; floor != none; floor = below[floor])
            visit(floor);
    }

    /// Metres a cell.
    [[nodiscard]] VecXZ rise(std::uint32_t floor, const Raster& raster) const {
        return tag[floor] == none ? VecXZ{} : raster.facet({tag[floor]}).rise;
    }

    Vector<float> y;
    Vector<float> spread;         ///< How far the floor goes above and below `y` within its cell.
    Vector<float> ceiling;        ///< Far below everything where a column has no floor.
    Vector<std::uint32_t> tag;    ///< Of the fragment that is stood on; `none` on top of a low obstacle.
    Vector<std::uint32_t> below;  ///< The next floor in the column.
    std::array<Vector<std::uint32_t>, 4> links;  ///< For each direction, the floor a step away.
    /// 0 where a column has no floor. Not bytes, which compilers must assume to alias everything.
    Vector<std::uint16_t> area;
    Vector<Pixels> pixels;      ///< Where the walker's centre may be.
    Vector<Point> lower_cells;  ///< For each floor that is not its column's top, row by row.
    std::uint32_t first_lower;
};

/// Replaces the floors.
void find_floors(const Frame& frame, const Raster& raster, Floors& floors);
void link_floors(const Frame& frame, const Raster& raster, Floors& floors);

}  // namespace wend::detail
