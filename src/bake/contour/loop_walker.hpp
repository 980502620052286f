// Follows one loop of a region's outline, from floor to floor.
#pragma once

#include "bake/contour/zones.hpp"

namespace wend::detail {

/// What lies beyond a side, if not a region.
inline constexpr std::uint32_t beyond_wall = none;
inline constexpr std::uint32_t beyond_seam = none - 1;

class LoopWalker {
public:
    /// A turn at which an arc must end.
    struct Junction {
        std::uint32_t turn;
        std::uint32_t beyond;  ///< Of the side that starts there.
    };

    LoopWalker(const Frame& frame, const Floors& floors, const Regions& regions, Memory* memory)
        : frame_(frame),
          floors_(floors),
          regions_(regions),
          traced_(memory),
          turns_(memory),
          junctions_(memory) {}

    /// Once the regions have been found anew.
    void reset() { traced_.assign(regions_.left_sides().size(), 0); }

    /// Calls `visit` after following each of a region's loops.
    template <class Visit>
    void for_each_loop(std::uint32_t region, Visit visit) {
        region_ = region;
        regions_.for_each_left_sides(region, [&](std::uint32_t index, std::int32_t z) {
            const LeftSides& sides = regions_.left_sides()[index];
            while (const Pixels untraced = sides.pixels & ~traced_[index]) {
                follow({sides.floor, {sides.x, z}, floors_.pixels[sides.floor], std::countr_zero(untraced)});
                visit();
            }
        });
    }

    /// These two do the same for zones, which are then what lies beyond a side.
    void reset_for_zones() { traced_.assign(floors_.count(), 0); }
    template <class Visit>
    void for_each_loop(const Zones& zones, std::uint32_t number, Visit visit) {
        const Zone zone = zones.all()[number];
        regions_.for_each_run(zone.region, [&](Point cell, std::span<const std::uint32_t> floors) {
            Pixels before = 0;
            for (const std::uint32_t floor : floors) {
                const Pixels own = zones.pixels_of(zone, floor);
                for (Pixels left = left_edges(own, before); (left &= ~traced_[floor]) != 0;
                     left &= left - 1) {
                    if (follow(zones, number, {floor, cell, floors_.pixels[floor], std::countr_zero(left)}))
                        visit();
                }
                before = own;
                ++cell.x;
            }
        });
    }

    /// Where the loop turns or what lies beyond it changes, in quanta. They go on round from the last, as
    /// far as the first junction.
    [[nodiscard]] std::span<const Point> turns() const { return {turns_.data(), turn_count_}; }
    /// The first is repeated at the end, a lap later.
    [[nodiscard]] std::span<const Junction> junctions() const { return junctions_; }
    /// It has no real junction, and so is cut where it would be from either side.
    [[nodiscard]] bool is_closed() const { return closed_; }
    [[nodiscard]] bool is_hole() const { return winding_ < 0; }

private:
    /// A pixel.
    struct Spot {
        std::uint32_t floor;
        Point cell;
        Pixels pixels;  ///< Those of its cell that are in the region.
        int bit;
    };

    struct Side {
        std::uint32_t beyond;
        Pixels alike;  ///< On a cell's rim, the pixels of the same line that have that beyond them too.
    };

    [[nodiscard]] int heading() const { return winding_ & 3; }
    [[nodiscard]] std::uint32_t owner(std::uint32_t floor, Point cell) const;
    bool step(Spot& spot, int direction) const;
    [[nodiscard]] Side side_of(const Spot& spot) const;
    [[nodiscard]] bool is_junction(const Spot& spot, int was_heading, std::uint32_t beyond) const;
    void mark_traced(const Spot& spot, Pixels pixels) {
        traced_[regions_.left_sides_of(spot.floor, spot.cell)] |= pixels;
    }
    bool cross_cell(Spot& spot, int last_bit);
    void follow_rim(Spot& spot, Pixels alike);
    void follow_straight(Spot& spot, Side side, std::uint32_t last_floor);
    void follow(Spot start);
    std::uint32_t step(const Zones& zones, Spot& spot, int direction) const;
    bool follow(const Zones& zones, std::uint32_t zone, Spot start);
    void close(std::uint32_t beyond);

    const Frame& frame_;
    const Floors& floors_;
    const Regions& regions_;
    std::uint32_t region_ = 0;
    /// For each of the `LeftSides`, or with zones for each floor, the -x sides that a loop has passed.
    Vector<Pixels> traced_;
    Vector<Point> turns_;
    std::uint32_t turn_count_ = 0;
    Vector<Junction> junctions_;
    int winding_ = 0;  ///< Left turns less right ones.
    bool closed_ = false;
};

}  // namespace wend::detail
