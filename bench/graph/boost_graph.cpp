#include "bench/graph/boost_graph.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <cmath>

namespace wend::bench {
namespace {

constexpr double unreached = std::numeric_limits<double>::infinity();

struct Road {
    double cost;
};
using RoadRows = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Road,
                                                    boost::no_property, NodeIndex, NodeIndex>;

/// Boost's way to stop a search.
struct GoalReached : std::exception {};

struct RoadVisitor : boost::default_astar_visitor {
    NodeIndex goal;
    std::vector<NodeIndex>* touched;

    void discover_vertex(NodeIndex node, const RoadRows& /*rows*/) const { touched->push_back(node); }
    void examine_vertex(NodeIndex node, const RoadRows& /*rows*/) const {
        if (node == goal) throw GoalReached();
    }
};

RoadRows rows_of(const Graph& graph) {
    std::vector<std::pair<NodeIndex, NodeIndex>> ends;
    std::vector<Road> roads;
    for (NodeIndex node = 0; node < graph.node_count(); ++node) {
        for (const GraphArc& arc : graph.arcs_from(node)) {
            ends.emplace_back(node, arc.to);
            roads.push_back({arc.cost});
        }
    }
    return {boost::edges_are_sorted, ends.begin(), ends.end(), roads.begin(),
            static_cast<NodeIndex>(graph.node_count())};
}

}  // namespace

struct BoostGraph::Data {
    explicit Data(const Graph& graph)
        : rows(rows_of(graph)),
          cost_per_metre(graph.min_cost_per_metre()),
          costs(graph.node_count(), unreached),
          estimates(graph.node_count()),
          parents(graph.node_count()),
          colors(graph.node_count(), boost::white_color) {
        for (const Vec3 position : graph.positions()) places.push_back({position.x, position.z});
    }

    RoadRows rows;
    double cost_per_metre;
    std::vector<VecXZ> places;  ///< The maps are flat, so Boost is spared the heights.
    std::vector<double> costs;
    std::vector<double> estimates;
    std::vector<NodeIndex> parents;
    std::vector<boost::default_color_type> colors;
    std::vector<NodeIndex> touched;
};

BoostGraph::BoostGraph(const Graph& graph) : data_(std::make_unique<Data>(graph)) {}

BoostGraph::~BoostGraph() = default;

double BoostGraph::find_path(NodeIndex start, NodeIndex goal, std::vector<NodeIndex>& nodes) {
    Data& data = *data_;
    for (const NodeIndex node : data.touched) {
        data.costs[node] = unreached;
        data.colors[node] = boost::white_color;
    }
    data.touched.clear();
    nodes.clear();
    const auto straight_line = [places = data.places.data(), end = data.places[goal],
                                rate = data.cost_per_metre](NodeIndex node) {
        const VecXZ gap = places[node] - end;
        return rate * std::sqrt(gap.x * gap.x + gap.z * gap.z);
    };
    data.costs[start] = 0;
    data.estimates[start] = straight_line(start);
    try {
        boost::astar_search_no_init(
            data.rows, start, straight_line, RoadVisitor{{}, goal, &data.touched}, data.parents.data(),
            data.estimates.data(), data.costs.data(), get(&Road::cost, data.rows), data.colors.data(),
            get(boost::vertex_index, data.rows), std::less<>(), std::plus<>(), unreached, 0.0);
    } catch (const GoalReached&) {
        for (nodes.push_back(goal); nodes.back() != start;) nodes.push_back(data.parents[nodes.back()]);
        std::ranges::reverse(nodes);
        return data.costs[goal];
    }
    return -1;
}

}  // namespace wend::bench
