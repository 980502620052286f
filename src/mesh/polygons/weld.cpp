// Welds in plan alone, so that the treads of a stair agree on where their edges are.
#include "mesh/polygons/draft.hpp"
#include "mesh/polygons/vertex_tree.hpp"

namespace wend::detail {

void weld_points(std::span<Point> points, Vector<Point> places, std::span<const Point> fixed, double radius) {
    Memory* const memory = places.get_allocator().resource();
    sort_and_drop_repeats(places, order_of);
    const auto place_of = [&](Point point) {
        const auto found = std::ranges::lower_bound(places, order_of(point), {}, order_of);
        return found != places.end() && *found == point ? static_cast<std::uint32_t>(found - places.begin())
                                                        : none;
    };
    // Each place that is still free takes those round it, so nothing moves further than the radius.
    VertexTree tree(places, memory);
    Vector<std::uint32_t> takers(places.size(), none, memory);
    const auto take_round = [&](std::uint32_t place) {
        tree.for_each_near(places[place], places[place], radius, [&](std::uint32_t other) {
            if (takers[other] == none) takers[other] = place;
        });
    };
    for (const Point point : fixed) takers[place_of(point)] = place_of(point);
    for (const Point point : fixed) take_round(place_of(point));
    for (std::uint32_t place = 0; place < places.size(); ++place) {
        if (takers[place] == none) take_round(place);
    }
    for (Point& point : points) {
        if (const std::uint32_t place = place_of(point); place != none) point = places[takers[place]];
    }
}

void weld_vertices(Draft& draft) {
    const PolygonSoup& soup = draft.soup;
    for (const Vec3 vertex : soup.vertices) {
        const VecXZ at = is_finite(vertex) ? draft.layout.to_lattice(vertex) : VecXZ{};
        draft.points.push_back({floor_within(at.x + 0.5, 0, draft.layout.tile_quanta),
                                floor_within(at.z + 0.5, 0, draft.layout.tile_quanta)});
    }
    if (draft.weld < 1) return;
    Vector<Point> places(draft.memory);
    Vector<bool> placed(draft.points.size(), false, draft.memory);
    for (const PolygonSoup::Face& face : soup.faces) {
        if (face.area == 0) continue;
        for (const PolygonSoup::Corner& corner : soup.corners_of(face)) {
            if (!placed[corner.vertex]) places.push_back(draft.points[corner.vertex]);
            placed[corner.vertex] = true;
        }
    }
    weld_points(draft.points, std::move(places), {}, draft.weld);
}

}  // namespace wend::detail
