// Points along the walls of the mesh, to which something that has lost its ground can be put out.
#pragma once

#include <tuple>

#include "mesh/world/locate.hpp"

namespace wend::detail {

/// A point of the mesh, and the metres of the walk to it.
struct Exit {
    Spot spot;
    double walk;
};

inline constexpr std::size_t most_exits = 32;

/// Calls `visit(spot)` for each wall in `near` with its point nearest to `from`, and with others `spacing`
/// quanta apart. `clip(a, b)` may shorten a wall first, or give false to leave it out.
template <class Clip, class Visit>
void for_each_rim_spot(const MeshView& view, const Rect& near, VecXZ from, double spacing, Clip clip,
                       Visit visit) {
    // Quanta by which a point is inside its polygon, so that it is on one side of a wall of no thickness.
    constexpr double inset = 1.0 / 16;
    for_each_polygon(view, near, [&](Place place) {
        const auto offer = [&](VecXZ at) {
            if (contains(place, at)) visit(view.spot(place, at));
        };
        for (const Edge& edge : place.edges()) {
            if (view.allows(edge)) continue;
            const VecXZ inward = left_of(unit(edge.end() - edge.start())) * inset;
            VecXZ a = edge.start() + inward;
            VecXZ b = edge.end() + inward;
            if (!clip_segment(a, b, near) || !clip(a, b)) continue;
            offer(lerp(nearest_on_segment(from, a, b), lerp(a, b, 0.5), 1e-3));
            const std::int32_t count = floor_within(length(b - a) / spacing, 0, most_exits);
            for (std::int32_t i = 0; i < count; ++i) offer(lerp(a, b, (i + 0.5) / count));
        }
    });
}

/// Sorts them, nearest first, and keeps at most `most` that are `spacing` metres apart and `is_good`.
template <class IsGood>
void thin_out(Vector<Exit>& exits, double spacing, std::size_t most, IsGood is_good) {
    std::ranges::sort(exits, {}, [](const Exit& exit) {
        return std::tuple(exit.walk, exit.spot.at.x, exit.spot.at.z, exit.spot.position.y,
                          exit.spot.place.polygon);
    });
    std::size_t kept = 0;
    for (const Exit& exit : exits) {
        const auto is_near = [&](const Exit& other) {
            return length(other.spot.position - exit.spot.position) < spacing;
        };
        if (kept < most && std::ranges::none_of(std::span(exits).first(kept), is_near) && is_good(exit))
            exits[kept++] = exit;
    }
    exits.resize(kept);
}

}  // namespace wend::detail
