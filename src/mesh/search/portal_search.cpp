#include "mesh/search/portal_search.hpp"

#include "mesh/search/index_search.hpp"

namespace wend::detail {
namespace {

/// A second path to a portal is followed only if it costs at most this part of the best so far. Nearer 1
/// gives shorter paths and more work.
constexpr double clearly_less = 0.997;

/// Weighted A*: the parts by which the heuristic is overrated. Without that, every path that is nearly as
/// short would be tried. Landmarks fall short of the true distance by more than a straight line does in the
/// open.
constexpr double plain_weight = 0.003;
constexpr double detour_weight = 0.025;

/// Both bounds are for a body's centre, and fall shorter still of a path that rounds its corners.
constexpr double wide_weight = 0.02;

/// The index's costs leave out what a body's size adds, and overrate the walker's by about so much.
constexpr double guided_weight = 0.03;
constexpr double guide_error = 0.01;

double wide_part(const MeshView& view) { return view.is_wide() ? wide_weight : 0; }

/// Short searches are over before landmarks could repay their cost, and so are most with no detour.
constexpr std::uint64_t first_consultation = 16;
constexpr std::uint64_t second_consultation = 512;

/// The point beyond a portal that has these squared distances from its ends.
VecXZ apparent_point(const Edge& edge, double from_start, double from_end) {
    const VecXZ side = edge.end() - edge.start();
    const double scale = 1 / length_squared(side);
    const double along = ((from_start - from_end) * scale + 1) / 2;
    const double depth = from_start * scale - along * along;
    if (depth >= 0) return edge.start() + side * along - left_of(side) * std::sqrt(depth);
    // The two disagree by more than the portal's width, or do not reach each other.
    const double nearer = std::sqrt(std::min(from_start, from_end) * scale);
    return from_start < from_end ? edge.start() - side * nearer : edge.end() + side * nearer;
}

}  // namespace

void PortalSearch::reserve(std::size_t slots, std::size_t nodes, std::size_t goals) {
    arrivals_.reserve(goals);
    goal_set_.reserve(goals);
    nodes_.reserve(nodes);
    records_.reserve(nodes);
    open_.reserve(nodes);
    marks_.reserve(slots, 4 * nodes);
}

/// The cost of a walk through the funnel's portal to a target: a lower bound, but for the extra weight.
/// The ground costs `rate` up to the portal, and at least `least_rate` beyond it.
inline double PortalSearch::estimate(const Funnel& funnel, const Edge& edge, double rate, double least_rate,
                                     VecXZ target, const TurnTree& tree) const {
    if (funnel.is_pinned()) return tree.cost_via(funnel.apex, target, least_rate * (1 + extra_weight_));
    const VecXZ side = edge.end() - edge.start();
    const double behind = cross(side, target - edge.start());
    // A path to a goal on this side must cross and come back, which is as long as going to its mirror image.
    const VecXZ goal = behind > 0 ? target - left_of(side) * (2 * behind / length_squared(side)) : target;
    const Turn& last = tree[tree.tangent(funnel, goal).turn];
    const double rest = length(goal - last.at);
    const double before = std::abs(cross(side, last.at - edge.start()));
    const double overrated =
        behind != 0 ? least_rate * extra_weight_ * rest * std::abs(behind) / (before + std::abs(behind)) : 0;
    const double taut = last.cost + rate * rest;
    if (rate == least_rate) return taut + overrated;
    // Cheaper ground may begin just past the portal.
    const Turn& apex = tree[funnel.apex];
    const double to_portal = length(nearest_on_segment(apex.at, edge.start(), edge.end()) - apex.at);
    return apex.cost + (taut - apex.cost) * (least_rate / rate) + (rate - least_rate) * to_portal + overrated;
}

/// Where the goal seems to be, by the landmarks.
inline VecXZ PortalSearch::apparent_goal(const Tile& tile, const Edge& edge) const {
    const bool direct = goal_set_.spread == 0 && goal_set_.shortcuts.empty();
    const auto squared = [&](const Edge& from) {
        const double bound = goal_set_.landmarks.from(tile, from.vertex);
        return std::max(bound * bound, direct ? length_squared(goal_set_.centre - from.start()) : 0);
    };
    return apparent_point(edge, squared(edge), squared(*(&edge + 1)));
}

/// The guide's costs are taken for distances over the ground that lies just beyond the portal.
double PortalSearch::guided_estimate(const Expansion& from, const Node& node, const TurnTree& tree) const {
    const Edge& edge = *node.portal;
    const double rate = from.view.filter.rate(edge.area);
    const double straight_rate = goal_set_.shortcuts.empty() ? cheapest_ : 0;
    const auto squared = [&](const Edge& end) {
        const double cost = guide_->cost_from(from.view, from.tile, end.vertex);
        return std::max(cost * cost,
                        straight_rate * straight_rate * length_squared(goal_set_.centre - end.start())) /
               (rate * rate);
    };
    const VecXZ target = apparent_point(edge, squared(edge), squared(*(&edge + 1)));
    return std::max(estimate(node.funnel, edge, rate, rate, target, tree), 0.0);
}

double PortalSearch::onward_from(const MeshView& view, const Spot& landing) const {
    double least = goal_set_.least_cost(view, landing);
    if (guide_ == nullptr) return least;
    for (const Edge& edge : landing.place.edges()) {
        least = std::max(least, guide_->cost_from(view, *landing.place.tile, edge.vertex) -
                                    view.rate(landing.place) * length(edge.start() - landing.at));
    }
    return least;
}

/// For several goals, or when links may be shorter than a straight walk.
double PortalSearch::estimate_for_many(const Expansion& from, const Node& node, const TurnTree& tree) const {
    const Edge& edge = *node.portal;
    const auto to = [&](VecXZ target) {
        return estimate(node.funnel, edge, from.rate, cheapest_, target, tree);
    };
    const Turn& apex = tree[node.funnel.apex];
    const double to_portal =
        apex.cost + from.rate * length(nearest_on_segment(apex.at, edge.start(), edge.end()) - apex.at);
    const double on_foot =
        std::max(to(goal_set_.centre) - goal_set_.spread * cheapest_ * (1 + extra_weight_), to_portal);
    const double bound = std::min(on_foot, goal_set_.shortcuts.least(to, to_portal));
    return goal_set_.landmarks.enabled() ? std::max(bound, to(apparent_goal(from.tile, edge))) : bound;
}

inline double PortalSearch::estimate_for(const Expansion& from, const Node& node,
                                         const TurnTree& tree) const {
    if (guide_ != nullptr) return guided_estimate(from, node, tree);
    if (goal_set_.spread != 0 || !goal_set_.shortcuts.empty()) return estimate_for_many(from, node, tree);
    return estimate(node.funnel, *node.portal, from.rate, cheapest_, target_beyond(from.tile, *node.portal),
                    tree);
}

inline void PortalSearch::offer(const Expansion& from, std::uint32_t mark, const Node& node,
                                const TurnTree& tree) {
    const Edge& edge = *node.portal;
    Costs costs{tree[node.funnel.left].cost, tree[node.funnel.right].cost, 0};
    if (edge.from < (&edge + 1)->from) std::swap(costs.first, costs.second);
    Record* const record = marks_[mark] != none ? &records_[marks_[mark]] : nullptr;
    const bool better_at_an_end = record == nullptr || costs.first < clearly_less * record->least.first ||
                                  costs.second < clearly_less * record->least.second;
    if (!better_at_an_end && nodes_[record->node].settled) return;

    // Many estimates are equal but for rounding, which must not choose between them: a world that is moved
    // would give other paths.
    costs.estimate = static_cast<float>(estimate_for(from, node, tree));
    const std::uint32_t index = count_of(nodes_);
    if (record == nullptr) {
        marks_.set(mark, count_of(records_));
        records_.push_back({costs, index});
    } else {
        const Costs least = record->least;
        if (costs.estimate < least.estimate) {
            const bool worse_at_an_end =
                least.first < clearly_less * costs.first || least.second < clearly_less * costs.second;
            if (!worse_at_an_end) nodes_[record->node].settled = true;
            record->node = index;
        } else if (!better_at_an_end) {
            return;
        }
        record->least = {std::min(least.first, costs.first), std::min(least.second, costs.second),
                         std::min(least.estimate, costs.estimate)};
    }
    nodes_.push_back(node);
    open_.push({costs.estimate, index});
}

/// It pins a path at its far end.
void PortalSearch::take_link(const MeshView& view, const Expansion& from, const LinkArc& link,
                             std::uint32_t mark, TurnTree& tree) {
    const double cost = tree.cost_via(tree.tangent(from.funnel, link.at).turn, link.at, from.rate) +
                        view.filter.cost_of(link);
    if (marks_[mark] == none) {
        marks_.set(mark, count_of(records_));
        records_.push_back({{infinity}, none});
    }
    Record& record = records_[marks_[mark]];
    if (cost >= record.least.first) return;
    if (record.node != none) nodes_[record.node].settled = true;
    record = {{cost}, count_of(nodes_)};
    open_.push({cost + onward_from(view, {beyond(link), link.other_at}), count_of(nodes_)});
    nodes_.push_back({.funnel = tree.land(link.other_at, cost), .before = from.node, .link = &link});
}

void PortalSearch::take_links(const MeshView& view, const Expansion& from, Place place, TurnTree& tree) {
    for (const LinkArc& link : from.tile.links_of(place.polygon)) {
        if (!may_take(link, plan_.links) || !view.allows(link)) continue;
        const auto number = static_cast<std::uint32_t>(&link - from.tile.link_arcs.data());
        take_link(view, from, link, from.first_mark + from.tile.portal_count + number, tree);
    }
}

inline bool PortalSearch::passes_by(const MeshView& view, const Expansion& from, const Edge& edge) {
    if (!goal_set_.is_dead_end(from.tile, edge) || !view.filter.even || enters_pockets_) return false;
    if (plan_.exhaustive) passed_by_.push_back(from.node);
    return true;
}

/// Once nothing else is left. False if there are none.
bool PortalSearch::turn_to_pockets() {
    if (passed_by_.empty() || unreached_ != goals_.size()) return false;
    enters_pockets_ = true;
    for (const std::uint32_t node : passed_by_) {
        if (std::exchange(nodes_[node].settled, false)) open_.push({0, node});
    }
    passed_by_.clear();
    next_ = open_.pop();
    return true;
}

/// Where the cost changes a path bends, so each of several points of the portal gets a node. If an end of the
/// path lies on the dearer side, the point that is nearest to it takes the place of one.
void PortalSearch::cross_at_points(const Expansion& from, const Edge& edge, TurnTree& tree) {
    const bool is_leaving_dear = from.view.filter.rate(edge.area) < from.rate;
    const Spot& end = is_leaving_dear ? start_ : goals_[0];
    const bool is_beside_end =
        is_leaving_dear ? from.node == 0 : from.view.mesh.tiles().beyond(edge) == end.place;
    const VecXZ side = edge.end() - edge.start();
    const double gaps = edge.crossings - 1;
    const double foot = is_beside_end ? gaps * dot(end.at - edge.start(), side) / length_squared(side) : 0;
    const std::int32_t moved = foot > 0 && foot < gaps ? floor_within(foot + 0.5, 1, edge.crossings - 2) : -1;
    for (std::int32_t i = 0; i < edge.crossings; ++i) {
        const VecXZ point = lerp(edge.start(), edge.end(), (i == moved ? foot : i) / gaps);
        const Funnel pin = Funnel::from(tree.add(from.funnel, point, from.rate).turn);
        offer(from, from.first_mark + edge.portal + 1 + i, {&edge, pin, from.node}, tree);
    }
}

void PortalSearch::expand(const MeshView& view, std::uint32_t index, Place place, TurnTree& tree) {
    const Tile& tile = *place.tile;
    const Expansion from{view,
                         index,
                         nodes_[index].funnel,
                         view.rate(place),
                         tile,
                         marks_.first_of(tile, tile.portal_count + tile.link_arcs.size())};
    if (place.face().has_links) take_links(view, from, place, tree);
    // Only a pinned path can gain by going back through the portal that it came by.
    const Edge* entry = from.funnel.is_pinned() ? nullptr : nodes_[index].portal;
    const Edge* reached_edge = nullptr;  // The edge that starts at `right`.
    TurnTree::Reached right{};
    for (const Edge& edge : place.edges()) {
        if (!view.allows(edge) || (entry != nullptr && edge.from == (entry + 1)->from)) continue;
        if (passes_by(view, from, edge)) continue;
        if (edge.crossings != 0 && view.filter.rate(edge.area) != from.rate) {
            cross_at_points(from, edge, tree);
            continue;
        }
        if (&edge != reached_edge) right = tree.reach(from.funnel, edge.start(), from.rate);
        const TurnTree::Reached left = tree.reach(from.funnel, edge.end(), from.rate);
        offer(from, from.first_mark + edge.portal, {&edge, TurnTree::narrow(from.funnel, right, left), index},
              tree);
        right = left;
        reached_edge = &edge + 1;
    }
}

/// One of several is known by a point of it, since the polygons on its two sides may round its ends
/// differently.
std::uint32_t PortalSearch::mark_of(std::uint32_t portal_mark, const Opening& opening) {
    const bool is_reversed = (opening.edge + 1)->from < opening.edge->from;
    const double inside = is_reversed ? 1 - opening.inside() : opening.inside();
    for (std::uint32_t index = marks_[portal_mark]; index != none; index = stretches_[index].next) {
        if (inside >= stretches_[index].low && inside <= stretches_[index].high)
            return stretches_[index].mark;
    }
    stretches_.push_back({is_reversed ? 1 - opening.after() : opening.before(),
                          is_reversed ? 1 - opening.before() : opening.after(), marks_.add(),
                          marks_[portal_mark]});
    marks_.set(portal_mark, count_of(stretches_) - 1);
    return stretches_.back().mark;
}

/// For a spot of the node's polygon.
bool PortalSearch::gets_to(const MeshView& view, std::uint32_t node, const Spot& spot) {
    return !view.is_wide() ||
           girth_.passes(spot.place, fitter_.survey.of(view, spot.place, girth_.scope).pinches,
                         insides_[node], spot.at);
}

void PortalSearch::take_fitted_links(const MeshView& view, const Expansion& from, Place place,
                                     TurnTree& tree) {
    links_.for_each(view, fitter_, place, [&](const LinkArc& link, std::uint32_t number) {
        if (!may_take(link, plan_.links) || !gets_to(view, from.node, {place, link.at})) return;
        while (link_marks_.size() <= number) link_marks_.push_back(marks_.add());
        take_link(view, from, link, link_marks_[number], tree);
        insides_.resize(nodes_.size(), link.other_at);
    });
}

/// A portal has two marks: one for its only opening, and one for a list of several.
inline void PortalSearch::go_through(const MeshView& view, const Expansion& from, const Opening& opening,
                                     TurnTree& tree) {
    const Edge& edge = *opening.edge;
    const auto mark = [&](std::uint32_t number) {
        const std::uint32_t own = from.first_mark + 2 * (edge.portal + number);
        return opening.is_alone ? own : mark_of(own + 1, opening);
    };
    const double first = opening.first();
    const double last = opening.last();
    if (edge.crossings != 0 && view.filter.rate(edge.area) != from.rate) {
        for (std::uint32_t i = 0; i < edge.crossings; ++i) {
            const VecXZ point = opening.point(first + (last - first) * i / (edge.crossings - 1));
            const Funnel pin = Funnel::from(tree.add(from.funnel, point, from.rate).turn);
            offer(from, mark(1 + i), {&edge, pin, from.node}, tree);
        }
        return;
    }
    const TurnTree::Reached right = tree.reach(from.funnel, opening.point(first), from.rate);
    const TurnTree::Reached left = last == 1 && first != 1
                                       ? tree.reach(from.funnel, edge.end(), from.rate)
                                       : tree.add(from.funnel, opening.point(last), from.rate);
    offer(from, mark(0), {&edge, TurnTree::narrow(from.funnel, right, left), from.node}, tree);
}

/// A wide body may have to leave a polygon and come back by another opening of the same portal.
void PortalSearch::expand_wide(const MeshView& view, std::uint32_t index, Place place, TurnTree& tree) {
    const Expansion from{view,
                         index,
                         nodes_[index].funnel,
                         view.rate(place),
                         *place.tile,
                         marks_.first_of(*place.tile, 2 * std::size_t{place.tile->portal_count})};
    const bool has_links = !view.mesh.links().all().empty();
    if (has_links) take_fitted_links(view, from, place, tree);
    const PolygonGaps found = fitter_.survey.of(view, place, girth_.scope);
    const Edge* const entry = from.funnel.is_pinned() ? nullptr : nodes_[index].portal;
    const VecXZ inside = insides_[index];
    for_each_opening(place, found.gaps, girth_.need, [&](const Opening& opening) {
        const Edge& edge = *opening.edge;
        if (entry != nullptr && edge.from == (entry + 1)->from) {
            if (opening.is_alone) return;
            const VecXZ side = edge.end() - edge.start();
            const double part = dot(inside - edge.start(), side) / length_squared(side);
            if (part >= opening.before() && part <= opening.after()) return;
        }
        if (!view.allows(edge) || (opening.is_alone && !has_links && passes_by(view, from, edge))) return;
        const VecXZ beyond = opening.point(opening.inside());
        if (!girth_.passes(place, found.pinches, inside, beyond)) return;
        go_through(view, from, opening, tree);
        while (insides_.size() < nodes_.size()) insides_.push_back(beyond);
    });
}

void PortalSearch::begin(const MeshView& view, const Spot& start, std::span<const Spot> goals, TurnTree& tree,
                         const SearchPlan& plan, IndexSearch* guide) {
    guide_ = guide;
    start_ = start;
    goals_ = goals;
    plan_ = plan;
    goal_set_.set(view, goals, plan.links);
    for (std::uint32_t goal = 0; goal < goals.size(); ++goal) goal_set_.place(goal, goals[goal].place);
    goal_set_.sort();
    arrivals_.assign(goals.size(), HeldHeap::nothing);
    unreached_ = goals.size();
    cheapest_ = view.filter.cheapest;
    extra_weight_ =
        plan.nearest && !plan.thorough && plan.limit == infinity ? plain_weight + wide_part(view) : 0;
    if (guide != nullptr) extra_weight_ = extra_weight_ != 0 ? guided_weight : -guide_error;
    enough_ = plan.limit;
    expanded_ = 0;
    marks_.clear(view.mesh.tiles().slot_count());
    records_.clear();
    open_.clear();
    nodes_.assign(1, {nullptr, tree.restart(start.at), none});
    next_ = {0, 0};
    passed_by_.clear();
    enters_pockets_ = false;
    if (!view.is_wide()) return;
    girth_ = Girth(view);
    insides_.assign(1, start.at);
    stretches_.clear();
    link_marks_.clear();
}

/// At first only if they know of a detour, since reading them costs more than the rest of an estimate.
void PortalSearch::consult_landmarks(const MeshView& view) {
    if (goal_set_.landmarks.enabled() || !plan_.nearest) return;
    const double without = goal_set_.least_cost(view, start_);
    goal_set_.use_fixed_landmarks(view, goals_);
    if (expanded_ == first_consultation && goal_set_.least_cost(view, start_) <= without)
        goal_set_.landmarks.disable();
    if (goal_set_.landmarks.enabled() && extra_weight_ != 0) extra_weight_ = detour_weight + wide_part(view);
}

/// Offers a node as the path to each goal in its polygon.
void PortalSearch::arrive(const MeshView& view, Place place, std::uint32_t index, const TurnTree& tree) {
    goal_set_.for_each_goal_in(place, [&](std::uint32_t goal) {
        const VecXZ at = goals_[goal].at;
        const double cost = tree.cost_via(tree.tangent(nodes_[index].funnel, at).turn, at, view.rate(place));
        if (cost >= arrivals_[goal].key) return;
        if (view.is_wide() && !(gets_to(view, index, goals_[goal]) && fitter_.fits(view, goals_[goal])))
            return;
        const bool last_reached = arrivals_[goal].item == none && --unreached_ == 0;
        arrivals_[goal] = {cost, index};
        if (plan_.nearest) {
            enough_ = std::min(enough_, cost);
        } else if (last_reached) {
            enough_ = std::ranges::max(arrivals_, {}, &Heap::Entry::key).key;
        }
    });
}

bool PortalSearch::advance(const MeshView& view, TurnTree& tree, std::uint64_t budget) {
    marks_.allow_for(view.mesh.tiles().slot_count());
    for (; next_.key < enough_ || turn_to_pockets(); next_ = open_.pop()) {
        Node& node = nodes_[next_.item];
        if (node.settled) continue;
        if (budget-- == 0) return false;
        node.settled = true;
        const Place place = place_of(view, node);
        arrive(view, place, next_.item, tree);
        ++expanded_;
        if (expanded_ == first_consultation || expanded_ == second_consultation) consult_landmarks(view);
        // Rounding may leave an arrival's estimate just under its cost.
        if (next_.key * (1 + 1e-6) >= enough_) break;
        if (view.is_wide()) {
            expand_wide(view, next_.item, place, tree);
        } else {
            expand(view, next_.item, place, tree);
        }
    }
    return true;
}

bool PortalSearch::end_at(const MeshView& view, const Spot& spot, const TurnTree& tree) {
    arrivals_[0] = HeldHeap::nothing;
    for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
        if (place_of(view, nodes_[index]) != spot.place || !gets_to(view, index, spot)) continue;
        const double cost =
            tree.cost_via(tree.tangent(nodes_[index].funnel, spot.at).turn, spot.at, view.rate(spot.place));
        if (cost < arrivals_[0].key) arrivals_[0] = {cost, index};
    }
    return arrivals_[0].item != none;
}

std::size_t PortalSearch::nearest_goal() const {
    return std::ranges::min_element(arrivals_, {}, &Heap::Entry::key) - arrivals_.begin();
}

bool PortalSearch::legs_to(const MeshView& view, std::size_t goal, Vector<Leg>& legs) const {
    legs.clear();
    for (std::uint32_t index = arrivals_[goal].item; index != none; index = nodes_[index].before) {
        legs.push_back(
            {place_of(view, nodes_[index]), nodes_[index].portal, nodes_[index].funnel, nodes_[index].link});
    }
    std::ranges::reverse(legs);
    if (view.is_wide()) drop_returns(legs);
    return !legs.empty();
}

}  // namespace wend::detail
