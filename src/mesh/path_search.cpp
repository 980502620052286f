#include "mesh/path_search.hpp"

namespace wend::detail {

void PathSearch::reserve(std::size_t slots, std::size_t nodes) {
    nodes_.reserve(nodes);
    open_.reserve(nodes);
    marks_.reserve(slots, 4 * nodes);
}

/// A lower bound on the cost of any way through the funnel's portal.
double PathSearch::estimate(const Funnel& funnel, const Edge& edge, double rate, const TurnTree& tree) const {
    const VecXZ side = edge.end() - edge.start();
    const double behind = cross(side, goal_ - edge.start());
    // A way to a goal on this side must cross and come back, which is as long as going to its mirror image.
    const VecXZ goal = behind > 0 ? goal_ - left_of(side) * (2 * behind / length_squared(side)) : goal_;
    const double taut = tree.cost_via(tree.tangent(funnel, goal).turn, goal, rate);
    if (rate == cheapest_) return taut;
    // Cheaper ground may begin just past the portal.
    const Turn& apex = tree[funnel.apex];
    const double to_portal = length(nearest_on_segment(apex.at, edge.start(), edge.end()) - apex.at);
    return apex.cost + (taut - apex.cost) * (cheapest_ / rate) + (rate - cheapest_) * to_portal;
}

void PathSearch::offer(std::uint32_t& label, const Node& node) {
    if (label == none) {
        label = count_of(nodes_);
        nodes_.push_back(node);
    } else if (node.estimate < nodes_[label].estimate) {
        nodes_[label] = node;
    } else {
        return;
    }
    open_.push({node.estimate, label});
}

/// Where the cost changes a way bends, so each of several points of the portal gets a node.
void PathSearch::cross_at_points(const Expansion& from, const Edge& edge, TurnTree& tree) {
    for (std::uint32_t i = 0; i < edge.crossings; ++i) {
        std::uint32_t& label = from.labels[edge.portal + 1 + i];
        if (is_closed(label)) continue;
        const VecXZ point = lerp(edge.start(), edge.end(), 1.0 * i / (edge.crossings - 1));
        const std::uint32_t turn = tree.add(from.funnel, point, from.rate).turn;
        offer(label, {&edge, Funnel::from(turn), from.node, tree.cost_via(turn, goal_, cheapest_)});
    }
}

void PathSearch::expand(const View& view, std::uint32_t index, Place place, TurnTree& tree) {
    const Expansion from{index, nodes_[index].funnel, view.rules.filter.cost(place.face().area),
                         marks_.of(*place.tile, place.tile->portal_count)};
    const Edge* entry = nodes_[index].portal;
    const bool pinned = from.funnel.left == from.funnel.right;
    const Edge* reached_edge = nullptr;  // The edge that starts at `right`.
    TurnTree::Reached right{};
    for (const Edge& edge : place.edges()) {
        if (!view.rules.allows(edge.area)) continue;
        if (!pinned && edge.from == (entry + 1)->from && (&edge + 1)->from == entry->from) continue;
        if (edge.crossings != 0 && view.rules.filter.cost(edge.area) != from.rate) {
            cross_at_points(from, edge, tree);
            continue;
        }
        std::uint32_t& label = from.labels[edge.portal];
        if (is_closed(label)) continue;
        if (&edge != reached_edge) right = tree.reach(from.funnel, edge.start(), from.rate);
        const TurnTree::Reached left = tree.reach(from.funnel, edge.end(), from.rate);
        const Funnel funnel = TurnTree::narrow(from.funnel, right, left);
        offer(label, {&edge, funnel, index, estimate(funnel, edge, from.rate, tree)});
        right = left;
        reached_edge = &edge + 1;
    }
}

bool PathSearch::run(const View& view, const Spot& start, const Spot& goal, TurnTree& tree,
                     Vector<Leg>& legs) {
    goal_ = goal.at;
    cheapest_ = view.rules.cheapest;
    expanded_ = 0;
    marks_.clear(view.mesh.slots.size());
    open_.clear();
    nodes_.assign(1, {nullptr, tree.restart(start.at), none, 0});
    open_.push({0, 0});
    const auto place_of = [&](const Node& node) {
        return node.portal == nullptr ? start.place : view.mesh.beyond(*node.portal);
    };

    std::uint32_t best = none;
    double best_cost = infinity;
    while (!open_.empty()) {
        const auto [bound, index] = open_.pop();
        if (bound >= best_cost) break;
        if (is_closed(index)) continue;
        nodes_[index].estimate = -infinity;
        const Place place = place_of(nodes_[index]);
        if (place == goal.place) {
            const double rate = view.rules.filter.cost(place.face().area);
            const double cost = tree.cost_via(tree.tangent(nodes_[index].funnel, goal_).turn, goal_, rate);
            if (cost < best_cost) best = index;
            best_cost = std::min(best_cost, cost);
            if (view.rules.even) break;
        }
        ++expanded_;
        expand(view, index, place, tree);
    }

    legs.clear();
    for (std::uint32_t index = best; index != none; index = nodes_[index].before) {
        legs.push_back({place_of(nodes_[index]), nodes_[index].portal, nodes_[index].funnel});
    }
    std::ranges::reverse(legs);
    return best != none;
}

}  // namespace wend::detail
