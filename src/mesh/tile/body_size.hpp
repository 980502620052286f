#pragma once

#include "mesh/tile/layout.hpp"

namespace wend::detail {

/// The lowest that a polygon can be.
inline constexpr std::uint8_t any_lowness = 7;

/// The most that is cut off a wall's corner for a wide body, as a part of `BodySize::rounding`.
inline constexpr double deepest_cut = 0.42;

/// A body, as one mesh must allow for it. The default fits wherever the mesh goes, and through any link.
struct BodySize {
    /// From metres that have been checked, of which 0 is the mesh's own. A body that is taller than all of
    /// the mesh's heights has the headroom of the tallest.
    static BodySize on(const Layout& layout, double radius, double height) {
        const Walker& walker = layout.settings.walker;
        BodySize size{.radius = radius == 0 ? walker.radius : radius,
                      .height = height == 0 ? walker.height : height};
        const double extra = (size.radius - walker.radius) * layout.quanta_per_metre;
        size.margin = extra > graze_of(layout) ? extra : 0;
        // A bake's outline may stand a little nearer the level than its radius.
        const double rounding =
            (walker.radius - std::min(0.16 * layout.settings.cell, 0.03)) * layout.quanta_per_metre;
        if (layout.is_baked() && rounding > 0 && size.margin > deepest_cut * rounding + 4 * graze_of(layout))
            size.rounding = rounding;
        size.is_larger = size.radius > walker.radius || size.height > walker.height;
        if (const std::span<const double> more = layout.more_heights();
            size.height > walker.height && !more.empty()) {
            const auto taller = more.end() - std::ranges::lower_bound(more, size.height) - 1;
            size.most_lowness = static_cast<std::uint8_t>(std::max<std::ptrdiff_t>(taller, 0));
        }
        return size;
    }

    /// Quanta by which a body may be too near a wall and still fit: a thousandth of a cell.
    static double graze_of(const Layout& layout) { return layout.cell_quanta / 1024; }

    double margin = 0;  ///< Quanta that its centre keeps from the mesh's walls.
    /// Quanta: the radius of the circles that the walls' corners stand for. It is 0 for a body so slim that
    /// it would then overhang the mesh's own corners.
    double rounding = 0;
    double radius = 0;  ///< Metres. Links test these two.
    double height = 0;
    std::uint8_t most_lowness = any_lowness;
    bool is_larger = false;  ///< Than the mesh's walker, in either way.

    friend bool operator==(const BodySize&, const BodySize&) = default;
};

}  // namespace wend::detail
