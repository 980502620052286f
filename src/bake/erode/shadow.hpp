#pragma once

#include <span>

#include "bake/erode/lanes.hpp"
#include "bake/input/frame.hpp"

namespace wend::detail {

/// Everything in plan within a radius of a point, a segment or a convex polygon. That is one span in each row
/// of pixels, which is worked out for a row of cells at a time.
class Shadow {
public:
    static constexpr std::size_t max_corners = 9;

    Shadow() {}  // NOLINT(modernize-use-equals-default): only what `cast` fills is read.
    Shadow(std::span<const VecXZ> outline, double radius) { cast(outline, radius); }

    void cast(std::span<const VecXZ> outline, double radius) {
        radius_ = static_cast<float>(radius * cell_pixels);
        row_ = INT32_MIN;
        count_ = outline.size();
        double area = 0;
        for (std::size_t i = 2; i < count_; ++i)
            area += cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
        const double outward = (area > 0 ? -radius : radius) * cell_pixels;
        for (std::size_t i = 0, last = count_ - 1; i < count_; last = i++) {
            const VecXZ at = outline[i] * cell_pixels;
            const VecXZ side = at - outline[last] * cell_pixels;
            Corner& corner = corners_[i];
            corner = {static_cast<float>(at.x), static_cast<float>(at.z), 0, 0, 0, 0, 0};
            if (std::abs(side.z) < 1e-6) continue;
            const VecXZ end = at + left_of(side) * (outward / length(side));
            corner.side_x = static_cast<float>(end.x);
            corner.side_z = static_cast<float>(end.z);
            corner.slope = static_cast<float>(side.x / side.z);
            corner.before = static_cast<float>(std::min(-side.z, 0.0));
            corner.after = static_cast<float>(std::max(-side.z, 0.0));
        }
    }

    /// Those of some pixels of a cell whose centres are inside. Ask row by row.
    Pixels among(Pixels pixels, Point cell) {
        if (cell.z != row_) find_spans(cell.z);
        const Float4 start = splat(static_cast<float>(cell.x * cell_pixels) - 0.5F);
        const auto bit_after = [&](Float4 x) {  // Of the first pixel after it.
            const Int4 pixel = to_int(min(max(x - start, splat(0.0F)), splat(float{cell_pixels})));
            return std::bit_cast<Float4>(shift_left<23>(pixel + splat(127)));
        };
        const auto rows = [&](const Spans& spans) {
            return to_int(bit_after(spans.last) - bit_after(spans.first));
        };
        return pixels & to_bytes(rows(spans_[0]), rows(spans_[1]));
    }

private:
    /// In pixels. With it is the side that ends there, moved outward by the radius.
    struct Corner {
        float x;
        float z;
        float side_x;
        float side_z;
        float slope;
        float before;  ///< With `after`, the side's extent in z, from its end.
        float after;
    };

    /// Of four rows.
    struct Spans {
        Float4 first;
        Float4 last;
    };

    void find_spans(std::int32_t row) {
        row_ = row;
        const Float4 z = splat(static_cast<float>(row * cell_pixels)) + Float4{0.5F, 1.5F, 2.5F, 3.5F};
        std::array<Spans, 2> spans{
            {{splat(open_sky), splat(-open_sky)}, {splat(open_sky), splat(-open_sky)}}};
        for (const Corner& corner : std::span(corners_).first(count_)) {
            include(corner, z, spans[0]);
            include(corner, z + splat(4.0F), spans[1]);
        }
        spans_ = spans;
    }

    void include(const Corner& corner, Float4 z, Spans& spans) const {
        const Float4 off = z - splat(corner.z);
        const Float4 squared = splat(radius_ * radius_) - off * off;
        const Float4 half = select(squared > splat(0.0F), square_root(abs(squared)), splat(-open_sky));
        const Float4 along = z - splat(corner.side_z);
        const Float4 x = splat(corner.side_x) + along * splat(corner.slope);
        const Float4 missed = select((splat(corner.before) <= along) & (along < splat(corner.after)),
                                     splat(0.0F), splat(open_sky));
        spans = {min(spans.first, min(splat(corner.x) - half, x + missed)),
                 max(spans.last, max(splat(corner.x) + half, x - missed))};
    }

    std::array<Corner, max_corners> corners_;
    std::size_t count_;
    float radius_;
    std::int32_t row_;
    std::array<Spans, 2> spans_;
};

}  // namespace wend::detail
