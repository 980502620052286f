#pragma once

#include "mesh/carve/contact.hpp"
#include "mesh/carve/dissection.hpp"
#include "mesh/carve/stamp.hpp"
#include "mesh/geometry/snap_rounding.hpp"
#include "mesh/tile/parcel.hpp"

namespace wend::detail {

/// Cuts convex obstacles out of some polygons of a baked tile, or paints them on. Only the polygons that they
/// touch are made again.
class Cutter {
public:
    /// It cuts the polygons of `ground`, which lie in `window` and have the surfaces of `baked`.
    Cutter(const TileShape& ground, const TileShape& baked, const Rect& window, const Layout& layout,
           Memory* memory);
    /// In the order of their serials.
    void add(PlacedStamp placed);
    /// In place of any `add`: takes away what is outside the window, and leaves seams along its edge.
    void crop();
    /// Once, after those. False if nothing was touched.
    bool cut();

    /// Its polygons and corners, and as its surfaces only the painted ones, numbered after the baked.
    [[nodiscard]] TileShape& shape() { return shape_; }
    [[nodiscard]] Vector<Piece>& pieces() { return pieces_; }

private:
    /// Some of an array.
    struct Run {
        std::uint32_t first = none;
        std::uint32_t count = 0;
    };
    struct Blade {
        Run corners;  ///< In `blade_corners_`.
        Run bent;     ///< In `bent_`.
        Rect bounds;
        Dissection::Role role;
        std::uint8_t area;
        std::uint8_t lowness;  ///< That a ceiling gives.
        std::uint64_t serial;
    };
    /// A step of a baked polygon's ring, once it is bent.
    struct Step {
        std::uint32_t side;   ///< The baked corner whose side it is part of.
        Dissection::Rim rim;  ///< `through` counts in `steps_`.
    };

    [[nodiscard]] std::span<const Point> corners_of(const Blade& blade) const {
        return std::span(blade_corners_).subspan(blade.corners.first, blade.corners.count);
    }
    std::uint32_t add_blade(std::span<const VecXZ> ring, Blade blade);
    void add_hits(const Blade& kind, HeightRange floors);
    Contact::Extent contact_with(const Blade& blade, HeightRange floors, std::uint32_t polygon);
    void heat_crossings(const Blade& blade, Point a, Point b);
    void heat_blades();
    void involve(std::uint32_t polygon);
    void bend_polygons();
    void copy_polygon(std::uint32_t polygon);
    void divide_polygon(std::uint32_t polygon, std::span<const std::pair<std::uint32_t, std::uint32_t>> hits);
    std::uint32_t painted_surface(const Surface& painted);
    [[nodiscard]] std::uint32_t twin_across(std::uint32_t side, std::uint32_t step) const;
    void join_polygons();

    const TileShape* ground_;
    const TileShape* baked_;
    Rect window_;
    const Layout* layout_;
    std::uint32_t lost_ = Corner::wall;  ///< The twin of a side whose far ground has been cut away.
    Contact contact_;
    Vector<Rect> bounds_;  ///< For each polygon.
    Vector<Blade> blades_;
    Vector<Point> blade_corners_;
    Vector<std::pair<std::uint32_t, std::uint32_t>> hits_;  ///< A polygon, and a blade that touches it.
    Vector<std::uint32_t> involved_;                        ///< The polygons that are made again.
    Vector<bool> is_involved_;
    /// For each baked corner: its side's steps, or in a polygon that is only copied, its copy.
    Vector<Run> sides_;
    Vector<Point> bent_;  ///< Where each step starts, and then the blades' rings.
    Vector<Step> steps_;
    Vector<VecXZ> ring_;
    Vector<VecXZ> clipped_;
    Vector<VecXZ> spare_;
    Vector<Point> rounded_;
    Vector<std::uint32_t> order_;
    SnapRounding rounding_;
    Dissection dissection_;
    TileShape shape_;
    Vector<Piece> pieces_;
};

/// Gives each baked polygon's number to its first piece, and what numbers are left to the rest, so that paths
/// through a tile outlast most cuts.
void renumber(TileShape& shape, Vector<Piece>& pieces);

}  // namespace wend::detail
