// A graph as the commands see it. Its points are ids from 1 on DIMACS, and LON,LAT on GeoJSON.
#pragma once

#include "cli/map.hpp"

namespace wend::cli {

struct GraphLevel {
    io::GraphFile file;
    bool has_ids = false;
    std::vector<std::string> warnings;
    bool snap_to_nodes = false;
};

/// An id, or the two coordinates that the file would give it.
using TypedGraphPoint = std::array<double, 2>;

struct GraphTrip {
    TypedGraphPoint from;
    TypedGraphPoint to;
};

Result<TypedGraphPoint> parse_graph_point(const GraphLevel& level, std::string_view flag,
                                          std::string_view text);
Result<std::vector<GraphTrip>> read_graph_trips(const GraphLevel& level, const PathArguments& arguments);
/// The node that a point names or is nearest. It is `off_map` if there is none such, or none near.
Result<NodeIndex> node_at(const GraphLevel& level, TypedGraphPoint point);
/// Where a trip from or to a point starts or ends: on the nearest open road, unless it names or snaps to a
/// node.
Result<GraphPoint> trip_end_at(const GraphLevel& level, TypedGraphPoint point);
Vec3 position_of(const GraphLevel& level, const GraphPoint& end);
/// A position on the graph as the file would have it.
std::array<double, 2> file_coordinates(const GraphLevel& level, Vec3 position);
/// An end of a trip as it would be typed, with "node" before an id.
std::string end_in_words(const GraphLevel& level, const GraphPoint& end);
/// A node as it would be typed.
std::string typed_node(const GraphLevel& level, NodeIndex node);

std::string describe_size(const Graph& graph);
Report describe_graph(const GraphLevel& level, const Path& file);
Report describe_node(const GraphLevel& level, TypedGraphPoint point);

}  // namespace wend::cli
