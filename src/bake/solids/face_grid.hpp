#pragma once

#include "bake/solids/measure.hpp"

namespace wend::detail::solids {

/// Finds the faces near a place, within a few regions, by a grid in plan.
class FaceGrid {
public:
    struct Cells {
        Point low;
        Point high;

        [[nodiscard]] std::size_t count() const {
            return static_cast<std::size_t>(high.x - low.x + 1) *
                   static_cast<std::size_t>(high.z - low.z + 1);
        }
    };

    struct Entry {
        Extent extent;
        Cells cells;
        std::uint32_t face;
    };

    /// There must be a region.
    FaceGrid(const TriangleSet& set, std::span<const Extent> regions, Memory* memory);

    /// Replaces `found` with the faces whose extents meet a box, which must be in one of the regions. Gives
    /// how many it looked at.
    std::size_t gather(const Extent& box, Vector<const Entry*>& found) const;

private:
    void divide(double cells);
    [[nodiscard]] Point cell_at(Vec3 point) const;
    [[nodiscard]] Cells cells_of(const Extent& box) const { return {cell_at(box.min), cell_at(box.max)}; }
    [[nodiscard]] std::size_t index(std::int32_t x, std::int32_t z) const {
        return static_cast<std::size_t>(z) * (side_ + 1) + x;
    }
    void keep_faces_near(const TriangleSet& set, std::span<const Extent> regions);
    void fill_cells();

    Extent whole_;
    std::int32_t side_ = 1;  ///< Cells along each axis.
    VecXZ scale_;            ///< Cells a metre.
    Vector<Entry> entries_;
    Vector<std::size_t> starts_;  ///< For each cell, in `listed_`.
    RawVector<std::uint32_t> listed_;
};

}  // namespace wend::detail::solids
