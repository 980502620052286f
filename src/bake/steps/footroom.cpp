#include "bake/steps/footroom.hpp"

namespace wend::detail {
namespace {

/// With the three bands on each side.
LevelMap::Bands widened(LevelMap::Bands bands) {
    bands |= std::rotl(bands, 1) | std::rotr(bands, 1);
    return bands | std::rotl(bands, 2) | std::rotr(bands, 2);
}

}  // namespace

inline LevelMap::Bands Footroom::bands_in(std::uint32_t column) const {
    LevelMap::Bands bands = 0;
    raster_.for_each(column, [&](const Sample& sample) { bands |= broad_.band_at(sample.y); });
    return widened(bands);
}

/// A disc of over 1.42 cells in radius holds the centres of a square of four. Beyond the columns, anything
/// may be.
void Footroom::survey(std::size_t edges) {
    constexpr std::size_t columns_an_edge = 32;
    constexpr LevelMap::Bands any_band = UINT64_MAX;
    const CellRange used = raster_.used();
    const std::int32_t width = used.high.x - used.low.x + 1;
    surveyed_ = !used.empty() && frame_.clearance >= 1.42 &&
                edges * columns_an_edge > std::size_t{1} * width * (used.high.z - used.low.z + 1);
    if (!surveyed_) return;
    broad_.reset(frame_.columns);
    // For each column, the bands of both it and the one before it.
    row_.assign(width + 1, used.low.z == frame_.columns.low.z ? any_band : 0);
    for (std::int32_t z = used.low.z; z <= used.high.z; ++z) {
        const std::uint32_t first = frame_.column({used.low.x, z});
        const LevelMap::Bands beyond = z == frame_.columns.high.z ? any_band : 0;
        LevelMap::Bands before = used.low.x == frame_.columns.low.x ? any_band : 0;
        for (std::int32_t x = 0; x <= width; ++x) {
            const LevelMap::Bands here = x < width                              ? bands_in(first + x)
                                         : used.high.x == frame_.columns.high.x ? any_band
                                                                                : 0;
            const LevelMap::Bands pair = std::exchange(before, here) & here;
            broad_.add({used.low.x + std::min(x, width - 1), z},
                       pair & (std::exchange(row_[x], pair) | beyond));
        }
    }
}

void Footroom::add(Point cell, float y) {
    if (surveyed_) broad_.add(cell, widened(broad_.band_at(y)));
}

bool Footroom::may_be_near(const Facet& facet) const {
    constexpr std::int32_t widest_box = 12;
    if (!surveyed_) return true;
    const Extent box = facet.extent();
    const Rect near = Rect{{box.min[0], box.min[2]}, {box.max[0], box.max[2]}}.grown(frame_.clearance + 1);
    const CellRange cells = frame_.columns.under(near);
    return cells.empty() || std::min(cells.high.x - cells.low.x, cells.high.z - cells.low.z) > widest_box ||
           broad_.may_have(cells, {box.min[1], box.max[1]});
}

/// The highest that is plainly within a step of a height, in the column under a point. Far below if there is
/// none, or any that blocks.
inline float Footroom::ground_under(VecXZ at, float y) const {
    const Point cell = cell_under(at);
    if (!frame_.columns.holds(cell)) return -open_sky;
    float highest = -open_sky;
    bool blocked = false;
    raster_.for_each(frame_.column(cell), [&](const Sample& sample) {
        // On a slope, the ground at the edge may be some way above or below the sample.
        const bool near = std::abs(sample.y - y) + 4 * sample.spread < frame_.climb;
        highest = near ? std::max(highest, sample.y) : highest;
        blocked |= (unsigned{near} & unsigned{sample.tag.area() == 0}) != 0;
    });
    return blocked ? -open_sky : highest;
}

/// The last row is past the foot of any bank that is low enough to step down.
std::optional<float> Footroom::drop_to_open_ground(const OpenEdge& edge, double length) const {
    const double first_row = (std::abs(edge.heading.x) + std::abs(edge.heading.z)) / 2;
    const double depth = frame_.longest_step - frame_.tread / 2;
    const std::int32_t rows = ceil_to_int(depth / 1.25);
    const VecXZ next_row = left_of(edge.heading) * (-depth / rows);
    const std::int32_t paces = ceil_to_int(length * 2 * first_row);
    float drop = open_sky;
    for (std::int32_t pace = 0; pace < paces; ++pace) {
        const double along = length * (pace + 0.5) / paces;
        const float y = edge.height(along);
        VecXZ at = edge.at(along, first_row);
        for (std::int32_t row = 0; row <= rows; ++row, at = at + next_row) {
            const float ground = ground_under(at, y);
            if (ground == -open_sky) return std::nullopt;
            if (ground < y - height_slack) drop = std::min(drop, y - ground);
        }
    }
    return drop;
}

}  // namespace wend::detail
