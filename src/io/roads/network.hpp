#pragma once

#include <wend/io/graph_file.hpp>

namespace wend::io::detail {

using FilePoint = std::array<double, 2>;

/// What coordinates count. `mercator` is metres at the equator, and ever less towards the poles.
enum class CrsUnit : std::uint8_t { degrees, microdegrees, metres, feet, mercator };

inline constexpr double microdegrees = 1e6;  ///< In a degree.
/// The survey feet of the US and others differ from it by under 10 parts in a million.
inline constexpr double metres_a_foot = 0.3048;

/// A graph as its file has it. An edge with no cost is given its length.
struct Network {
    std::vector<FilePoint> points{};
    std::vector<GraphEdge> edges{};
    CrsUnit unit = CrsUnit::metres;
};

// These throw a Refusal.
Network read_dimacs(const std::filesystem::path& file, const GraphFileOptions& options);
Network read_geojson(const std::filesystem::path& file, const GraphFileOptions& options);

/// Whether the weights show the points to be on a plane, or in millionths of a degree; nothing if neither.
std::optional<bool> planar_by_arcs(const Network& network);

/// Longitudes may run from 0 to 360, as they do round the Pacific.
bool is_on_globe(LonLat place);
/// The direction from the Earth's centre.
Vec3 on_unit_sphere(LonLat place);
LonLat lon_lat_of(Vec3 direction);
double great_circle_metres(Vec3 direction, Vec3 other);

}  // namespace wend::io::detail
