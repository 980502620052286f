#pragma once

#include "bake/erode/level_map.hpp"
#include "bake/erode/shadow.hpp"
#include "bake/voxel/floors.hpp"

namespace wend::detail {

/// Finds the floors near something, and takes away the pixels that are too near it.
class Brush {
public:
    Brush(const Frame& frame, Floors& floors)
        : frame_(frame), floors_(floors), listed_(floors.memory), open_(frame.height / 8, floors.memory) {}

    /// Before each tile, once its floors are found.
    void start(const CellRange& used);
    /// Notes where the floors that have pixels are, which pays if that many things are yet to be looked
    /// round.
    void survey(std::size_t things);
    [[nodiscard]] const CellRange& cells() const { return cells_; }

    /// False only if no floor at those levels has pixels within `radius` cells of a box.
    [[nodiscard]] bool may_reach(const Extent& box, double radius, Levels levels) const {
        const CellRange cells = cells_near(box, radius);
        return !cells.empty() && may_have(cells, levels);
    }

    /// Lists, row by row, the floors that may have pixels at those levels within `radius` cells of a facet or
    /// panel. The list lasts until the next search.
    template <class Face>
    std::span<const std::uint32_t> list_round(const Face& face, double radius, Levels levels) {
        constexpr std::int32_t widest_box = 12;
        const CellRange cells = cells_near(face.extent(), radius);
        if (cells.empty()) return {};
        if (std::min(cells.high.x - cells.low.x, cells.high.z - cells.low.z) > widest_box)
            return {listed_.data(), list_near(face.outline(), radius, cells, levels)};
        if (!may_have(cells, levels)) return {};
        return {listed_.data(), list(cells, levels, listed_.data())};
    }

    /// Calls `visit` with each of some floors that has pixels within `radius` cells of a box, its cell and
    /// those pixels.
    template <class Visit>
    void for_each_of(std::span<const std::uint32_t> floors, const Extent& box, double radius,
                     Visit visit) const {
        BoxShadow shadow(box, radius);
        for (const std::uint32_t floor : floors) {
            const Point cell = cell_of(floor);
            if (const Pixels near = floors_.pixels[floor] & shadow.over(cell); near != 0)
                visit(floor, cell, near);
        }
    }
    /// The same for all those near a face's bounds.
    template <class Face, class Visit>
    void for_each_floor(const Face& face, double radius, Levels levels, Visit visit) {
        for_each_of(list_round(face, radius, levels), face.extent(), radius, visit);
    }
    template <class Face, class Visit>
    void for_each_near(const Face& face, double radius, Levels levels, Visit visit) {
        for (const std::uint32_t floor : list_round(face, radius, levels)) visit(floor);
    }

    /// Whether any floor has pixels at those levels within `radius` cells of a box.
    bool reaches(const Extent& box, double radius, Levels levels);

    [[nodiscard]] Point cell_of(std::uint32_t floor) const {
        return floor < floors_.first_lower ? frame_.cell_of(floor) : floors_.lower_cell(floor);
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

    /// False only if those cells have no floor with pixels at those levels.
    [[nodiscard]] bool may_have(const CellRange& cells, Levels levels) const {
        return !surveyed_ || open_.may_have(cells, levels);
    }

    /// These give the list's new end.
    std::uint32_t* list(const CellRange& cells, Levels levels, std::uint32_t* out) const;
    std::uint32_t* list_near(std::span<const VecXZ> outline, double radius, const CellRange& cells,
                             Levels levels);

    const Frame& frame_;
    Floors& floors_;
    CellRange cells_;
    Float4 outside_{};
    Float4 size_{};
    RawVector<std::uint32_t> listed_;  ///< Room for all the floors.
    bool surveyed_ = false;
    LevelMap open_;  ///< Where floors had pixels.
};

}  // namespace wend::detail
