#include "mesh/path_search.hpp"

namespace wend::detail {
namespace {

/// A second way to a portal is followed only if it costs at most this part of the best so far. Nearer 1
/// gives shorter paths and more work.
constexpr double clearly_less = 0.997;

constexpr Heap::Entry no_entry{infinity, none};

}  // namespace

void PathSearch::reserve(std::size_t slots, std::size_t nodes) {
    nodes_.reserve(nodes);
    records_.reserve(nodes);
    open_.reserve(nodes);
    marks_.reserve(slots, 4 * nodes);
}

/// A lower bound on the cost of any way through the funnel's portal.
double PathSearch::estimate(const Funnel& funnel, const Edge& edge, double rate, const TurnTree& tree) const {
    if (funnel.is_pinned()) return tree.cost_via(funnel.apex, goal_, cheapest_);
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

void PathSearch::offer(std::uint32_t& record_index, const Node& node, double rate, const TurnTree& tree) {
    Costs costs{tree[node.funnel.left].cost, tree[node.funnel.right].cost, 0};
    if (node.portal->from < (node.portal + 1)->from) std::swap(costs.first, costs.second);
    const std::uint32_t index = count_of(nodes_);
    if (record_index == none) {
        costs.estimate = estimate(node.funnel, *node.portal, rate, tree);
        record_index = count_of(records_);
        records_.push_back({costs, index});
    } else {
        Record& record = records_[record_index];
        const Costs least = record.least;
        const bool better_at_an_end =
            costs.first < clearly_less * least.first || costs.second < clearly_less * least.second;
        if (!better_at_an_end && nodes_[record.node].settled) return;
        costs.estimate = estimate(node.funnel, *node.portal, rate, tree);
        if (costs.estimate < least.estimate) {
            const bool worse_at_an_end =
                least.first < clearly_less * costs.first || least.second < clearly_less * costs.second;
            if (!worse_at_an_end) nodes_[record.node].settled = true;
            record.node = index;
        } else if (!better_at_an_end) {
            return;
        }
        record.least = {std::min(least.first, costs.first), std::min(least.second, costs.second),
                        std::min(least.estimate, costs.estimate)};
    }
    nodes_.push_back(node);
    Heap::Entry entry{costs.estimate, index};
    if (entry.before(held_)) std::swap(entry, held_);
    if (entry.item != none) open_.push(entry);
}

/// Where the cost changes a way bends, so each of several points of the portal gets a node.
void PathSearch::cross_at_points(const Expansion& from, const Edge& edge, TurnTree& tree) {
    for (std::uint32_t i = 0; i < edge.crossings; ++i) {
        const VecXZ point = lerp(edge.start(), edge.end(), 1.0 * i / (edge.crossings - 1));
        const Funnel pin = Funnel::from(tree.add(from.funnel, point, from.rate).turn);
        offer(from.records[edge.portal + 1 + i], {&edge, pin, from.node}, from.rate, tree);
    }
}

void PathSearch::expand(const View& view, std::uint32_t index, Place place, TurnTree& tree) {
    const Expansion from{index, nodes_[index].funnel, view.rules.filter.cost(place.face().area),
                         marks_.of(*place.tile, place.tile->portal_count)};
    // Only a pinned way can gain by going back through the portal that it came by.
    const Edge* entry = from.funnel.is_pinned() ? nullptr : nodes_[index].portal;
    const Edge* reached_edge = nullptr;  // The edge that starts at `right`.
    TurnTree::Reached right{};
    for (const Edge& edge : place.edges()) {
        if (!view.rules.allows(edge.area) || (entry != nullptr && edge.from == (entry + 1)->from)) continue;
        if (edge.crossings != 0 && view.rules.filter.cost(edge.area) != from.rate) {
            cross_at_points(from, edge, tree);
            continue;
        }
        if (&edge != reached_edge) right = tree.reach(from.funnel, edge.start(), from.rate);
        const TurnTree::Reached left = tree.reach(from.funnel, edge.end(), from.rate);
        offer(from.records[edge.portal], {&edge, TurnTree::narrow(from.funnel, right, left), index},
              from.rate, tree);
        right = left;
        reached_edge = &edge + 1;
    }
}

Heap::Entry PathSearch::take_next() {
    const Heap::Entry held = std::exchange(held_, no_entry);
    if (open_.empty() || held.before(open_.top())) return held;
    if (held.item != none) open_.push(held);
    return open_.pop();
}

bool PathSearch::run(const View& view, const Spot& start, const Spot& goal, TurnTree& tree,
                     Vector<Leg>& legs) {
    goal_ = goal.at;
    cheapest_ = view.rules.cheapest;
    expanded_ = 0;
    marks_.clear(view.mesh.slots.size());
    records_.clear();
    open_.clear();
    nodes_.assign(1, {nullptr, tree.restart(start.at), none});
    held_ = no_entry;
    const auto place_of = [&](const Node& node) {
        return node.portal == nullptr ? start.place : view.mesh.beyond(*node.portal);
    };

    Heap::Entry best = no_entry;
    for (Heap::Entry next{0, 0}; next.key < best.key; next = take_next()) {
        Node& node = nodes_[next.item];
        if (std::exchange(node.settled, true)) continue;
        const Place place = place_of(node);
        if (place == goal.place) {
            const double rate = view.rules.filter.cost(place.face().area);
            const double cost = tree.cost_via(tree.tangent(node.funnel, goal_).turn, goal_, rate);
            if (cost < best.key) best = {cost, next.item};
            if (view.rules.even) break;
        }
        ++expanded_;
        expand(view, next.item, place, tree);
    }

    legs.clear();
    for (std::uint32_t index = best.item; index != none; index = nodes_[index].before) {
        legs.push_back({place_of(nodes_[index]), nodes_[index].portal, nodes_[index].funnel});
    }
    std::ranges::reverse(legs);
    return !legs.empty();
}

}  // namespace wend::detail
