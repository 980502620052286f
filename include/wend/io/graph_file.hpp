#pragma once

#include <wend/graph/graph.hpp>

#include <array>
#include <filesystem>
#include <string>
#include <vector>

namespace wend::io {

/// In degrees.
struct LonLat {
    double lon = 0;
    double lat = 0;

    friend bool operator==(const LonLat&, const LonLat&) = default;
};

/// Lays a spherical Earth flat round a centre, in metres: x east, z south and y 0. Distances from the centre
/// are true, and others are too long by up to 0.004% at 100 km from it and 0.4% at 1,000 km.
struct GeoProjection {
    static constexpr double earth_radius = 6'371'008.8;

    LonLat center;

    [[nodiscard]] Vec3 to_position(LonLat place) const;
    [[nodiscard]] LonLat to_lon_lat(Vec3 position) const;
};

struct GraphFile {
    /// From DIMACS, node i has the id i + 1, and edge i is the arc of the same order, with its weight. From
    /// GeoJSON, nodes are in the order that they first appear, and a cost is metres over the globe.
    Graph graph;
    /// Each node's two numbers, as the file has them.
    std::vector<std::array<double, 2>> coordinates;
    /// Absent when those are planar; (x, y) is then at (x, 0, -y).
    std::optional<GeoProjection> projection;
};

struct GraphFileOptions {
    /// Whether coordinates are metres on a plane, and not longitude and latitude. By default GeoJSON's are
    /// not, and DIMACS's are unless they make sense as millionths of a degree.
    std::optional<bool> planar{};
    /// DIMACS's `.co`, when it is not beside the `.gr` under the same name.
    std::filesystem::path coordinates_file{};
    /// The GeoJSON property that marks a line as one-way, such as OpenStreetMap's `oneway`: `yes`, `true` or
    /// 1 runs as it is drawn, and -1 or `reverse` the other way. Without it, all lines are two-way.
    std::string one_way_property{};
    std::vector<std::string>* warnings = nullptr;  ///< Receives what was odd but readable.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
};

/// Reads DIMACS (`.gr`) or GeoJSON (`.geojson` or `.json`), chosen by the file's extension.
Result<GraphFile> load_graph(const std::filesystem::path& file, const GraphFileOptions& options = {});

}  // namespace wend::io
