#pragma once

#include "mesh/query/raycast.hpp"
#include "mesh/search/waypoint.hpp"
#include "mesh/stream/world_graph.hpp"

namespace wend::detail {

/// Turns a path's corners into a `Route`.
class RouteWriter {
public:
    explicit RouteWriter(Memory* memory) : profile_(memory), pending_(memory) {}

    /// Replaces the route, and gives `status` unless the points do not fit. It ends with the far end of
    /// `onward`, if that exists.
    PathStatus write(const MeshView& view, std::span<const Waypoint> corners, const FarLink& onward,
                     PathStatus status, const MeshOptions& options, Raycaster& raycaster, Route& route);

private:
    struct Sample {
        Vec3 position;
        double fraction;
        std::uint8_t area;
    };

    void sample_ground(const MeshView& view, const Spot& from, const Spot& to, Raycaster& raycaster);
    template <class Emit>
    void emit_bends(double tolerance, Emit emit);

    Vector<Sample> profile_;
    Vector<std::uint32_t> pending_;
};

}  // namespace wend::detail
