// Stage 11: joins straightened arcs into each region's outlines, refining them wherever two sides touch
// or close up a passage.
#pragma once

#include "bake/contour/straighten.hpp"
#include "mesh/geometry/triangulator.hpp"

namespace wend::detail {

class Simplifier {
public:
    /// What a side of an outline stands for.
    struct Side {
        std::uint32_t arc;
        std::uint32_t vertex;  ///< Names it among all the tile's; the same from both its regions.

        friend auto operator<=>(const Side&, const Side&) = default;
    };

    Simplifier(const Contours& contours, std::int32_t tile_quanta, Memory* memory)
        : contours_(contours),
          straight_(contours, tile_quanta, memory),
          points_(memory),
          sides_(memory),
          boxes_(memory),
          tangled_(memory) {}

    /// With `exact`, keeps every turn.
    void run(bool exact);

    /// Replaces `points` and `sides` with a region's.
    void assemble(std::uint32_t region);
    [[nodiscard]] std::span<const OutlinePoint> points() const { return points_; }
    [[nodiscard]] std::span<const Side> sides() const { return sides_; }

private:
    struct SideBox {
        Point min;
        Point max;
        std::uint32_t side;
    };

    void find_inverted_loops(std::uint32_t region);
    void find_touching_sides();
    [[nodiscard]] bool narrows_passage(const Straightener::Bite& bite, std::uint32_t side) const;
    [[nodiscard]] bool bars(std::uint32_t side) const;
    bool widen_passages(bool& changed_portal);
    bool untangle(std::uint32_t region, bool& changed_portal);

    const Contours& contours_;
    Straightener straight_;
    Vector<OutlinePoint> points_;
    Vector<Side> sides_;
    Vector<SideBox> boxes_;  ///< In order of their least x.
    Vector<Side> tangled_;
};

}  // namespace wend::detail
