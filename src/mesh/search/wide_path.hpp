#pragma once

#include "mesh/clearance/widener.hpp"
#include "mesh/search/waypoint.hpp"

namespace wend::detail {

/// Moves a path that touches the walls away from them, a walk at a time.
class WidePath {
public:
    explicit WidePath(Memory* memory) : widener(memory), corners_(memory) {}

    /// By the body's margin, and by `room` quanta where there is space. Empty if the body does not fit.
    std::span<const Waypoint> of(const MeshView& view, std::span<const Waypoint> path, double room);

    /// The same for the widener's guide, whose ends have their positions.
    std::span<const Waypoint> of_guide(const MeshView& view) {
        corners_.clear();
        return add_walk(view, 0) ? corners_ : std::span<const Waypoint>();
    }

    Widener widener;

private:
    bool add_stretch(const MeshView& view, VecXZ to);
    bool add_walk(const MeshView& view, double room);

    Vector<Waypoint> corners_;
};

}  // namespace wend::detail
