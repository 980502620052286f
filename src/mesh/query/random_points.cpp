// Rejection sampling from the island's triangles in the square round the circle.
#include "mesh/query/random_points.hpp"

#include "base/clip.hpp"

namespace wend::detail {

void RandomPoints::gather(const MeshView& view, const Spot& origin, Vec3 centre, double far) {
    const Layout& layout = view.layout();
    const Rect square = Rect::around(layout.to_lattice(centre),
                                     std::min<double>(far * layout.quanta_per_metre, 2.0 * max_lattice));
    const std::uint32_t island = view.island_of(origin.place);
    double area = 0;
    triangles_.clear();
    for_each_polygon(view, square, [&](Place place) {
        if (view.island_of(place) != island) return;
        place.outline(outline_);
        clip_polygon(outline_, square, spare_);
        for (std::size_t i = 2; i < outline_.size(); ++i) {
            area += std::max(cross(outline_[i - 1] - outline_[0], outline_[i] - outline_[0]), 0.0);
            triangles_.push_back({place, {outline_[0], outline_[i - 1], outline_[i]}, area});
        }
    });
}

Spot RandomPoints::pick(const MeshView& view, const Spot& origin, Vec3 centre, double near, double far,
                        Random& random, SpotSieve& sieve) {
    constexpr int max_tries = 512;
    gather(view, origin, centre, far);
    Spot farthest = origin;
    double most = 0;
    for (int tries = 0; tries < max_tries && !triangles_.empty(); ++tries) {
        const Triangle& triangle = *std::ranges::lower_bound(
            triangles_, random.unit() * triangles_.back().area_so_far, {}, &Triangle::area_so_far);
        double u = random.unit();
        double v = random.unit();
        if (u + v > 1) {
            u = 1 - u;
            v = 1 - v;
        }
        const auto [a, b, c] = triangle.corners;
        const Spot spot = view.spot(triangle.place, a + (b - a) * u + (c - a) * v);
        const double away = length(spot.position - centre);
        if (away > far || (away < near && away <= most) || !sieve.keeps(spot)) continue;
        if (away >= near) return spot;
        farthest = spot;
        most = away;
    }
    return farthest;
}

}  // namespace wend::detail
