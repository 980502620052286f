#include <wend/base/maths.hpp>

#include <algorithm>

#include "io/output.hpp"
#include "io/refusal.hpp"
#include "io/roads/network.hpp"

namespace wend::io {
namespace {

using namespace io::detail;

Network read_network(const std::filesystem::path& file, const GraphFileOptions& options) {
    const std::string extension = format_extension(file);
    if (extension == ".gr") return read_dimacs(file, options);
    if (extension == ".geojson" || extension == ".json") return read_geojson(file, options);
    refuse(ErrorCode::unsupported, "a graph's name ends in .gr (DIMACS, with its .co beside it) or .geojson");
}

/// Projects the points round their middle, and measures over the globe the edges that have no cost.
GeoProjection lay_flat(Network& network, double units_a_degree, std::vector<Vec3>& positions) {
    const auto place_of = [&](FilePoint point) {
        return LonLat{point[0] / units_a_degree, point[1] / units_a_degree};
    };
    Vec3 sum;
    for (const FilePoint point : network.points)
        sum += positions.emplace_back(on_unit_sphere(place_of(point)));
    for (GraphEdge& edge : network.edges) {
        if (!edge.cost) edge.cost = great_circle_metres(positions[edge.from], positions[edge.to]);
    }
    const GeoProjection projection{lon_lat_of(sum)};
    for (std::size_t node = 0; node < positions.size(); ++node)
        positions[node] = projection.to_position(place_of(network.points[node]));
    return projection;
}

/// The ground that one unit of Web Mercator covers at a northing: the cosine of the latitude.
double mercator_scale(double northing) {
    const double growth = maths::exp(std::min(std::abs(northing) / equator_radius, 10.0));
    return 2 / (growth + 1 / growth);
}

/// Measures each edge at its own latitude, and gives the scale at the network's middle.
double measure_mercator(Network& network) {
    for (GraphEdge& edge : network.edges) {
        const FilePoint from = network.points[edge.from];
        const FilePoint to = network.points[edge.to];
        edge.cost = distance(Vec3{from[0], 0, from[1]}, Vec3{to[0], 0, to[1]}) *
                    mercator_scale((from[1] + to[1]) / 2);
    }
    const auto [south, north] =
        std::ranges::minmax(network.points, {}, [](FilePoint point) { return point[1]; });
    return mercator_scale((south[1] + north[1]) / 2);
}

}  // namespace

Result<GraphFile> load_graph(const std::filesystem::path& file, const GraphFileOptions& options) {
    return guarded(file, [&] {
        Network network = read_network(file, options);
        std::vector<Vec3> positions;
        positions.reserve(network.points.size());
        std::optional<GeoProjection> projection;
        double scale = 1;
        if (network.unit == CrsUnit::degrees || network.unit == CrsUnit::microdegrees) {
            projection = lay_flat(network, network.unit == CrsUnit::degrees ? 1 : microdegrees, positions);
        } else {
            if (network.unit == CrsUnit::feet) scale = metres_a_foot;
            if (network.unit == CrsUnit::mercator) scale = measure_mercator(network);
            for (const auto [x, y] : network.points) positions.push_back({x * scale, 0, 0 - y * scale});
        }
        const GraphSettings settings{.min_cost_per_metre = GraphSettings::derived};
        return GraphFile{require(Graph::create(positions, network.edges, settings, options.memory)),
                         std::move(network.points), projection, scale};
    });
}

}  // namespace wend::io
