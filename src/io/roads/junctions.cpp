#include "io/roads/junctions.hpp"

#include <algorithm>
#include <cmath>

namespace wend::io::detail {
namespace {

/// Metres between heights that are one level. It allows for one of them being rounded to a whole number.
constexpr double level_tolerance = 0.5;

/// A line's visit to a place.
struct LineVisit {
    FilePoint place;
    std::optional<double> height;
    std::size_t vertex = 0;
    int layer = 0;
    bool passes = false;  ///< The line does not end here.
};

/// To about a tenth of a millimetre, so that a difference in the last digit does not part two roads.
FilePoint rounded_place(FilePoint point, bool planar) {
    const double scale = planar ? 1e4 : 1e9;
    const double x = !planar && point[0] >= 180 ? point[0] - 360 : point[0];
    return {std::round(x * scale), std::round(point[1] * scale)};
}

/// Calls `take` with each run of visits in which every one `belongs` with the one before.
template <class Belongs, class Take>
void for_each_visit_run(std::span<LineVisit> visits, Belongs belongs, Take take) {
    for (std::size_t first = 0, end = 1; first < visits.size(); ++end) {
        if (end < visits.size() && belongs(visits[end - 1], visits[end])) continue;
        take(visits.subspan(first, end - first));
        first = end;
    }
}

/// A layer says only what is above what. So lines that pass each other on different layers stay apart, but
/// one that ends here joins the nearest, as a bridge does the road that leads to it.
void join_by_layer(std::span<LineVisit> visits, std::vector<std::size_t>& leaders) {
    std::vector<LineVisit> passing;
    if (visits.size() > 1) std::ranges::copy_if(visits, std::back_inserter(passing), &LineVisit::passes);
    std::ranges::sort(passing, {}, &LineVisit::layer);
    passing.erase(std::ranges::unique(passing, {}, &LineVisit::layer).begin(), passing.end());
    for (const LineVisit& visit : visits) {
        const auto nearest = std::ranges::min_element(
            passing, {}, [&](const LineVisit& other) { return std::abs(other.layer - visit.layer); });
        leaders[visit.vertex] = nearest == passing.end() ? visits[0].vertex : nearest->vertex;
    }
}

/// A visit with no height is on the ground (RFC 7946, section 4): at the height here that is nearest 0.
void join_by_height(std::span<LineVisit> visits, std::vector<std::size_t>& leaders) {
    std::optional<double> ground;
    for (const LineVisit& visit : visits) {
        if (visit.height && (!ground || std::pair(std::abs(*visit.height), *visit.height) <
                                            std::pair(std::abs(*ground), *ground)))
            ground = visit.height;
    }
    const auto height_of = [&](const LineVisit& visit) { return visit.height.value_or(ground.value_or(0)); };
    std::ranges::sort(visits, {}, height_of);
    for_each_visit_run(
        visits,
        [&](const LineVisit& below, const LineVisit& above) {
            return height_of(above) - height_of(below) <= level_tolerance;
        },
        [&](std::span<LineVisit> level) { join_by_layer(level, leaders); });
}

/// For each vertex, the one that stands for all at its junction.
std::vector<std::size_t> junction_leaders(std::span<const LineVertex> vertices,
                                          std::span<const RoadLine> lines, bool planar) {
    std::vector<LineVisit> visits;
    visits.reserve(vertices.size());
    for (const RoadLine& line : lines) {
        const FilePoint first = rounded_place(vertices[visits.size()].point, planar);
        const FilePoint last = rounded_place(vertices[line.end - 1].point, planar);
        for (std::size_t i = visits.size(); i < line.end; ++i) {
            const FilePoint place = rounded_place(vertices[i].point, planar);
            visits.push_back({place, vertices[i].height, i, line.layer, place != first && place != last});
        }
    }
    std::ranges::sort(visits, {}, &LineVisit::place);
    std::vector<std::size_t> leaders(vertices.size());
    for_each_visit_run(
        visits, [](const LineVisit& one, const LineVisit& next) { return one.place == next.place; },
        [&](std::span<LineVisit> place) { join_by_height(place, leaders); });
    return leaders;
}

}  // namespace

void join_lines(std::span<const LineVertex> vertices, std::span<const RoadLine> lines, Network& network) {
    const std::vector<std::size_t> leaders =
        junction_leaders(vertices, lines, network.unit != CrsUnit::degrees);
    std::vector<NodeIndex> nodes(vertices.size(), no_node);
    std::size_t vertex = 0;
    for (const RoadLine& line : lines) {
        for (NodeIndex last = no_node; vertex < line.end; ++vertex) {
            NodeIndex& node = nodes[leaders[vertex]];
            if (node == no_node) {
                node = static_cast<NodeIndex>(network.points.size());
                network.points.push_back(vertices[vertex].point);
            }
            GraphEdge edge{
                .from = last, .to = node, .two_way = line.traffic.forwards && line.traffic.backwards};
            if (!line.traffic.forwards) std::swap(edge.from, edge.to);
            if (last != no_node && last != node) network.edges.push_back(edge);
            last = node;
        }
    }
}

}  // namespace wend::io::detail
