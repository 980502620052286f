#include "bake/edit/heightmaps.hpp"

#include "bake/edit/pieces.hpp"
#include "mesh/geometry/prism.hpp"

namespace wend::detail {

Result<Box> measure(const HeightGrid& grid, const HeightmapPart& part) {
    const auto corner = [&](std::size_t column, std::size_t row) {
        const VecXZ at = position_of(grid, {static_cast<double>(column), static_cast<double>(row)});
        return Vec3{at.x, grid.origin.y, at.z};
    };
    Box box{corner(part.first_column, part.first_row),
            corner(part.first_column + part.columns - 1, part.first_row + part.rows - 1)};
    if (!in_range(box.min)) return out_of_range(box.min, "the heightmap's origin");
    if (!in_range(box.max)) return out_of_range(box.max, "the heightmap's far corner");
    box.min.y = infinity;
    box.max.y = -infinity;
    for (std::size_t i = 0; i < part.heights.size(); ++i) {
        const double y = grid.origin.y + part.heights[i];
        if (std::isnan(y)) continue;
        if (!in_range(y)) {
            return Error(ErrorCode::bad_data, "the height in column ", part.first_column + i % part.columns,
                         " of row ", part.first_row + i / part.columns, " is ", y,
                         " m, over 10,000 km; a hole is NaN");
        }
        box.min.y = std::min(box.min.y, y);
        box.max.y = std::max(box.max.y, y);
    }
    return box.min.y <= box.max.y ? box : Box{};
}

void write_heights(GroundData& ground, const HeightmapPart& part, const Box& bounds) {
    HeightGrid& grid = ground.grids[part.heightmap];
    const auto columns = static_cast<std::size_t>(grid.columns);
    const auto copy = [&](auto from, auto& to, std::size_t fewer) {
        for (std::size_t row = 0; row < part.rows - fewer && !from.empty(); ++row) {
            std::ranges::copy(from.subspan(row * (part.columns - fewer), part.columns - fewer),
                              to.data() + (part.first_row + row) * (columns - fewer) + part.first_column);
        }
    };
    if (!part.areas.empty() && grid.areas.empty())
        grid.areas.assign((columns - 1) * (grid.rows - 1), grid.area);
    copy(part.heights, grid.heights, 0);
    copy(part.areas, grid.areas, 1);
    if (bounds.empty()) return;
    const VecXZ far = position_of(grid, Point{grid.columns - 1, grid.rows - 1}.vec());
    include(grid.bounds, {{grid.origin.x, bounds.min.y, grid.origin.z}, {far.x, bounds.max.y, far.z}});
    include(ground.bounds, grid.bounds);
}

}  // namespace wend::detail
