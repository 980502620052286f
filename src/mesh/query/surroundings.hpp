#pragma once

#include "mesh/query/wall_finder.hpp"

namespace wend::detail {

/// `radius` is in metres.
WallDistance distance_to_wall(const MeshView& view, WallFinder& walls, const Spot& from, double radius);

/// Questions about what lies in a box.
class Surroundings {
public:
    explicit Surroundings(Memory* memory) : places_(memory), outline_(memory), spare_(memory) {}

    void reserve(std::size_t polygons) { places_.reserve(polygons); }

    void polygons_in(const MeshView& view, const Box& box, Vector<PolygonRef>& out);
    void walls_in(const MeshView& view, const Box& box, Vector<Wall>& out);

    /// Valid until the next question.
    std::span<const Place> find_polygons(const MeshView& view, const Box& box);

private:
    Vector<Place> places_;
    Vector<VecXZ> outline_;
    Vector<VecXZ> spare_;
};

}  // namespace wend::detail
