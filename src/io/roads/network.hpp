#pragma once

#include <wend/io/graph_file.hpp>

#include "io/epsg.hpp"

namespace wend::io::detail {

using FilePoint = std::array<double, 2>;

inline constexpr double microdegrees = 1e6;  ///< In a degree.

/// A graph as its file has it. An edge with no cost is given its length.
struct Network {
    std::vector<FilePoint> points{};
    std::vector<GraphEdge> edges{};
    CrsUnit unit = CrsUnit::metres;
};

// These throw a Refusal.
Network read_dimacs(const std::filesystem::path& file, const GraphFileOptions& options);
Network read_geojson(const std::filesystem::path& file, const GraphFileOptions& options);

/// Whether points that could be millionths of a degree are on a plane, by their weights and their size.
bool planar_by_evidence(const Network& network);

/// Longitudes may run from 0 to 360, as they do round the Pacific.
bool is_on_globe(LonLat place);
/// The direction from the Earth's centre.
Vec3 on_unit_sphere(LonLat place);
LonLat lon_lat_of(Vec3 direction);
double great_circle_metres(Vec3 direction, Vec3 other);

}  // namespace wend::io::detail
