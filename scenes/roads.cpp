#include "scenes/roads.hpp"

namespace wend::scenes {
namespace {

constexpr double junction_spacing = 100;
constexpr double junction_scatter = 28;

void lay_road(Roads& roads, NodeIndex from, NodeIndex to, bool two_way, Random& random) {
    const Vec3 start = roads.nodes[from];
    const Vec3 end = roads.nodes[to];
    const Vec3 sideways{start.z - end.z, 0, end.x - start.x};
    const double bow = random.between(-0.1, 0.1);
    const double wiggle = random.between(-0.05, 0.05);
    const std::uint32_t pieces = 4 + random.below(6);
    for (std::uint32_t piece = 1; piece < pieces; ++piece) {
        const double t = 1.0 * piece / pieces;
        const auto bend = static_cast<NodeIndex>(roads.nodes.size());
        roads.nodes.push_back(lerp(start, end, t) +
                              sideways * (bow * maths::sin(t * tau / 2) + wiggle * maths::sin(t * tau)));
        roads.edges.push_back({.from = from, .to = bend, .two_way = two_way});
        from = bend;
    }
    roads.edges.push_back({.from = from, .to = to, .two_way = two_way});
}

}  // namespace

Roads country_roads(std::uint32_t side, std::uint64_t seed) {
    Random random(seed);
    Roads roads;
    const auto scattered = [&](std::uint32_t line) {
        return line * junction_spacing + random.between(-junction_scatter, junction_scatter);
    };
    for (NodeIndex node = 0; node < side * side; ++node)
        roads.nodes.push_back({scattered(node % side), 0, scattered(node / side)});
    // Each junction has a two-way road west or north, which joins them all, and sometimes another.
    for (NodeIndex node = 1; node < side * side; ++node) {
        const bool has_both = node >= side && node % side > 0;
        const bool west = has_both ? random.below(2) == 0 : node < side;
        lay_road(roads, node, node - (west ? 1 : side), true, random);
        if (!has_both || random.below(2) == 0) continue;
        const bool two_way = random.below(4) > 0;
        lay_road(roads, node - (west ? side : 1), node, two_way, random);
    }
    return roads;
}

}  // namespace wend::scenes
