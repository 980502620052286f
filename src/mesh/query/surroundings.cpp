#include "mesh/query/surroundings.hpp"

#include "base/clip.hpp"

namespace wend::detail {
namespace {

Rect lattice_rect(const MeshView& view, const Box& box) {
    const Rect world = Rect::around({}, max_lattice);
    return Rect{view.layout().to_lattice(box.min), view.layout().to_lattice(box.max)}.within(world).grown(
        touch);
}

bool reaches_heights(const MeshView& view, Place place, std::span<const VecXZ> points, const Box& box) {
    const Rect rect = bounds_of(points);
    const HeightRange range = place.heights(rect, view.layout());
    return range.low <= box.max.y && range.high >= box.min.y;
}

}  // namespace

WallDistance distance_to_wall(const MeshView& view, WallFinder& walls, const Spot& from, double radius) {
    const Layout& layout = view.layout();
    const WallPoint wall = walls.nearest_edge(view, from.place, from.at, radius * layout.quanta_per_metre);
    if (wall.edge == nullptr) return {.distance = radius};
    const VecXZ away =
        wall.distance > touch ? from.at - wall.at : left_of(wall.edge->end() - wall.edge->start());
    return {true, wall.distance * layout.quantum, view.mesh.position(wall.place, wall.at), unit(away)};
}

std::span<const Place> Surroundings::find_polygons(const MeshView& view, const Box& box) {
    const Rect rect = lattice_rect(view, box);
    places_.clear();
    for_each_polygon(view, rect, [&](Place place) {
        place.outline(outline_);
        clip_polygon(outline_, rect, spare_);
        if (!outline_.empty() && reaches_heights(view, place, outline_, box)) places_.push_back(place);
    });
    return places_;
}

void Surroundings::polygons_in(const MeshView& view, const Box& box, Vector<PolygonRef>& out) {
    find_polygons(view, box);
    out.clear();
    for (const Place place : places_) out.push_back(MeshTileStore::ref_to(place));
}

void Surroundings::walls_in(const MeshView& view, const Box& box, Vector<Wall>& out) {
    const Rect rect = lattice_rect(view, box);
    find_polygons(view, box);
    out.clear();
    for (const Place place : places_) {
        for (const Edge& edge : place.edges()) {
            std::array inside{edge.start(), edge.end()};
            if (view.allows(edge) || !clip_segment(inside[0], inside[1], rect) ||
                !reaches_heights(view, place, inside, box))
                continue;
            out.push_back({view.mesh.position(place, edge.start()), view.mesh.position(place, edge.end()),
                           MeshTileStore::ref_to(place)});
        }
    }
}

}  // namespace wend::detail
