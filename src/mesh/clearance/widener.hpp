#pragma once

#include "mesh/clearance/fitter.hpp"
#include "mesh/clearance/verges.hpp"

namespace wend::detail {

/// About half as much room beyond the body's margin, and in the end none.
inline double lesser_wish(const MeshView& view, double room) {
    return view.size.margin + std::max((room - view.size.margin) / 2 - view.layout().cell_quanta / 4, 0.0);
}

/// Turns a walk that touches the walls into one that keeps its distance, and goes the same way round
/// everything: a taut string round a disc at each jutting vertex.
class Widener {
public:
    explicit Widener(Memory* memory)
        : fitter(memory),
          fan(memory),
          guide(memory),
          verges_(memory),
          pivots_(memory),
          pins_(memory),
          points_(memory) {}

    /// From `guide`, for a body that fits through all its gaps. `room` is the quanta that it would like to
    /// keep from the mesh's walls. Gives the points after the start, or none if it fails.
    std::span<const VecXZ> widen(const MeshView& view, double room = 0);

    /// Whether `guide` goes through a gap that the body does not fit.
    bool is_pinched(const MeshView& view);

    Fitter fitter;
    Fan fan;  ///< For those who make the guide.
    /// Two spots or more, each in sight of the next. Where it bends in the open, the result does too.
    Vector<Spot> guide;

private:
    /// What the string goes round.
    struct Pivot {
        VecXZ at;
        double along;          ///< The guide.
        double left = 0;       ///< Quanta by which it is to the left of the string.
        Post* post = nullptr;  ///< Null for a point that the string is pinned to.
        VecXZ heading{};       ///< Of the string, onward.
    };

    void choose_pins(const MeshView& view);
    void drop_covered_posts(const MeshView& view);
    void wish_for(const MeshView& view, double room);
    void limit_radii(VecXZ at, double along, double radius);
    bool give_up_room(const MeshView& view, std::size_t index);
    void free_ends(const MeshView& view);
    double aim(std::size_t index);
    Post* worst_intruder(const MeshView& view, std::size_t index, double length);
    static bool is_slack(const Pivot& pivot, VecXZ in);
    bool drop_pin(std::size_t index);
    std::uint32_t tighten(const MeshView& view);
    void round_off(const Pivot& pivot, VecXZ in, double bulge);
    std::uint32_t list_points(const MeshView& view, bool is_checked);

    Verges verges_;
    double reach_ = 0;  ///< The largest radius.
    Vector<Pivot> pivots_;
    Vector<VecXZ> pins_;
    Vector<VecXZ> points_;
};

}  // namespace wend::detail
