#include "bake/erode/brush.hpp"

namespace wend::detail {

void Brush::start(const CellRange& used) {
    cells_ = used;
    outside_ = to_float(Int4{used.low.x - 1, 0, used.low.z - 1, 0});
    size_ = to_float(Int4{used.high.x + 1, 0, used.high.z + 1, 0}) - outside_ - splat(0.5F);
    grow_to(listed_, floors_.y.size());
    surveyed_ = false;
}

void Brush::survey(std::size_t things) {
    constexpr std::size_t floors_a_search = 8;
    const std::size_t columns =
        std::size_t{1} * (cells_.high.x - cells_.low.x + 1) * (cells_.high.z - cells_.low.z + 1);
    surveyed_ = things * floors_a_search > columns + floors_.lower_cells.size();
    if (!surveyed_) return;
    open_.reset(cells_);
    const float* const heights = floors_.y.data();
    const float* const crests = floors_.crest.data();
    const auto note = [&](std::uint32_t floor, Point cell) {
        if (crests[floor] != -open_sky)
            open_.add(cell, open_.band_at(heights[floor]) | open_.band_at(crests[floor]));
    };
    for (Point cell = cells_.low; cell.z <= cells_.high.z; ++cell.z) {
        std::uint32_t column = frame_.column({cells_.low.x, cell.z});
        for (cell.x = cells_.low.x; cell.x <= cells_.high.x; ++cell.x) note(column++, cell);
    }
    for (std::uint32_t floor = floors_.first_lower; floor < floors_.count(); ++floor)
        note(floor, floors_.lower_cell(floor));
}

std::uint32_t* Brush::list(const CellRange& cells, Levels levels, std::uint32_t* out) const {
    constexpr std::uint32_t few_storeys = 12;
    const float* const heights = floors_.y.data();
    const float* const crests = floors_.crest.data();
    const auto list_between = [&, low = splat(levels.low), high = splat(levels.high)](std::uint32_t floor,
                                                                                      std::uint32_t end) {
        do {  // Once even for none, which spares a branch that is hard to foresee.
            out = list_lanes((low < load(crests + floor)) & (load(heights + floor) < high) &
                                 (counting_from(floor) < splat(end)),
                             floor, out);
        } while ((floor += lanes) < end);
    };
    const std::uint32_t* const starts = floors_.lower_starts.data();
    const std::uint32_t width = cells.high.x - cells.low.x + 1;
    const std::uint32_t stride = frame_.stride;
    const std::uint32_t last = frame_.column(cells.high);
    const std::uint32_t first = frame_.column(cells.low);
    for (std::uint32_t row = first; row <= last; row += stride) list_between(row, row + width);
    if (starts[first] == starts[last + 1]) return out;
    for (std::uint32_t row = first; row <= last; row += stride) {
        if (starts[row + width] - starts[row] <= few_storeys * width) {
            list_between(starts[row], starts[row + width]);
            continue;
        }
        for (std::uint32_t column = row; column < row + width; ++column)
            list_between(floors_.lower_under(column, levels.high),
                         floors_.lower_under(column, levels.low - frame_.lean));
    }
    return out;
}

/// A few rows at a time, so that a long slanting thing does not claim all of its bounds.
std::uint32_t* Brush::list_near(std::span<const VecXZ> outline, double radius, const CellRange& cells,
                                Levels levels) {
    constexpr std::int32_t rows = 4;
    std::uint32_t* out = listed_.data();
    for (std::int32_t z = cells.low.z; z <= cells.high.z; z += rows) {
        const Rect strip{{-infinity, z - radius}, {infinity, z + rows + radius}};
        Rect inside;
        VecXZ before = outline.back();
        for (const VecXZ point : outline) {
            VecXZ a = std::exchange(before, point);
            VecXZ b = point;
            if (!clip_segment(a, b, strip)) continue;
            inside.include(a);
            inside.include(b);
        }
        const CellRange near = cells.within(Interval{z, z + rows - 1}).under(inside.grown(radius));
        if (!near.empty()) out = list(near, levels, out);
    }
    return out;
}

bool Brush::reaches(const Extent& box, double radius, Levels levels) {
    const CellRange cells = cells_near(box, radius);
    if (cells.empty() || !may_have(cells, levels)) return false;
    BoxShadow shadow(box, radius);
    return std::any_of(listed_.data(), list(cells, levels, listed_.data()), [&](std::uint32_t floor) {
        return (floors_.pixels[floor] & shadow.over(cell_of(floor))) != 0;
    });
}

void Brush::stroke(VecXZ a, VecXZ b, double radius, Levels levels) {
    const Panel line = Panel::between(Local::at(a, 0), Local::at(b, 0));
    if (line.is_along_an_axis()) {
        for_each_floor(line, radius, levels,
                       [&](std::uint32_t floor, Point, Pixels near) { floors_.keep_pixels(floor, ~near); });
        return;
    }
    const std::span<const std::uint32_t> near = list_round(line, radius, levels);
    if (near.empty()) return;
    Shadow shadow(std::array{a, b}, radius);
    for (const std::uint32_t floor : near)
        floors_.keep_pixels(floor, ~shadow.among(all_pixels, cell_of(floor)));
}

}  // namespace wend::detail
