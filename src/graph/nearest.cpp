#include "graph/place.hpp"

namespace wend {

using namespace detail;

namespace {

/// Keeps squares of distances finite.
constexpr double furthest_position = 1e100;

/// The item nearest `position`, where `measure` gives an item's squared distance, or infinity to pass it
/// over.
template <class Measure>
Result<std::uint32_t> nearest_item(const BoxTree& tree, const char* noun, Vec3 position,
                                   std::optional<double> max_distance, Measure measure) {
    const double reach = max_distance.value_or(infinity);
    if (!is_finite(position)) return Error(ErrorCode::bad_argument, "position ", position, " is not finite");
    if (std::isnan(reach) || reach < 0)
        return Error(ErrorCode::bad_argument, "the maximum distance ", reach, " must be 0 or more metres");
    if (length(position) > furthest_position)
        return Error(ErrorCode::off_map, "position ", position, " is beyond any graph");
    // The reach is squared generously, and judged unsquared, so that one of exactly the distance is enough.
    const NearestItem best = tree.nearest(position, {none, reach * reach * (1 + 1e-12)}, measure);
    if (best.item != none && best.gap_squared < infinity && std::sqrt(best.gap_squared) <= reach)
        return best.item;
    if (reach == infinity) return Error(ErrorCode::off_map, "the graph has no ", noun);
    return Error(ErrorCode::off_map, "position ", position, " has no ", noun, " within ", reach, " m");
}

EdgePoint project_on_edge(const GraphData& graph, EdgeIndex index, Vec3 position) {
    const GraphEdge& edge = graph.edges[index];
    const GraphPlace place = nearest_between(graph, edge.from, edge.to, position);
    if (place.is_node()) return {index, place.position, place.low == edge.from ? 0.0 : 1.0};
    return {index, place.position, edge.from == place.low ? place.part : 1 - place.part};
}

}  // namespace

Result<NodeIndex> Graph::nearest_node(Vec3 position, std::optional<double> max_distance) const {
    return nearest_item(data_->node_tree, "node", position, max_distance,
                        [&](NodeIndex node) { return gap_squared(position, data_->positions[node]); });
}

Result<EdgePoint> Graph::nearest_on_edge(Vec3 position, std::optional<double> max_distance,
                                         EdgeSet among) const {
    const bool skips_closed = among == EdgeSet::open && data_->edited_edges > 0;
    const auto measure = [&](EdgeIndex index) {
        if (skips_closed && data_->closed[index] != 0) return infinity;
        return gap_squared(position, project_on_edge(*data_, index, position).position);
    };
    const Result<EdgeIndex> edge =
        nearest_item(data_->edge_tree, skips_closed ? "open edge" : "edge", position, max_distance, measure);
    if (!edge) return edge.error();
    return project_on_edge(*data_, *edge, position);
}

}  // namespace wend
