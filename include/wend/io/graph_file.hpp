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
    /// GeoJSON, nodes are in the order that they first appear, and a cost is metres over the ground.
    Graph graph;
    /// Each node's two numbers, as the file has them.
    std::vector<std::array<double, 2>> coordinates;
    /// Absent when those are planar; (x, y) is then at (x, 0, -y) times `metres_per_unit`.
    std::optional<GeoProjection> projection;
    /// 1, unless a GeoJSON's `crs` is in feet or is Web Mercator, whose scale is taken at the network's
    /// middle.
    double metres_per_unit = 1;
};

struct GraphFileOptions {
    /// Whether coordinates are metres on a plane, and not longitude and latitude. By default GeoJSON's
    /// `crs` decides, and DIMACS's are judged by their size and by the arcs' weights.
    std::optional<bool> planar{};
    /// DIMACS's `.co`, when it is not beside the `.gr` under the same name.
    std::filesystem::path coordinates_file{};
    /// A GeoJSON property that marks one-way lines, and comes before `oneway` and what OpenStreetMap implies.
    std::string one_way_property{};
    std::vector<std::string>* warnings = nullptr;  ///< Receives what was odd but readable.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();

    // The rest are for GeoJSON.
    /// Reads the lines that fit any of these, each `KEY` or `KEY=VALUE`, in place of those that are roads.
    std::vector<std::string> where{};
    bool all_lines = false;  ///< Reads every line, whatever it says it is.
    bool two_way = false;    ///< Ignores one-way marks, written or implied.
    bool ignore_heights =
        false;  ///< Joins lines that share a point in plan, whatever their heights and layers.
};

/// Reads DIMACS (`.gr`) or GeoJSON (`.geojson` or `.json`), chosen by the file's extension.
Result<GraphFile> load_graph(const std::filesystem::path& file, const GraphFileOptions& options = {});

}  // namespace wend::io
