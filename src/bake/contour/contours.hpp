// Stage 9: traces each region's pixels into contours, which are closed outlines.
#pragma once

#include "bake/contour/loop_walker.hpp"

namespace wend::detail {

/// A stretch of outline with one thing beyond it. Two regions that meet share theirs.
struct ContourArc {
    /// A lintel is a portal with less headroom on its right, and so a wall to a taller body on its left.
    enum class Kind : std::uint8_t { wall, seam, portal, lintel };

    std::uint32_t first = 0;  ///< In `Outlines::points`. Both ends are included, even when they are one.
    std::uint32_t last = 0;
    Kind kind = Kind::wall;
    bool closed = false;  ///< It is a whole loop, so its ends are not special.

    [[nodiscard]] bool bars() const { return kind == Kind::wall || kind == Kind::lintel; }
    [[nodiscard]] bool is_shared() const { return kind == Kind::portal || kind == Kind::lintel; }
};

struct ArcUse {
    std::uint32_t arc;
    bool reversed;
};

struct Loop {
    std::uint32_t first_use;
    std::uint32_t use_count;
    bool hole;
};

/// Loops have their region on the left.
struct Contours {
    explicit Contours(Memory* memory)
        : points(memory), arcs(memory), uses(memory), loops(memory), region_starts(memory) {}

    [[nodiscard]] std::uint32_t region_count() const { return count_of(region_starts) - 1; }
    [[nodiscard]] std::span<const Loop> loops_of(std::uint32_t region) const {
        return std::span(loops).subspan(region_starts[region],
                                        region_starts[region + 1] - region_starts[region]);
    }
    [[nodiscard]] std::span<const ArcUse> uses_of(const Loop& loop) const {
        return std::span(uses).subspan(loop.first_use, loop.use_count);
    }

    Vector<Point> points;  ///< Where arcs turn or end, in quanta from the tile's low corner.
    Vector<ContourArc> arcs;
    Vector<ArcUse> uses;
    Vector<Loop> loops;
    Vector<std::uint32_t> region_starts;  ///< In `loops`.
};

class ContourTracer {
public:
    ContourTracer(const Frame& frame, const Floors& floors, const Regions& regions, Memory* memory)
        : regions_(regions),
          walker_(frame, floors, regions, memory),
          offers_(memory),
          first_offers_(memory) {}

    /// Replaces `out`.
    void trace(Contours& out);
    /// The same, with the zones as its regions.
    void trace(const Zones& zones, Contours& out);

private:
    /// An arc that waits for the later of its two regions.
    struct Offer {
        std::uint32_t arc;
        std::uint32_t from_region;
        std::uint32_t next;
    };

    void start(std::size_t regions, Contours& out);
    void cut_into_arcs(std::uint32_t region, Contours& out);
    ArcUse add_arc(std::uint32_t region, std::uint32_t beyond, std::span<const Point> turns, Contours& out);

    const Regions& regions_;
    LoopWalker walker_;
    Vector<Offer> offers_;
    Vector<std::uint32_t> first_offers_;  ///< For each region.
};

}  // namespace wend::detail
