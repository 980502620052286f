// Stage 6, erosion: keeps the walker's centre its radius from ledges, and from all between its knee and head.
#pragma once

#include "bake/erode/knees.hpp"
#include "bake/facets/shard.hpp"

namespace wend::detail {

/// It measures from the triangles themselves, so the radius is not rounded to cells.
class Erosion {
public:
    Erosion(const Frame& frame, const Facets& facets, FacetFinder& finder, Brush& brush, Floors& floors)
        : frame_(frame),
          facets_(facets),
          finder_(finder),
          brush_(brush),
          floors_(floors),
          knees_(frame, finder, floors) {}

    void run(const Steps& found);

    /// The part of a face that is too high to be walked over from a floor.
    [[nodiscard]] Shard above_knee(const Shard& face, std::uint32_t floor, Point cell) const {
        return above(knees_.of(floor), face, floor, cell);
    }

private:
    class Obstacle;

    [[nodiscard]] Shard above(float knee, Shard face, std::uint32_t floor, Point cell) const;
    void raise_crests(const Nosing& nosing);
    void add_brink(const Brink& found);
    void add_high_brink(const Panel& brink);
    template <class Face>
    void add_obstacle(const Face& face);
    template <class Face>
    void add_obstacles(std::span<const Face> faces);
    bool is_under_ground(const Facet& facet, const Shard& part, Point cell);
    void add_blocked(const Facet& facet);

    const Frame& frame_;
    const Facets& facets_;
    FacetFinder& finder_;
    Brush& brush_;
    Floors& floors_;
    Knees knees_;
};

}  // namespace wend::detail
