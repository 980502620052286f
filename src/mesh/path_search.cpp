#include "mesh/path_search.hpp"

namespace wend::detail {
namespace {

/// A second way to a portal is followed only if it costs at most this part of the best so far. Nearer 1
/// gives shorter paths and more work.
constexpr double clearly_less = 0.997;

constexpr Heap::Entry no_entry{infinity, none};

}  // namespace

void PathSearch::reserve(std::size_t slots, std::size_t nodes, std::size_t goals) {
    goals_.reserve(goals);
    by_polygon_.reserve(goals);
    nodes_.reserve(nodes);
    records_.reserve(nodes);
    open_.reserve(nodes);
    marks_.reserve(slots, 4 * nodes);
}

/// A lower bound on the cost of any walk through the funnel's portal to a target.
double PathSearch::estimate(const Funnel& funnel, const Edge& edge, double rate, VecXZ target,
                            const TurnTree& tree) const {
    if (funnel.is_pinned()) return tree.cost_via(funnel.apex, target, cheapest_);
    const VecXZ side = edge.end() - edge.start();
    const double behind = cross(side, target - edge.start());
    // A way to a goal on this side must cross and come back, which is as long as going to its mirror image.
    const VecXZ goal = behind > 0 ? target - left_of(side) * (2 * behind / length_squared(side)) : target;
    const double taut = tree.cost_via(tree.tangent(funnel, goal).turn, goal, rate);
    if (rate == cheapest_) return taut;
    // Cheaper ground may begin just past the portal.
    const Turn& apex = tree[funnel.apex];
    const double to_portal = length(nearest_on_segment(apex.at, edge.start(), edge.end()) - apex.at);
    return apex.cost + (taut - apex.cost) * (cheapest_ / rate) + (rate - cheapest_) * to_portal;
}

/// The same for the nearest point of the circle round several goals.
double PathSearch::estimate_to_circle(const Funnel& funnel, const Edge& edge, double rate,
                                      const TurnTree& tree) const {
    const Turn& apex = tree[funnel.apex];
    const double to_portal = length(nearest_on_segment(apex.at, edge.start(), edge.end()) - apex.at);
    return std::max(estimate(funnel, edge, rate, goal_, tree) - spread_ * cheapest_,
                    apex.cost + rate * to_portal);
}

double PathSearch::estimate_with_shortcuts(const Funnel& funnel, const Edge& edge, double rate,
                                           const TurnTree& tree) const {
    const Turn& apex = tree[funnel.apex];
    const double to_portal =
        funnel.is_pinned() ? 0 : length(nearest_on_segment(apex.at, edge.start(), edge.end()) - apex.at);
    const double by_link =
        shortcuts_.least([&](VecXZ entrance) { return estimate(funnel, edge, rate, entrance, tree); },
                         apex.cost + rate * to_portal);
    return std::min(by_link, estimate_to_circle(funnel, edge, rate, tree));
}

inline void PathSearch::queue(Heap::Entry entry) {
    if (entry.before(held_)) std::swap(entry, held_);
    if (entry.item != none) open_.push(entry);
}

void PathSearch::offer(std::uint32_t& record_index, const Node& node, double rate, const TurnTree& tree) {
    Costs costs{tree[node.funnel.left].cost, tree[node.funnel.right].cost, 0};
    if (node.portal->from < (node.portal + 1)->from) std::swap(costs.first, costs.second);
    const std::uint32_t index = count_of(nodes_);
    const auto exact_bound = [&] {
        if (!shortcuts_.empty()) return estimate_with_shortcuts(node.funnel, *node.portal, rate, tree);
        return spread_ == 0 ? estimate(node.funnel, *node.portal, rate, goal_, tree)
                            : estimate_to_circle(node.funnel, *node.portal, rate, tree);
    };
    // Many estimates are equal but for rounding, which must not choose between them: a world that is moved
    // would give other ways.
    const auto bound = [&] { return static_cast<float>(exact_bound()); };
    if (record_index == none) {
        costs.estimate = bound();
        record_index = count_of(records_);
        records_.push_back({costs, index});
    } else {
        Record& record = records_[record_index];
        const Costs least = record.least;
        const bool better_at_an_end =
            costs.first < clearly_less * least.first || costs.second < clearly_less * least.second;
        if (!better_at_an_end && nodes_[record.node].settled) return;
        costs.estimate = bound();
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
    queue({costs.estimate, index});
}

/// Each link that leaves the polygon pins a way at its far end. Their records follow the portals'.
void PathSearch::take_links(const View& view, const Expansion& from, Place place, TurnTree& tree) {
    for (const Hop& hop : place.tile->hops_of(place.polygon)) {
        if (!may_take(hop, links_) || !view.rules.allows(hop)) continue;
        const double cost = tree.cost_via(tree.tangent(from.funnel, hop.at).turn, hop.at, from.rate) +
                            hop.cost * view.rules.filter.cost(hop.area);
        std::uint32_t& record = from.records[place.tile->portal_count + (&hop - place.tile->hops.data())];
        if (record == none) {
            record = count_of(records_);
            records_.push_back({{infinity}, none});
        }
        if (cost >= records_[record].least.first) continue;
        if (records_[record].node != none) nodes_[records_[record].node].settled = true;
        records_[record] = {{cost}, count_of(nodes_)};
        const double on_foot = cheapest_ * std::max(length(goal_ - hop.other_at) - spread_, 0.0);
        queue({cost + std::min(on_foot, least_by_shortcut(hop.other_at)), count_of(nodes_)});
        nodes_.push_back({.funnel = tree.land(hop.other_at, cost), .before = from.node, .hop = &hop});
    }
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
                         marks_.of(*place.tile, place.tile->portal_count + place.tile->hops.size())};
    if (place.face().has_hops) take_links(view, from, place, tree);
    // Only a pinned way can gain by going back through the portal that it came by.
    const Edge* entry = from.funnel.is_pinned() ? nullptr : nodes_[index].portal;
    const Edge* reached_edge = nullptr;  // The edge that starts at `right`.
    TurnTree::Reached right{};
    for (const Edge& edge : place.edges()) {
        if (!view.rules.allows(edge) || (entry != nullptr && edge.from == (entry + 1)->from)) continue;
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

void PathSearch::begin(const View& view, const Spot& start, std::span<const Spot> goals, TurnTree& tree,
                       LinkUse links) {
    goals_.clear();
    by_polygon_.clear();
    Rect extent;
    for (const Spot& goal : goals) {
        by_polygon_.emplace_back(MeshData::ref_to(goal.place).bits, count_of(goals_));
        goals_.push_back({goal.place, goal.at, no_entry});
        extent.include(goal.at);
    }
    if (goals.size() > 1) std::ranges::sort(by_polygon_);
    goal_ = lerp(extent.min, extent.max, 0.5);
    spread_ = length(extent.max - goal_);
    unreached_ = goals.size();
    enough_ = infinity;
    start_ = start.place;
    cheapest_ = view.rules.cheapest;
    links_ = links;
    shortcuts_.aim(view, goal_, spread_, links);
    expanded_ = 0;
    marks_.clear(view.mesh.slots.size());
    records_.clear();
    open_.clear();
    nodes_.assign(1, {nullptr, tree.restart(start.at), none});
    held_ = no_entry;
    next_ = {0, 0};
}

/// Offers a node in the goal's polygon as the way to it.
void PathSearch::arrive(const View& view, Goal& goal, std::uint32_t index, const TurnTree& tree) {
    const double rate = view.rules.filter.cost(goal.place.face().area);
    const double cost = tree.cost_via(tree.tangent(nodes_[index].funnel, goal.at).turn, goal.at, rate);
    if (cost >= goal.best.key) return;
    if (goal.best.item == none) --unreached_;
    goal.best = {cost, index};
}

void PathSearch::arrive_at_any(const View& view, Place place, std::uint32_t index, const TurnTree& tree) {
    const std::uint64_t ref = MeshData::ref_to(place).bits;
    const bool had_all = unreached_ == 0;
    for (auto entry = std::ranges::lower_bound(by_polygon_, std::pair(ref, std::uint32_t{0}));
         entry != by_polygon_.end() && entry->first == ref; ++entry)
        arrive(view, goals_[entry->second], index, tree);
    if (had_all || unreached_ != 0) return;
    enough_ = 0;
    for (const Goal& goal : goals_) enough_ = std::max(enough_, goal.best.key);
}

bool PathSearch::advance(const View& view, TurnTree& tree, std::uint64_t budget) {
    const Place only = goals_.size() == 1 ? goals_[0].place : Place{};
    for (; next_.key < enough_; next_ = take_next()) {
        Node& node = nodes_[next_.item];
        if (node.settled) continue;
        if (budget-- == 0) return false;
        node.settled = true;
        const Place place = place_of(view, node);
        if (place == only) {
            arrive(view, goals_[0], next_.item, tree);
            // Otherwise the estimate that this node came by may be less than its cost.
            const bool exact = view.rules.even && shortcuts_.empty();
            enough_ = exact ? 0 : goals_[0].best.key;
            if (exact) break;
        } else if (only.tile == nullptr) {
            arrive_at_any(view, place, next_.item, tree);
        }
        ++expanded_;
        expand(view, next_.item, place, tree);
    }
    return true;
}

bool PathSearch::way_to(const View& view, std::size_t goal, Vector<Leg>& legs) const {
    legs.clear();
    for (std::uint32_t index = goals_[goal].best.item; index != none; index = nodes_[index].before) {
        legs.push_back(
            {place_of(view, nodes_[index]), nodes_[index].portal, nodes_[index].funnel, nodes_[index].hop});
    }
    std::ranges::reverse(legs);
    return !legs.empty();
}

}  // namespace wend::detail
