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

}  // namespace

Result<GraphFile> load_graph(const std::filesystem::path& file, const GraphFileOptions& options) {
    return guarded(file, [&] {
        Network network = read_network(file, options);
        std::vector<Vec3> positions;
        positions.reserve(network.points.size());
        std::optional<GeoProjection> projection;
        if (network.units_a_degree) {
            projection = lay_flat(network, *network.units_a_degree, positions);
        } else {
            for (const auto [x, y] : network.points) positions.push_back({x, 0, 0 - y});
        }
        const GraphSettings settings{.min_cost_per_metre = GraphSettings::derived};
        return GraphFile{require(Graph::create(positions, network.edges, settings, options.memory)),
                         std::move(network.points), projection};
    });
}

}  // namespace wend::io
