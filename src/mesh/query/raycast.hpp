#pragma once

#include "mesh/query/wall_finder.hpp"

namespace wend::detail {

/// A raycast over the mesh: follows a straight line in plan from polygon to polygon, until a wall. A wide
/// body stops its margin short of one.
class Raycaster {
public:
    /// A polygon that the line enters, and at what fraction of its length.
    struct Step {
        Place place;
        double enter = 0;
        std::uint32_t before = none;
    };

    struct Hit {
        Place place;
        double fraction = 1;
        bool clear = true;
        VecXZ normal;  ///< Away from the wall that stopped it.
        VecXZ at;
    };

    explicit Raycaster(Memory* memory) : walls(memory), steps_(memory), marks_(memory) {}

    void reserve(std::size_t slots, std::size_t polygons) {
        steps_.reserve(polygons);
        marks_.reserve(slots, polygons);
        walls.reserve(slots, polygons / 8);
    }

    Hit cast(const MeshView& view, Place start, VecXZ from, VecXZ to) {
        return view.is_wide() ? cast_body(view, start, from, to) : cast_centre(view, start, from, to);
    }
    /// The same, with no margin.
    Hit cast_centre(const MeshView& view, Place start, VecXZ from, VecXZ to);
    /// The polygons of the last cast, in order.
    [[nodiscard]] std::span<const Step> steps() const { return steps_; }

    WallFinder walls;

private:
    /// The fractions of a line between which it touches an edge; out of order if it does not.
    struct Meeting {
        double first;
        double final;
        bool leaves;  ///< It crosses the edge outwards.
    };

    struct Line {
        VecXZ from;
        VecXZ to;
        VecXZ step;
        double squared;  ///< Of its length.
        double near;     ///< A `side` under this touches the line.

        /// Distance to the left, times the line's length.
        [[nodiscard]] double side(VecXZ point) const { return cross(step, point - from); }
        [[nodiscard]] double fraction(VecXZ point) const { return dot(step, point - from) / squared; }
        [[nodiscard]] Meeting meet(const Edge& edge) const;
        [[nodiscard]] const Edge* exit_of(std::span<const Edge> edges) const;
    };

    Hit cast_body(const MeshView& view, Place start, VecXZ from, VecXZ to);
    bool cast_between_vertices(const MeshView& view, const Line& line, Hit& hit);
    Hit cast_through_vertices(const MeshView& view, const Line& line);
    void keep_steps_to(std::uint32_t last);

    Vector<Step> steps_;
    Marks marks_;
};

/// Walks towards `target`, turning along each wall that it meets. Calls `enter` with each new polygon.
template <class Enter>
Spot slide(const MeshView& view, Raycaster& raycaster, const Spot& start, VecXZ target, Enter enter) {
    constexpr int max_walls = 8;
    const VecXZ heading = target - start.at;
    Place place = start.place;
    VecXZ at = start.at;
    for (int walls = 0; walls <= max_walls; ++walls) {
        const Raycaster::Hit hit = raycaster.cast(view, place, at, target);
        for (const Raycaster::Step& step : raycaster.steps().subspan(1)) enter(step.place);
        place = hit.place;
        at = hit.at;
        const VecXZ rest = target - at;
        const VecXZ along_wall = rest - hit.normal * dot(rest, hit.normal);
        // In a corner the next slide would lead back against the heading that was asked for.
        if (hit.clear || dot(along_wall, heading) <= 0) break;
        target = at + along_wall;
    }
    return view.spot(place, at);
}

}  // namespace wend::detail
