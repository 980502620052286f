#pragma once

#include <array>

#include "mesh/tile/polygon_maker.hpp"

namespace wend::detail {

/// Divides one polygon among the obstacles that lie over it. All its rings have been snap rounded together,
/// so any two of their steps are the same or meet only at their ends.
class Dissection {
public:
    /// Who has a part of the plane: one of these, or else the number of the ring that paints it, which may be
    /// the polygon's own, times `lownesses`, plus the lowness that rings give it.
    static constexpr std::uint32_t lownesses = 8;
    static constexpr std::uint32_t bare = 0;
    static constexpr std::uint32_t solid = none - 1;
    static constexpr std::uint32_t outside = none;

    enum class Role : std::uint8_t {
        paint,
        solid,
        ceiling,  ///< It gives a lowness, and leaves the paint as it is.
        window,   ///< All that is outside it is solid.
    };

    /// What became of a step of the polygon's own ring.
    struct Rim {
        std::uint32_t corner = none;   ///< Where a new polygon starts along it.
        std::uint32_t through = none;  ///< Or the step that runs back over it, leaving no ground between.
    };

    explicit Dissection(Memory* memory)
        : rings_(memory),
          steps_(memory),
          borders_(memory),
          outlines_(memory),
          rims_(memory),
          maker_(memory) {}

    /// Rings must stay where they are until `divide` has run. The polygon's is number 0.
    void begin(std::span<const Point> polygon);
    /// A later paint covers an earlier one.
    void add(std::span<const Point> ring, Role role, std::uint8_t lowness = 0);

    /// Appends the new polygons to the shape, joined to each other. `surface_for(owner)` is asked once for
    /// each owner that has ground, before its polygons are appended. A side against a solid gets `lost` as
    /// its twin.
    template <class SurfaceFor>
    void divide(TileShape& shape, std::uint32_t lost, SurfaceFor surface_for) {
        find_borders();
        for (std::span<Border> rest = borders_; !rest.empty();) {
            const auto count =
                std::ranges::upper_bound(rest, rest.front().owner, {}, &Border::owner) - rest.begin();
            fill(rest.first(count), surface_for(rest.front().owner), shape);
            rest = rest.subspan(count);
        }
        join_borders(shape, lost);
    }
    /// For each point of the polygon's ring, the step that starts there.
    [[nodiscard]] std::span<const Rim> rims() const { return rims_; }

private:
    struct Ring {
        std::span<const Point> points;
        Point min;
        Point max;
        Role role;
        std::uint8_t lowness;
    };
    /// A ring's step, turned if need be so that its left is towards +x, or failing that towards +z.
    struct Step {
        Point from;
        Point to;
        std::uint32_t ring;
        std::uint32_t index;
        bool turned;
    };
    /// A stretch that has an owner's ground on its left, and not on its right.
    struct Border {
        std::uint32_t owner;
        Point from;
        Point to;
        std::uint32_t beyond;  ///< The owner on its right.
        std::uint32_t rim;     ///< Its step of the polygon's ring, when that is outside.
        std::uint32_t corner = none;
    };

    void find_borders();
    [[nodiscard]] std::array<std::uint32_t, 2> owners_beside(std::span<const Step> same) const;
    void weigh(std::span<const Step> same);
    void fill(std::span<Border> borders, std::uint32_t surface, TileShape& shape);
    void join_borders(TileShape& shape, std::uint32_t lost);

    Vector<Ring> rings_;
    Vector<Step> steps_;
    Vector<Border> borders_;
    Vector<OutlinePoint> outlines_;
    Vector<Rim> rims_;
    PolygonMaker maker_;
};

}  // namespace wend::detail
