#pragma once

#include <span>

#include "bake/facets/facets.hpp"

namespace wend::detail {

/// For each row of pixels in a row of cells, the span of them that is inside some convex shape.
struct RowSpans {
    /// Of four rows, in pixels.
    struct Half {
        Float4 first;
        Float4 last;
    };

    static Float4 first_rows_of(std::int32_t row) {
        return splat(static_cast<float>(row * cell_pixels)) + Float4{0.5F, 1.5F, 2.5F, 3.5F};
    }
    /// Half of a disc's chord at some distances from its centre. Far below 0 where there is none.
    static Float4 half_chord(float radius, Float4 off) {
        const Float4 squared = splat(radius * radius) - off * off;
        return select(squared > splat(0.0F), square_root(abs(squared)), splat(-open_sky));
    }

    [[nodiscard]] Pixels in_cell(std::int32_t x) const {
        constexpr float bias = 127;  // Of a float's exponent.
        const Float4 start = splat(static_cast<float>(x * cell_pixels) - (0.5F + bias));
        const auto bit_after = [&](Float4 at) {  // Of the first pixel after it.
            const Int4 exponent = to_int(min(max(at - start, splat(bias)), splat(bias + cell_pixels)));
            return std::bit_cast<Float4>(shift_left<23>(exponent));
        };
        const auto rows = [&](const Half& half) {
            return to_int(bit_after(half.last) - bit_after(half.first));
        };
        return to_bytes(rows(halves[0]), rows(halves[1]));
    }

    std::array<Half, 2> halves;
    std::int32_t row;
};

/// Everything in plan within a radius of a box. It is quick, and holds the shadow of all that is in the box.
class BoxShadow {
public:
    BoxShadow(const Extent& box, double radius)
        : box_{box.min * splat(float{cell_pixels}), box.max * splat(float{cell_pixels})},
          radius_(static_cast<float>(radius * cell_pixels)) {}

    /// The pixels of a cell whose centres are inside. Ask row by row.
    Pixels over(Point cell) {
        if (cell.z != spans_.row) {
            const auto half_at = [&](Float4 z) {
                const Float4 off = max(max(splat(box_.min[2]) - z, z - splat(box_.max[2])), splat(0.0F));
                const Float4 half = RowSpans::half_chord(radius_, off);
                return RowSpans::Half{splat(box_.min[0]) - half, splat(box_.max[0]) + half};
            };
            const Float4 z = RowSpans::first_rows_of(cell.z);
            spans_ = {{half_at(z), half_at(z + splat(4.0F))}, cell.z};
        }
        return spans_.in_cell(cell.x);
    }

private:
    Extent box_;
    float radius_;
    RowSpans spans_{{}, INT32_MIN};
};

/// Everything in plan within a radius of a point, a segment or a convex polygon.
class Shadow {
public:
    static constexpr std::size_t max_corners = 9;

    Shadow() {}  // NOLINT(modernize-use-equals-default): only what `cast` fills is read.
    Shadow(std::span<const VecXZ> outline, double radius) { cast(outline, radius); }

    void cast(std::span<const VecXZ> outline, double radius) {
        radius_ = static_cast<float>(radius * cell_pixels);
        spans_.row = INT32_MIN;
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
        if (cell.z != spans_.row) find_spans(cell.z);
        return pixels & spans_.in_cell(cell.x);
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

    void find_spans(std::int32_t row) {
        const Float4 z = RowSpans::first_rows_of(row);
        const RowSpans::Half nothing{splat(open_sky), splat(-open_sky)};
        std::array halves{nothing, nothing};
        for (const Corner& corner : std::span(corners_).first(count_)) {
            include(corner, z, halves[0]);
            include(corner, z + splat(4.0F), halves[1]);
        }
        spans_ = {halves, row};
    }

    void include(const Corner& corner, Float4 z, RowSpans::Half& spans) const {
        const Float4 half = RowSpans::half_chord(radius_, z - splat(corner.z));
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
    RowSpans spans_;
};

}  // namespace wend::detail
