#include "bake/steps/open_ground.hpp"

namespace wend::detail {
namespace {

/// The highest that is plainly within `reach` metres of a height, in the column under a point. Far below if
/// there is none, or any that blocks.
float ground_under(const Frame& frame, const Raster& raster, VecXZ at, float y, float reach) {
    const Point cell = cell_under(at);
    if (!frame.stored.holds(cell)) return -open_sky;
    float highest = -open_sky;
    bool blocked = false;
    raster.for_each(frame.column(cell), [&](const Sample& sample) {
        // On a slope, the ground at the edge may be some way above or below the sample.
        const bool near = std::abs(sample.y - y) + 4 * sample.spread < reach;
        highest = near ? std::max(highest, sample.y) : highest;
        blocked |= (unsigned{near} & unsigned{sample.tag.area() == 0}) != 0;
    });
    return blocked ? -open_sky : highest;
}

}  // namespace

/// The last row is past the foot of any bank that is low enough to step down.
std::optional<float> drop_to_open_ground(const Frame& frame, const Raster& raster, const OpenEdge& edge,
                                         double length) {
    const double first_row = (std::abs(edge.heading.x) + std::abs(edge.heading.z)) / 2;
    const bool slants = first_row > 0.5;
    const double depth = frame.longest_step - frame.tread / 2;
    const std::int32_t rows = ceil_to_int(depth / 1.25);
    const VecXZ next_row = left_of(edge.heading) * (-depth / rows);
    const std::int32_t paces = ceil_to_int(length * 2 * first_row);
    // An edge that slopes must be within a step at both ends of a pace.
    const float reach = frame.climb - static_cast<float>(std::abs(edge.grade) * length / paces / 2);
    float drop = open_sky;
    for (std::int32_t pace = 0; pace < paces; ++pace) {
        const double along = length * (pace + 0.5) / paces;
        const float y = edge.height(along);
        // A cell whose centre is in a thin crack along a slanting edge has only a corner in the first row.
        if (slants && ground_under(frame, raster, edge.at(along, first_row / 2), y, reach) == -open_sky)
            return std::nullopt;
        VecXZ at = edge.at(along, first_row);
        for (std::int32_t row = 0; row <= rows; ++row, at = at + next_row) {
            const float ground = ground_under(frame, raster, at, y, reach);
            if (ground == -open_sky) return std::nullopt;
            if (ground < y - height_slack) drop = std::min(drop, y - ground);
        }
    }
    return drop;
}

}  // namespace wend::detail
