#include "io/grids/tile_cover.hpp"

#include <algorithm>

namespace wend::io::detail {
namespace {

using wend::detail::floor_within;

/// Of a tile. An overlap thinner than this is rounding in the file's numbers.
constexpr double graze = 1e-3;
constexpr double deep_scale = 0.75 - graze;
/// Breaks ties, as it runs along no side of any tile.
constexpr VecXZ nudge{7 * graze, 3 * graze};

}  // namespace

TileCover::TileCover(const TileGeometry& geometry, const TileRange& range, WorkLimit& work)
    : geometry_(&geometry), range_(range), work_(&work) {
    reach_.include({range.x0 - 1.0, range.y0 - 1.0});
    reach_.include({range.x1 + 1.0, range.y1 + 1.0});
    for (const std::int32_t line : {0, 1}) {
        const VecXZ shift = geometry.centre({line, line}) - VecXZ{1.0 * line, 1.0 * line};
        for (const VecXZ corner : geometry.corners()) spread_.include(shift + corner);
    }
}

/// Cyrus and Beck's clipping, against a tile that is shrunk to `scale`.
bool TileCover::crosses(TilePos tile, double scale, VecXZ from, VecXZ to) const {
    const std::span<const VecXZ> corners = geometry_->corners();
    const VecXZ centre = geometry_->centre(tile);
    double enters = 0;
    double leaves = 1;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const VecXZ side = corners[(i + 1) % corners.size()] - corners[i];
        const VecXZ corner = centre + corners[i] * scale;
        const double before = wend::detail::cross(side, from - corner);  // Positive outside.
        const double after = wend::detail::cross(side, to - corner);
        if (before > 0 && after > 0) return false;
        if (before > 0) enters = std::max(enters, before / (before - after));
        if (after > 0) leaves = std::min(leaves, before / (before - after));
    }
    return enters <= leaves;
}

void TileCover::crossed(VecXZ from, VecXZ to, const Visit& visit) const {
    work_->spend(4);
    if (!wend::detail::clip_segment(from, to, reach_)) return;
    const int steps = 1 + static_cast<int>(wend::detail::length(to - from));
    for (int step = 0; step < steps; ++step) {
        wend::detail::Rect piece;
        for (const int end : {step, step + 1}) piece.include(wend::detail::lerp(from, to, 1.0 * end / steps));
        const VecXZ low = piece.min - spread_.max;
        const VecXZ high = piece.max - spread_.min;
        const TileRange near{
            floor_within(low.x + 1, range_.x0, range_.x1), floor_within(low.z + 1, range_.y0, range_.y1),
            floor_within(high.x + 1, range_.x0, range_.x1), floor_within(high.z + 1, range_.y0, range_.y1)};
        work_->spend(4 + 8 * near.width() * near.height());
        for_each_in(near, [&](TilePos tile) {
            if (crosses(tile, 1 - graze, from, to)) visit(tile, crosses(tile, deep_scale, from, to));
        });
    }
}

/// Those of the row whose centres are at `z`, by the even-odd rule.
void TileCover::centred_in_row(std::span<const VecXZ> corners, std::int32_t row, double z,
                               const Visit& visit) const {
    work_->spend(std::ssize(corners));
    const double level = z + graze * nudge.z;
    std::vector<double> crossings;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const VecXZ a = corners[i];
        const VecXZ b = corners[(i + 1) % corners.size()];
        if ((a.z <= level) != (b.z <= level))
            crossings.push_back(a.x + (b.x - a.x) * (level - a.z) / (b.z - a.z) - graze * nudge.x);
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
        const std::int32_t first = floor_within(crossings[i], range_.x0, range_.x1);
        const std::int32_t end = floor_within(crossings[i + 1] + 1, range_.x0, range_.x1);
        work_->spend(end - first);
        for (std::int32_t x = first; x < end; ++x) {
            const VecXZ centre = geometry_->centre({x, row});
            if (centre.z == z && centre.x >= crossings[i] && centre.x < crossings[i + 1])
                visit({x, row}, true);
        }
    }
}

void TileCover::centred(std::span<const VecXZ> corners, const Visit& visit) const {
    wend::detail::Rect box;
    for (const VecXZ corner : corners) box.include(corner);
    const std::int32_t end = floor_within(box.max.z + 1, range_.y0, range_.y1);
    for (std::int32_t row = floor_within(box.min.z, range_.y0, range_.y1); row < end; ++row) {
        centred_in_row(corners, row, row, visit);
        if (geometry_->layout().columns) centred_in_row(corners, row, row + 0.5, visit);
    }
}

void TileCover::overlapped(std::span<const VecXZ> corners, const Visit& visit) const {
    for (std::size_t i = 0; i < corners.size(); ++i)
        crossed(corners[i], corners[(i + 1) % corners.size()], visit);
    centred(corners, visit);
}

void TileCover::along(std::span<const VecXZ> points, const Visit& visit) const {
    for (std::size_t i = 0; i < points.size(); ++i)
        crossed(points[i == 0 ? 0 : i - 1] + nudge, points[i] + nudge, visit);
}

}  // namespace wend::io::detail
