#pragma once

#include "bake/erode/shadow.hpp"
#include "bake/voxel/floors.hpp"

namespace wend::detail {

/// Finds the floors near something, and takes away the pixels that are too near it.
class Brush {
public:
    Brush(const Frame& frame, Floors& floors) : frame_(frame), floors_(floors), listed_(floors.memory) {}

    /// Before each tile, once its floors are found.
    void start(const CellRange& used);
    [[nodiscard]] const CellRange& cells() const { return cells_; }

    /// Calls `visit`, row by row, with the index and cell of each floor at those levels that has pixels left,
    /// and may have any within `radius` cells of a facet or panel.
    template <class Face, class Visit>
    void for_each_floor(const Face& face, double radius, Levels levels, Visit visit) {
        constexpr std::int32_t widest_box = 12;
        const CellRange cells = cells_near(face.extent(), radius);
        if (cells.empty()) return;
        const bool wide = std::min(cells.high.x - cells.low.x, cells.high.z - cells.low.z) > widest_box;
        const std::uint32_t* const end = wide ? list_near(face.outline(), radius, cells, levels)
                                              : list(cells, levels, listed_.data());
        for (const std::uint32_t* floor = listed_.data(); floor != end; ++floor) visit(*floor, cell_of(*floor));
    }

    /// Clears the pixels whose centres are within `radius` cells of the segment from `a` to `b`.
    void stroke(VecXZ a, VecXZ b, double radius, Levels levels);

private:
    [[nodiscard]] CellRange cells_near(const Extent& box, double radius) const {
        // No pixel's centre is nearer its cell's edge than half a pixel.
        const Float4 reach = splat(static_cast<float>(radius - 0.5 / cell_pixels));
        // Counted from just outside the cells, so that truncation floors them.
        const Int4 low = to_int(min(max(box.min - reach - outside_, splat(1.0F)), size_ + splat(1.0F)));
        const Int4 high = to_int(min(max(box.max + reach - outside_, splat(0.0F)), size_));
        const Point outside = cells_.low + Point{-1, -1};
        return {outside + Point{low[0], low[2]}, outside + Point{high[0], high[2]}};
    }

    [[nodiscard]] Point cell_of(std::uint32_t floor) const {
        return floor < floors_.first_lower ? frame_.cell_of(floor) : floors_.lower_cell(floor);
    }

    /// These give the list's new end.
    std::uint32_t* list(const CellRange& cells, Levels levels, std::uint32_t* out) const;
    std::uint32_t* list_near(std::span<const VecXZ> outline, double radius, const CellRange& cells, Levels levels);

    const Frame& frame_;
    Floors& floors_;
    CellRange cells_;
    Float4 outside_{};
    Float4 size_{};
    Vector<std::uint32_t> listed_;  ///< Room for all the floors.
};

}  // namespace wend::detail
