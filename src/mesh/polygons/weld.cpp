// Welds in plan alone, so that the treads of a stair agree on where their edges are.
#include "mesh/polygons/draft.hpp"
#include "mesh/polygons/point_tree.hpp"

namespace wend::detail {

void weld_vertices(Draft& draft) {
    const PolygonSoup& soup = draft.soup;
    for (const Vec3 vertex : soup.vertices) {
        const VecXZ at = is_finite(vertex) ? draft.layout.to_lattice(vertex) : VecXZ{};
        draft.points.push_back({floor_within(at.x + 0.5, 0, draft.layout.tile_quanta),
                                floor_within(at.z + 0.5, 0, draft.layout.tile_quanta)});
    }
    if (draft.weld < 1) return;
    Vector<Point> places(draft.memory);
    for (const PolygonSoup::Face& face : soup.faces) {
        if (face.area == 0) continue;
        for (const PolygonSoup::Corner& corner : soup.corners_of(face))
            places.push_back(draft.points[corner.vertex]);
    }
    sort_and_drop_repeats(places);
    // Each place that is still free takes those round it, so nothing moves further than the weld.
    PointTree tree(places, draft.memory);
    Vector<std::uint32_t> takers(places.size(), none, draft.memory);
    for (std::uint32_t place = 0; place < places.size(); ++place) {
        if (takers[place] != none) continue;
        tree.for_each_near(places[place], places[place], draft.weld,
                           [&](std::uint32_t other) { takers[other] = std::min(takers[other], place); });
    }
    for (Point& point : draft.points) {
        const auto found = std::ranges::lower_bound(places, point);
        if (found != places.end() && *found == point) point = places[takers[found - places.begin()]];
    }
}

}  // namespace wend::detail
