// Reading, editing and preparing a graph.
#include "graph/graph_data.hpp"

#include "base/access.hpp"

namespace wend {

using namespace detail;

namespace {

Error no_such_edge(const GraphData& graph, EdgeIndex edge) {
    return Error(ErrorCode::bad_argument, "there is no edge ", edge, " in a graph of ", graph.edges.size());
}

void edit(GraphData& graph, EdgeIndex edge, double cost, bool closed) {
    if (cost == graph.costs[edge] && closed == (graph.closed[edge] != 0)) return;
    if (graph.is_edited(edge)) --graph.edited_edges;
    graph.costs[edge] = cost;
    graph.closed[edge] = closed ? 1 : 0;
    if (graph.is_edited(edge)) ++graph.edited_edges;
    for (const NodeIndex node : {graph.edges[edge].from, graph.edges[edge].to}) {
        const std::span<GraphArc> row =
            std::span(graph.arcs).subspan(graph.row_starts[node], graph.row(node).size());
        const auto arc = std::ranges::lower_bound(row, edge, {}, &GraphArc::edge);
        if (arc != row.end() && arc->edge == edge) arc->cost = graph.cost_now(edge);
    }
    ++graph.version;
}

}  // namespace

Graph::Graph(Owned<GraphData> data) : data_(std::move(data)) {}
Graph::Graph(Graph&& other) noexcept = default;
Graph& Graph::operator=(Graph&& other) noexcept = default;
Graph::~Graph() = default;

std::span<const Vec3> Graph::positions() const { return data_->positions; }
std::span<const GraphEdge> Graph::edges() const { return data_->edges; }
Box Graph::bounds() const { return data_->node_tree.bounds(); }
double Graph::min_cost_per_metre() const { return data_->min_cost_per_metre; }
std::span<const std::uint32_t> Graph::row_starts() const { return data_->row_starts; }
std::span<const GraphArc> Graph::arcs() const { return data_->arcs; }
std::span<const std::uint32_t> Graph::components() const { return data_->components; }
std::size_t Graph::component_count() const { return data_->component_count; }
std::uint64_t Graph::version() const { return data_->version; }
bool Graph::prepared() const { return data_->hierarchy || data_->landmarks; }

std::span<const GraphArc> Graph::arcs_from(NodeIndex node) const {
    return node < node_count() ? data_->row(node) : std::span<const GraphArc>();
}

Result<> Graph::set_open(EdgeIndex edge, bool open) {
    if (edge >= edge_count()) return no_such_edge(*data_, edge);
    edit(*data_, edge, data_->costs[edge], !open);
    return {};
}

Result<bool> Graph::is_open(EdgeIndex edge) const {
    if (edge >= edge_count()) return no_such_edge(*data_, edge);
    return data_->closed[edge] == 0;
}

Result<> Graph::set_cost(EdgeIndex edge, double cost) {
    if (edge >= edge_count()) return no_such_edge(*data_, edge);
    const double least = data_->built_cost(edge);
    if (std::isnan(cost) || cost < least || cost > GraphSettings::max_cost) {
        return Error(ErrorCode::bad_argument, "edge ", edge, " cannot cost ", cost, "; it may cost from ",
                     least, ", which it was built with, to ", GraphSettings::max_cost, ", or be closed");
    }
    edit(*data_, edge, cost, data_->closed[edge] != 0);
    return {};
}

Result<double> Graph::cost(EdgeIndex edge) const {
    if (edge >= edge_count()) return no_such_edge(*data_, edge);
    return data_->cost_now(edge);
}

void Graph::prepare() {
    if (prepared()) return;
    GraphData& graph = *data_;
    const bool symmetric = std::ranges::all_of(graph.edges, &GraphEdge::two_way);
    Vector<HierarchyArc> given(graph.memory);
    given.reserve(symmetric ? graph.edges.size() : graph.arcs.size());
    for (EdgeIndex index = 0; index < graph.edges.size(); ++index) {
        const GraphEdge& edge = graph.edges[index];
        given.push_back({edge.from, edge.to, graph.built_cost(index), index});
        if (edge.two_way && !symmetric) given.push_back({edge.to, edge.from, graph.built_cost(index), index});
    }
    const Hierarchy& hierarchy = graph.hierarchy.emplace(
        count_of(graph.positions), given, HierarchySettings{.symmetric = symmetric}, graph.memory);
    // A graph that resists contraction, such as an open lattice, is better served by landmarks.
    if (!hierarchy.has_table()) {
        graph.hierarchy.reset();
        graph.landmarks.emplace(graph);
    }
    ++graph.version;
}

void draw(const Graph& graph, DebugDraw& out) {
    const GraphData& data = Access::data(graph);
    for (EdgeIndex index = 0; index < data.edges.size(); ++index) {
        const GraphEdge& edge = data.edges[index];
        const Feature feature = data.closed[index] != 0 ? Feature::wall : Feature::road;
        out.line(data.positions[edge.from], data.positions[edge.to], {feature});
    }
}

}  // namespace wend
