// The barriers round a point that is off the mesh, and what they tell about straight lines from it.
#pragma once

#include "mesh/world/mesh_data.hpp"

namespace wend::detail {

/// Which barriers stop a point that is behind them.
enum class Backs : std::uint8_t {
    all,
    loose,  ///< Those of no closed shape, which may be walls of no thickness. A point may leave a solid.
    ignored,
};

/// The heights, in metres, at which barriers stand in a point's way.
struct Cut {
    double low = 0;  ///< With `high`, for those that face the point.
    double high = 0;
    double behind = 0;  ///< For those that face away from it.
    Backs backs = Backs::all;

    static Cut at(double y, Backs backs = Backs::all) { return {y, y, y, backs}; }
    [[nodiscard]] bool heeds_back(bool solid) const {
        return backs == Backs::all || (backs == Backs::loose && !solid);
    }
};

/// The part of a barrier that is in the way. Positions are in metres from the point, in plan.
struct Hurdle {
    VecXZ from;
    VecXZ to;
    double foot = 0;  ///< The barrier's lowest height, in metres.
    double top = 0;
    bool solid = false;

    [[nodiscard]] bool faces_point() const { return cross(from, to) > 0; }
    /// How far along the line from the point to `end` it is met, as a part of that line, or infinity.
    /// It counts as `slack` metres longer at each end, to close cracks, but never comes half way to the
    /// point: that would shut in one that lies beside a door frame, or a stub whose direction is mostly
    /// rounding.
    [[nodiscard]] double met_at(VecXZ end, double slack) const {
        const double across = cross(end, to - from);
        if (across == 0) return infinity;
        const double part = cross(from, to - from) / across;
        const double along = cross(from, end) / across;
        if (part < 0) return infinity;
        const double beyond = std::max({-along, along - 1, 0.0});
        const double most = std::min(slack * slack, length_squared(along < 0 ? from : to) / 4);
        return beyond * beyond * length_squared(to - from) <= most ? part : infinity;
    }
};

class BarriersNear {
public:
    /// It reads only the tiles within `reach` metres, which are those that a link's end depends on.
    BarriersNear(const MeshData& mesh, Vec3 position, double reach);

    /// Metres: the walker's radius, or a cell if that is more. Lengths here are scaled by it.
    [[nodiscard]] double girth() const { return girth_; }
    /// Metres along each axis within which barriers are looked at.
    [[nodiscard]] double range() const { return range_; }
    /// Metres from the point to a position on the lattice.
    [[nodiscard]] VecXZ offset_of(VecXZ at) const { return (at - at_) * mesh_.layout.quantum; }

    /// Whether nothing is in the way to an offset.
    [[nodiscard]] bool is_clear(VecXZ end, const Cut& cut) const;
    /// The same, and nothing is so close that `step_out` could move the point. It heeds every back.
    [[nodiscard]] bool is_plainly_clear(VecXZ end, Cut cut) const;
    /// Whether, at a height, the point is in the thickness of something rather than between things.
    [[nodiscard]] bool is_inside_solid(double y) const;
    /// If the point lies on a barrier at a height, or is sunk just behind one whose back it may leave by,
    /// moves it in front.
    void step_out(double y, Backs backs);

    /// Calls `visit` with each hurdle that may touch a rectangle of offsets. Two tiles may both give one.
    template <class Visit>
    void for_each(const Rect& offsets, const Cut& cut, Visit visit) const {
        mesh_.tiles().for_each_in(tiles_, [&](const Tile& tile) {
            const VecXZ at = (at_ - tile.origin.vec()) * barrier_steps_per_quantum;
            tile.baked().barriers.for_each_in(bounds_of(offsets, at, cut), [&](const Barrier& barrier) {
                if (const std::optional<Hurdle> hurdle = hurdle_of(barrier, at, cut)) visit(*hurdle);
            });
        });
    }

private:
    // `at` is the point, in a tile's steps.
    [[nodiscard]] BarrierBounds bounds_of(const Rect& offsets, VecXZ at, const Cut& cut) const;
    [[nodiscard]] std::optional<Hurdle> hurdle_of(const Barrier& barrier, VecXZ at, const Cut& cut) const;

    const MeshData& mesh_;
    VecXZ at_;  ///< On the lattice.
    double girth_;
    double range_;
    double step_;  ///< Metres: that of the barriers' lattice.
    TileSpan tiles_;
};

}  // namespace wend::detail
