// Reading the points of a graph, and finding their nodes.
#include <cmath>

#include "cli/graph/graph_level.hpp"
#include "cli/output.hpp"
#include "cli/queries.hpp"
#include "cli/text.hpp"
#include "io/decimal.hpp"
#include "io/output.hpp"
#include "io/roads/network.hpp"

namespace wend::cli {
namespace {

/// Metres that a point may be from every node, over and above the network's own span.
constexpr double spare_reach = 1000;

std::string_view point_form(const GraphLevel& level) {
    if (level.has_ids) return "on a .gr that is a node's id, a whole number";
    return level.file.projection ? "on GeoJSON that is LON,LAT in degrees, longitude first"
                                 : "on planar GeoJSON that is X,Y in metres";
}

std::optional<GraphPoint> point_from(const GraphLevel& level, std::span<const double> numbers) {
    if (level.has_ids && numbers.size() == 1 && numbers[0] == std::floor(numbers[0]))
        return GraphPoint{numbers[0]};
    if (level.has_ids || numbers.size() != 2) return std::nullopt;
    if (level.file.projection && !io::detail::is_on_globe({numbers[0], numbers[1]})) return std::nullopt;
    return GraphPoint{numbers[0], numbers[1]};
}

std::vector<Column> trip_columns(const GraphLevel& level) {
    if (level.has_ids) return end_columns({{"", "id", "node", "nodeid"}});
    if (!level.file.projection) return query_columns("xy");
    return end_columns({{"lon", "lng", "long", "longitude", "x"}, {"lat", "latitude", "y"}});
}

Result<std::vector<GraphTrip>> read_trip_file(const GraphLevel& level, const Path& file) {
    if (io::format_extension(file) == ".scen") {
        return Error(ErrorCode::bad_argument, file.string(),
                     ": a scenario is for a grid or a navmesh; give a graph CSV rows of from then to");
    }
    const Result<Table> table = read_table(file, trip_columns(level), "queries");
    if (!table) return table.error();
    print_warnings(table->warnings);
    std::vector<GraphTrip> trips;
    for (std::size_t i = 0; i < table->row_count(); ++i) {
        const std::optional<GraphPoint> from = point_from(level, table->row(i).first(table->width / 2));
        const std::optional<GraphPoint> to = point_from(level, table->row(i).last(table->width / 2));
        if (!from || !to) {
            return Error(ErrorCode::bad_data, file.string(), ": query ", i + 1, ": its ",
                         from ? "goal" : "start", " is not a point; ", point_form(level));
        }
        trips.push_back({*from, *to});
    }
    return trips;
}

}  // namespace

Result<GraphPoint> parse_graph_point(const GraphLevel& level, std::string_view flag, std::string_view text) {
    if (const std::optional<GraphPoint> point = point_from(level, parse_numbers(text))) return *point;
    return Error(ErrorCode::bad_argument, flag, ": ", in_quotes(text), " is not a point; ",
                 point_form(level));
}

Result<std::vector<GraphTrip>> read_graph_trips(const GraphLevel& level, const PathArguments& arguments) {
    if (arguments.queries) return read_trip_file(level, *arguments.queries);
    const Result<GraphPoint> from = parse_graph_point(level, "--from", arguments.from);
    if (!from) return from.error();
    const Result<GraphPoint> to = parse_graph_point(level, "--to", arguments.to);
    if (!to) return to.error();
    return std::vector<GraphTrip>{{*from, *to}};
}

Result<NodeIndex> node_at(const GraphLevel& level, GraphPoint point) {
    const Graph& graph = level.file.graph;
    if (level.has_ids) {
        if (point[0] >= 1 && point[0] <= static_cast<double>(graph.node_count()))
            return static_cast<NodeIndex>(point[0]) - 1;
        return Error(ErrorCode::off_map, "there is no node ", io::exact_decimal(point[0]),
                     "; the ids run from 1 to ", graph.node_count());
    }
    const double reach = distance(graph.bounds().min, graph.bounds().max) + spare_reach;
    if (!level.file.projection) {
        const Result<NodeIndex> node = graph.nearest_node({point[0], 0, -point[1]}, reach);
        if (node) return node;
        return Error(ErrorCode::off_map, "no road is within ", std::round(reach), " m of ", point[0], ",",
                     point[1]);
    }
    const Result<NodeIndex> node =
        graph.nearest_node(level.file.projection->to_position({point[0], point[1]}), reach);
    if (node) return node;
    const io::LonLat center = level.file.projection->center;
    return Error(ErrorCode::off_map, "no road is within ", std::round(reach), " m of ", point[0], ",",
                 point[1], "; the network lies round ", center.lon, ",", center.lat, ", longitude first");
}

std::string typed_node(const GraphLevel& level, NodeIndex node) {
    if (level.has_ids) return std::to_string(node + 1);
    const auto [lon, lat] = level.file.coordinates[node];
    return io::decimal(lon, 9) + "," + io::decimal(lat, 9);
}

}  // namespace wend::cli
