// wend info, on a graph.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/graph/graph_level.hpp"
#include "cli/output.hpp"

namespace wend::cli {
namespace {

std::vector<std::size_t> component_sizes(const Graph& graph) {
    std::vector<std::size_t> sizes(graph.component_count());
    for (const std::uint32_t component : graph.components()) ++sizes[component];
    return sizes;
}

Json pair_json(std::array<double, 2> pair) { return Json::array_of(pair); }

Json node_json(const GraphLevel& level, NodeIndex node) {
    if (level.has_ids) return std::size_t{node} + 1;
    return pair_json(level.file.coordinates[node]);
}

/// Where a search ends that sets out for the far side of its component.
NodeIndex far_end_from(const Graph& graph, NodeIndex start) {
    NodeIndex goal = start;
    const auto gap = [&](NodeIndex node) {
        return distance(graph.positions()[start], graph.positions()[node]);
    };
    for (NodeIndex node = 0; node < graph.node_count(); ++node) {
        if (graph.components()[node] == graph.components()[start] && gap(node) > gap(goal)) goal = node;
    }
    GraphQuery query(graph);
    Route route;
    query.find_path(start, goal, route, {.partial = true});
    return query.nodes().back();
}

/// A long trip in a component. It tries several starts, as one may be in a one-way dead end.
std::pair<NodeIndex, NodeIndex> example_trip(const Graph& graph, std::uint32_t component) {
    std::vector<NodeIndex> members;
    for (NodeIndex node = 0; node < graph.node_count(); ++node) {
        if (graph.components()[node] == component) members.push_back(node);
    }
    const auto span_of = [&](std::pair<NodeIndex, NodeIndex> trip) {
        return distance(graph.positions()[trip.first], graph.positions()[trip.second]);
    };
    std::pair best{members[0], members[0]};
    for (std::size_t part = 0; part < 3; ++part) {
        const NodeIndex start = members[part * members.size() / 3];
        const NodeIndex end = far_end_from(graph, start);
        for (const auto& trip : {std::pair{end, far_end_from(graph, end)}, std::pair{start, end}}) {
            if (span_of(trip) > span_of(best)) best = trip;
        }
    }
    return best;
}

void add_components(const GraphLevel& level, Report& report) {
    const Graph& graph = level.file.graph;
    const std::vector<std::size_t> sizes = component_sizes(graph);
    const auto largest = std::ranges::max_element(sizes);
    report.json.set("components", sizes.size());
    report.json.set("largest_component", *largest);
    report.text += report_row("components",
                              fmt::format("{}, the largest of {}", sizes.size(), counted(*largest, "node")));

    const auto [from, to] = example_trip(graph, static_cast<std::uint32_t>(largest - sizes.begin()));
    report.json.set("example_path",
                    Json::object({{"from", node_json(level, from)}, {"to", node_json(level, to)}}));
    report.text += report_row(
        "example path", fmt::format("--from {} --to {}", typed_node(level, from), typed_node(level, to)));
}

void add_extent(const io::GraphFile& file, Report& report) {
    const Vec3 size = file.graph.bounds().max - file.graph.bounds().min;
    std::string text = fmt::format("{:.0f} by {:.0f} m, ", size.x, size.z);
    report.json.set("size", pair_json({size.x, size.z}));
    if (file.projection) {
        const io::LonLat center = file.projection->center;
        text += fmt::format("round longitude {:.5f}, latitude {:.5f}", center.lon, center.lat);
        report.json.set("center", pair_json({center.lon, center.lat}));
    } else {
        text += file.metres_per_unit == 1
                    ? "taking the coordinates as metres on a plane"
                    : fmt::format("on a plane, at {:.6g} m a unit", file.metres_per_unit);
        report.json.set("center", Json());
    }
    report.text += report_row("extent", text);
}

}  // namespace

std::string describe_size(const Graph& graph) {
    return fmt::format("{}, {}", counted(graph.node_count(), "node"), counted(graph.edge_count(), "edge"));
}

Report describe_graph(const GraphLevel& level, const Path& file) {
    const Graph& graph = level.file.graph;
    Report report{fmt::format("{}: a graph\n", file.string()),
                  Json::object({{"kind", "graph"},
                                {"nodes", graph.node_count()},
                                {"edges", graph.edge_count()},
                                {"arcs", graph.arcs().size()},
                                {"min_cost_per_metre", graph.min_cost_per_metre()}})};
    report.text +=
        report_row("size", fmt::format("{}, {}", describe_size(graph), counted(graph.arcs().size(), "arc")));
    report.text += report_row("costs", fmt::format("at least {:.4g} a metre", graph.min_cost_per_metre()));
    add_extent(level.file, report);
    add_components(level, report);
    report.json.set("warnings", Json::array_of(level.warnings));
    return report;
}

Report describe_node(const GraphLevel& level, TypedGraphPoint point) {
    const Result<NodeIndex> node = node_at(level, point);
    Report report{"", Json::object({{"kind", "graph"}, {"on_map", node.ok()}})};
    if (!node) {
        report.text = fmt::format("off the map: {}\n", node.error().message());
        report.json.set("message", node.error().message());
        return report;
    }
    const Graph& graph = level.file.graph;
    const auto [x, y] = level.file.coordinates[*node];
    const std::size_t company = component_sizes(graph)[graph.components()[*node]];
    report.text = level.has_ids ? fmt::format("node {} is at {},{}", *node + 1, x, y)
                                : fmt::format("the nearest node is {}", typed_node(level, *node));
    report.text += fmt::format(", in a component of {}\n", counted(company, "node"));
    std::vector<Json> arcs;
    for (const GraphArc& arc : graph.arcs_from(*node)) {
        report.text += fmt::format("  to {} costs {}\n", typed_node(level, arc.to), rounded(arc.cost));
        arcs.push_back(Json::object({{"to", node_json(level, arc.to)}, {"cost", arc.cost}}));
    }
    report.json.set("node", node_json(level, *node));
    report.json.set("coordinates", pair_json(level.file.coordinates[*node]));
    report.json.set("component_nodes", company);
    report.json.set("arcs", Json::array(arcs));
    return report;
}

}  // namespace wend::cli
