// The places in each column where a walker can stand, and which of them are neighbours.
#pragma once

#include "bake/voxel/raster.hpp"

namespace wend::detail {

/// A column's top floor has the column's own index, so open ground is a dense grid. Lower floors follow,
/// column by column and each from the top.
struct Floors {
    /// The top of a steep thing that lies on a floor and is low enough to walk over.
    struct Bump {
        std::uint32_t floor;
        float y;
    };

    Floors(const Frame& frame, Memory* resource);

    /// Also leaves room to load four lanes from the last.
    void resize(std::size_t size);

    /// Above every index in use.
    [[nodiscard]] std::uint32_t count() const { return first_lower + count_of(lower_cells); }
    [[nodiscard]] Point lower_cell(std::uint32_t floor) const { return lower_cells[floor - first_lower]; }

    /// Calls `visit` with each floor of a column, from the top.
    template <class Visit>
    void for_each(std::uint32_t column, Visit visit) const {
        if (area[column] == 0) return;
        visit(column);
        for (std::uint32_t floor = lower_starts[column]; floor < lower_starts[column + 1]; ++floor)
            visit(floor);
    }

    /// The first of a column's lower floors that is under `height`, or where they end.
    [[nodiscard]] std::uint32_t lower_under(std::uint32_t column, float height) const {
        const float* const first = y.data();
        return static_cast<std::uint32_t>(std::partition_point(first + lower_starts[column],
                                                               first + lower_starts[column + 1],
                                                               [&](float one) { return one >= height; }) -
                                          first);
    }
    /// The floor of a column that is nearest a height, if it has any.
    [[nodiscard]] std::uint32_t nearest(std::uint32_t column, float height) const;

    /// Metres a cell.
    [[nodiscard]] VecXZ rise(std::uint32_t floor, const Facets& facets) const {
        return tag[floor] == none ? VecXZ{} : facets[{tag[floor]}].rise();
    }

    void keep_pixels(std::uint32_t floor, Pixels kept) {
        pixels[floor] &= kept;
        crest[floor] = pixels[floor] == 0 ? -open_sky : crest[floor];
    }

    /// Until this, a floor's height is that of the ground under its bump, from which steps are measured.
    void raise_bumps();

    Memory* memory;
    RawVector<float> y;  ///< At the cell's centre. `open_sky` where a column has no floor.
    /// The highest ground under any of its pixels, or far below everything once it has none.
    RawVector<float> crest;
    RawVector<std::uint32_t> tag;  ///< Of the facet that is stood on; `none` on a bump.
    /// For each direction, the floor that continues it. Only their pixels say whether a walker can cross.
    std::array<RawVector<std::uint32_t>, 4> neighbors;
    /// 0 where a column has no floor. Not bytes, which compilers must assume to alias everything.
    RawVector<std::uint16_t> area;
    RawVector<Pixels> pixels;               ///< Where the walker's centre may be.
    Vector<Point> lower_cells;              ///< For each floor that is not its column's top.
    RawVector<std::uint32_t> lower_starts;  ///< For each column, where its lower floors would start.
    Vector<Bump> bumps;
    std::uint32_t first_lower;
};

/// `samples` go down a column, from the highest that is within a step of some ground to that ground. A face
/// that looks down has no top to be walked over, unless it is as low as a decal, has a twin, or is the lid of
/// an inside-out step.
inline bool is_under_low_ceiling(const Frame& frame, const Facets& facets, std::span<const Sample> samples,
                                 float ground) {
    const Sample& top = samples[0];
    return top.tag.is(Tag::downward) && top.y > ground + frame.climb / 4 &&
           (samples[1].tag.is(Tag::downward) || samples[1].y < top.y - level_slack) &&
           (!top.tag.is(Tag::in_shell) || facets[top.tag].high() > facets[top.tag].low() + level_slack);
}

/// Stage 5: replaces the floors, in the used columns and a ring round them. It marks the facets that are
/// `overhead`.
void find_floors(const Frame& frame, const Raster& raster, Facets& facets, Floors& floors);

/// Finds the neighbours of the floors in the used columns.
void join_floors(const Frame& frame, const CellRange& used, Floors& floors);

}  // namespace wend::detail
