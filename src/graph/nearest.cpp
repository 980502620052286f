#include "graph/graph_data.hpp"

namespace wend {

using namespace detail;

namespace {

/// Keeps squares of distances finite.
constexpr double furthest_position = 1e100;

/// The item nearest `position`, where `point_of` gives an item's own nearest point.
template <class PointOf>
Result<std::uint32_t> nearest_item(const BoxTree& tree, const char* noun, Vec3 position,
                                   std::optional<double> max_distance, PointOf point_of) {
    const double reach = max_distance.value_or(infinity);
    if (!is_finite(position)) return Error(ErrorCode::bad_argument, "position ", position, " is not finite");
    if (std::isnan(reach) || reach < 0)
        return Error(ErrorCode::bad_argument, "the maximum distance ", reach, " must be 0 or more metres");
    if (length(position) > furthest_position)
        return Error(ErrorCode::off_map, "position ", position, " is beyond any graph");
    // The reach is squared generously, and judged unsquared, so that one of exactly the distance is enough.
    const NearestItem best =
        tree.nearest(position, {none, reach * reach * (1 + 1e-12)},
                     [&](std::uint32_t item) { return gap_squared(position, point_of(item)); });
    if (best.item != none && std::sqrt(best.gap_squared) <= reach) return best.item;
    if (reach == infinity) return Error(ErrorCode::off_map, "the graph has no ", noun);
    return Error(ErrorCode::off_map, "position ", position, " has no ", noun, " within ", reach, " m");
}

EdgePoint project_on_edge(const GraphData& graph, EdgeIndex index, Vec3 position) {
    const GraphEdge& edge = graph.edges[index];
    // From the lower node, so that an edge and its reverse tie exactly.
    const Vec3 first = graph.positions[std::min(edge.from, edge.to)];
    const Vec3 last = graph.positions[std::max(edge.from, edge.to)];
    const double ahead = dot(position - first, last - first);
    const double part = ahead <= 0 ? 0 : std::min(ahead / gap_squared(first, last), 1.0);
    const Vec3 point = part == 1 ? last : nearest_in(graph.box_of(edge), first + (last - first) * part);
    return {index, point, edge.from <= edge.to ? part : 1 - part};
}

}  // namespace

Result<NodeIndex> Graph::nearest_node(Vec3 position, std::optional<double> max_distance) const {
    return nearest_item(data_->node_tree, "node", position, max_distance,
                        [&](NodeIndex node) { return data_->positions[node]; });
}

Result<EdgePoint> Graph::nearest_on_edge(Vec3 position, std::optional<double> max_distance) const {
    const Result<EdgeIndex> edge =
        nearest_item(data_->edge_tree, "edge", position, max_distance,
                     [&](EdgeIndex index) { return project_on_edge(*data_, index, position).position; });
    if (!edge) return edge.error();
    return project_on_edge(*data_, *edge, position);
}

}  // namespace wend
