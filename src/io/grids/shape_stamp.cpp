#include "io/grids/shape_stamp.hpp"

#include <algorithm>

namespace wend::io::detail {
namespace {

using wend::detail::floor_within;

/// Of a tile. An overlap thinner than this is rounding in the file's numbers.
constexpr double graze = 1e-3;

}  // namespace

ShapeStamp::ShapeStamp(const TileGeometry& geometry, TileValues& weights)
    : geometry_(&geometry),
      weights_(&weights),
      work_left_(200'000'000 + 16 * weights.range().width() * weights.range().height()) {
    const TileRange& range = weights.range();
    reach_.include({range.x0 - 1.0, range.y0 - 1.0});
    reach_.include({range.x1 + 1.0, range.y1 + 1.0});
}

void ShapeStamp::spend(std::int64_t work) {
    work_left_ -= work;
    if (work_left_ < 0)
        refuse(ErrorCode::over_limit, "its blocking objects cover the map too many times over");
}

/// Cyrus and Beck's clipping, against a tile that is smaller by `graze`.
bool ShapeStamp::crosses(TilePos tile, VecXZ from, VecXZ to) const {
    const std::span<const VecXZ> corners = geometry_->corners();
    const VecXZ centre = geometry_->centre(tile);
    double enters = 0;
    double leaves = 1;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const VecXZ side = corners[(i + 1) % corners.size()] - corners[i];
        const VecXZ corner = centre + corners[i] * (1 - graze);
        const double before = wend::detail::cross(side, from - corner);  // Positive outside.
        const double after = wend::detail::cross(side, to - corner);
        if (before > 0 && after > 0) return false;
        if (before > 0) enters = std::max(enters, before / (before - after));
        if (after > 0) leaves = std::min(leaves, before / (before - after));
    }
    return enters <= leaves;
}

void ShapeStamp::block_crossed(VecXZ from, VecXZ to) {
    spend(4);
    if (!wend::detail::clip_segment(from, to, reach_)) return;
    // In steps of at most a tile, every tile that is crossed is beside the tile at some step.
    const int steps = 1 + static_cast<int>(wend::detail::length(to - from));
    spend(std::int64_t{40} * steps);
    for (int step = 0; step <= steps; ++step) {
        const TilePos near = geometry_->tile_at(wend::detail::lerp(from, to, 1.0 * step / steps));
        const TileRange around =
            TileRange{near.x - 2, near.y - 2, near.x + 3, near.y + 3}.within(weights_->range());
        for (std::int32_t y = around.y0; y < around.y1; ++y) {
            for (std::int32_t x = around.x0; x < around.x1; ++x) {
                std::uint32_t& weight = (*weights_)[{x, y}];
                if (weight != 0 && crosses({x, y}, from, to)) weight = 0;
            }
        }
    }
}

/// Those of the row whose centres are at `z`, by the even-odd rule.
void ShapeStamp::block_centres(std::span<const VecXZ> corners, std::int32_t row, double z) {
    spend(std::ssize(corners));
    std::vector<double> crossings;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const VecXZ a = corners[i];
        const VecXZ b = corners[(i + 1) % corners.size()];
        if ((a.z <= z) != (b.z <= z)) crossings.push_back(a.x + (b.x - a.x) * (z - a.z) / (b.z - a.z));
    }
    std::ranges::sort(crossings);
    const TileRange& range = weights_->range();
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
        const std::int32_t first = floor_within(crossings[i], range.x0, range.x1);
        const std::int32_t end = floor_within(crossings[i + 1] + 1, range.x0, range.x1);
        spend(end - first);
        for (std::int32_t x = first; x < end; ++x) {
            const VecXZ centre = geometry_->centre({x, row});
            if (centre.z == z && centre.x >= crossings[i] && centre.x <= crossings[i + 1])
                (*weights_)[{x, row}] = 0;
        }
    }
}

void ShapeStamp::block_area(std::span<const VecXZ> corners) {
    wend::detail::Rect box;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        box.include(corners[i]);
        block_crossed(corners[i], corners[(i + 1) % corners.size()]);
    }
    const TileRange& range = weights_->range();
    const std::int32_t end = floor_within(box.max.z + 1, range.y0, range.y1);
    for (std::int32_t row = floor_within(box.min.z, range.y0, range.y1); row < end; ++row) {
        block_centres(corners, row, row);
        if (geometry_->layout().columns) block_centres(corners, row, row + 0.5);
    }
}

void ShapeStamp::block_line(std::span<const VecXZ> points) {
    constexpr VecXZ nudge{7 * graze, 3 * graze};  // Along no side of any tile.
    for (std::size_t i = 0; i < points.size(); ++i)
        block_crossed(points[i == 0 ? 0 : i - 1] + nudge, points[i] + nudge);
}

}  // namespace wend::io::detail
