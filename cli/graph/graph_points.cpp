// Reading the points of a graph, and finding where they are on it.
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

/// Metres that a point may be from every road, over and above the network's own span.
constexpr double spare_reach = 1000;
/// Metres from a node within which a point is that node. Otherwise a junction's coordinates, once rounded,
/// could lie just inside a one-way street.
constexpr double node_reach = 0.02;

std::string_view point_form(const GraphLevel& level) {
    if (level.has_ids) return "on a .gr that is a node's id, a whole number";
    return level.file.projection ? "on GeoJSON that is LON,LAT in degrees, longitude first"
                                 : "on planar GeoJSON that is X,Y, as in the file";
}

std::optional<TypedGraphPoint> point_from(const GraphLevel& level, std::span<const double> numbers) {
    if (level.has_ids && numbers.size() == 1 && numbers[0] == std::floor(numbers[0]))
        return TypedGraphPoint{numbers[0]};
    if (level.has_ids || numbers.size() != 2) return std::nullopt;
    if (level.file.projection && !io::detail::is_on_globe({numbers[0], numbers[1]})) return std::nullopt;
    return TypedGraphPoint{numbers[0], numbers[1]};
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
        const std::optional<TypedGraphPoint> from = point_from(level, table->row(i).first(table->width / 2));
        const std::optional<TypedGraphPoint> to = point_from(level, table->row(i).last(table->width / 2));
        if (!from || !to) {
            return Error(ErrorCode::bad_data, file.string(), ": query ", i + 1, ": its ",
                         from ? "goal" : "start", " is not a point; ", point_form(level));
        }
        trips.push_back({*from, *to});
    }
    return trips;
}

Vec3 typed_position(const io::GraphFile& file, TypedGraphPoint point) {
    if (file.projection) return file.projection->to_position({point[0], point[1]});
    return Vec3{point[0], 0, -point[1]} * file.metres_per_unit;
}

double reach_of(const Graph& graph) { return distance(graph.bounds().min, graph.bounds().max) + spare_reach; }

Error far_from_roads(const io::GraphFile& file, TypedGraphPoint point) {
    const Error far(ErrorCode::off_map, "no road is within ", std::round(reach_of(file.graph)), " m of ",
                    point[0], ",", point[1]);
    if (!file.projection) return far;
    const io::LonLat center = file.projection->center;
    return Error(ErrorCode::off_map, far.message(), "; the network lies round ", center.lon, ",", center.lat,
                 ", longitude first");
}

std::string typed_pair(std::array<double, 2> pair) {
    return io::decimal(pair[0], 9) + "," + io::decimal(pair[1], 9);
}

}  // namespace

Result<TypedGraphPoint> parse_graph_point(const GraphLevel& level, std::string_view flag,
                                          std::string_view text) {
    if (const std::optional<TypedGraphPoint> point = point_from(level, parse_numbers(text))) return *point;
    return Error(ErrorCode::bad_argument, flag, ": ", in_quotes(text), " is not a point; ",
                 point_form(level));
}

Result<std::vector<GraphTrip>> read_graph_trips(const GraphLevel& level, const PathArguments& arguments) {
    if (arguments.queries) return read_trip_file(level, *arguments.queries);
    const Result<TypedGraphPoint> from = parse_graph_point(level, "--from", arguments.from);
    if (!from) return from.error();
    const Result<TypedGraphPoint> to = parse_graph_point(level, "--to", arguments.to);
    if (!to) return to.error();
    return std::vector<GraphTrip>{{*from, *to}};
}

Result<NodeIndex> node_at(const GraphLevel& level, TypedGraphPoint point) {
    const Graph& graph = level.file.graph;
    if (level.has_ids) {
        if (point[0] >= 1 && point[0] <= static_cast<double>(graph.node_count()))
            return static_cast<NodeIndex>(point[0]) - 1;
        return Error(ErrorCode::off_map, "there is no node ", io::exact_decimal(point[0]),
                     "; the ids run from 1 to ", graph.node_count());
    }
    const Result<NodeIndex> node = graph.nearest_node(typed_position(level.file, point), reach_of(graph));
    return node ? node : far_from_roads(level.file, point);
}

Result<GraphPoint> trip_end_at(const GraphLevel& level, TypedGraphPoint point) {
    if (level.has_ids || level.snap_to_nodes) {
        const Result<NodeIndex> node = node_at(level, point);
        if (!node) return node.error();
        return GraphPoint(*node);
    }
    const Graph& graph = level.file.graph;
    Result<EdgePoint> beside = graph.nearest_on_edge(typed_position(level.file, point), reach_of(graph));
    if (!beside) return far_from_roads(level.file, point);
    const GraphEdge& edge = graph.edges()[beside->edge];
    const double nearer_end = std::round(beside->fraction);
    const Vec3 node = graph.positions()[nearer_end == 0 ? edge.from : edge.to];
    return GraphPoint(
        distance(node, beside->position) <= node_reach ? EdgePoint{beside->edge, node, nearer_end} : *beside);
}

Vec3 position_of(const GraphLevel& level, const GraphPoint& end) {
    return end.on_edge ? end.on_edge->position : level.file.graph.positions()[end.node];
}

std::array<double, 2> file_coordinates(const GraphLevel& level, Vec3 position) {
    const io::GraphFile& file = level.file;
    if (const Result<NodeIndex> node = file.graph.nearest_node(position, 0)) return file.coordinates[*node];
    const EdgePoint point = file.graph.nearest_on_edge(position).value();
    const GraphEdge& edge = file.graph.edges()[point.edge];
    const auto [x, y] = file.coordinates[edge.from];
    const auto [end_x, end_y] = file.coordinates[edge.to];
    const double east = file.projection ? std::remainder(end_x - x, 360) : end_x - x;
    const auto tidy = [](double value) { return std::round(value * 1e9) / 1e9; };
    const double at_x = x + east * point.fraction;
    return {tidy(file.projection && at_x < -180 ? at_x + 360 : at_x), tidy(lerp(y, end_y, point.fraction))};
}

std::string end_in_words(const GraphLevel& level, const GraphPoint& end) {
    if (level.has_ids) return "node " + typed_node(level, end.node);
    return typed_pair(file_coordinates(level, position_of(level, end)));
}

std::string typed_node(const GraphLevel& level, NodeIndex node) {
    return level.has_ids ? std::to_string(node + 1) : typed_pair(level.file.coordinates[node]);
}

}  // namespace wend::cli
