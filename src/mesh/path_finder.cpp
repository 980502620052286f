#include "mesh/path_finder.hpp"

namespace wend::detail {
namespace {

constexpr int max_relaxations = 12;

double rate_of(const View& view, Place place) { return view.rules.filter.cost(place.face().area); }

/// The cost of the straight line if it is clear and all of one cost, or infinity.
double even_line_cost(const View& view, const Spot& start, const Spot& goal, LineWalk& walk) {
    const LineWalk::End end = walk.walk(view, start.place, start.at, goal.at);
    if (!end.clear) return infinity;
    const double rate = rate_of(view, start.place);
    const bool even = view.rules.even || std::ranges::all_of(walk.steps(), [&](const auto& step) {
                          return rate_of(view, step.place) == rate;
                      });
    // The line may end on another storey.
    const bool arrives =
        end.place == goal.place || std::abs(end.place.height(goal.at, view.layout()) - goal.position.y) <
                                       view.layout().settings.walker.height / 2;
    return arrives && even ? rate * length(goal.at - start.at) : infinity;
}

/// The point of a portal at which the way from `from` to `to` costs least: Snell's law, by bisection.
VecXZ cheapest_crossing(const Edge& portal, VecXZ from, double rate_before, VecXZ to, double rate_after) {
    const VecXZ side = portal.end() - portal.start();
    double low = 0;
    double high = 1;
    for (int i = 0; i < 32; ++i) {
        const double middle = (low + high) / 2;
        const VecXZ point = lerp(portal.start(), portal.end(), middle);
        const double slope =
            rate_before * dot(unit(point - from), side) + rate_after * dot(unit(point - to), side);
        (slope > 0 ? high : low) = middle;
    }
    if (low == 0) return portal.start();
    return high == 1 ? portal.end() : lerp(portal.start(), portal.end(), low);
}

}  // namespace

void PathFinder::reserve(std::size_t slots, std::size_t nodes) {
    search_.reserve(slots, nodes);
    tree_.reserve(3 * nodes);
    legs_.reserve(nodes / 4);
    corners_.reserve(nodes / 8);
    way_.reserve(nodes / 8);
}

/// Makes the funnels again for the present pins, and gives the way's cost.
double PathFinder::pull_tight(const View& view, VecXZ start, VecXZ goal) {
    Funnel funnel = legs_[0].funnel = tree_.restart(start);
    for (std::size_t i = 1; i < legs_.size(); ++i) {
        Leg& leg = legs_[i];
        const double rate = rate_of(view, legs_[i - 1].place);
        if (leg.funnel.is_pinned()) {
            funnel = Funnel::from(tree_.add(funnel, pins_[i], rate).turn);
        } else {
            const TurnTree::Reached right = tree_.reach(funnel, leg.portal->start(), rate);
            funnel = TurnTree::narrow(funnel, right, tree_.reach(funnel, leg.portal->end(), rate));
        }
        leg.funnel = funnel;
    }
    end_turn_ = tree_.add(funnel, goal, rate_of(view, legs_.back().place)).turn;
    return tree_[end_turn_].cost;
}

/// Moves each pin to the best place between the turns on either side of it, from the goal backwards.
void PathFinder::refract(const View& view, std::uint32_t last) {
    VecXZ after = tree_[last].at;
    std::uint32_t turn = tree_[last].before;
    for (std::size_t i = legs_.size() - 1; i > 0; --i) {
        if (!legs_[i].funnel.is_pinned()) continue;
        for (; turn > legs_[i].funnel.apex; turn = tree_[turn].before) after = tree_[turn].at;
        turn = tree_[turn].before;
        after = pins_[i] =
            cheapest_crossing(*legs_[i].portal, tree_[turn].at, rate_of(view, legs_[i - 1].place), after,
                              rate_of(view, legs_[i].place));
    }
}

/// The search could cross a change of cost only at a few points. This slides each crossing to its best.
double PathFinder::relax_pins(const View& view, VecXZ start, VecXZ goal) {
    const std::size_t count = legs_.size();
    pins_.resize(2 * count);  // The second half holds the best so far.
    const std::span<VecXZ> present = std::span(pins_).first(count);
    const std::span<VecXZ> best = std::span(pins_).last(count);

    double cost = pull_tight(view, start, goal);
    for (int round = 0; round < max_relaxations; ++round) {
        std::ranges::copy(present, best.begin());
        refract(view, end_turn_);
        const double before = std::exchange(cost, pull_tight(view, start, goal));
        if (cost > before) {
            std::ranges::copy(best, present.begin());
            return pull_tight(view, start, goal);
        }
        if (before - cost <= before * 1e-7) break;
    }
    return cost;
}

/// Corners arrive from the goal backwards. One that repeats a point, or lies on a straight stretch of
/// one cost, is no corner.
void PathFinder::add_corner(const View& view, const Spot& corner) {
    if (corners_.size() >= 2) {
        const Spot& middle = corners_.back();
        const VecXZ after = corners_[corners_.size() - 2].at;
        if (length_squared(middle.at - corner.at) <= touch * touch) {
            corners_.back() = {middle.place, corner.at, corner.position};
            return;
        }
        const bool same_cost = rate_of(view, middle.place) == rate_of(view, corner.place);
        const double off_line = length_squared(nearest_on_segment(middle.at, corner.at, after) - middle.at);
        if (length_squared(middle.at - after) <= touch * touch ||
            (same_cost && off_line <= touch * touch / 4))
            corners_.pop_back();
    }
    corners_.push_back(corner);
}

void PathFinder::list_corners(const View& view, const Spot& start, const Spot& goal) {
    corners_.assign(1, goal);
    std::size_t leg = legs_.size() - 1;
    for (std::uint32_t turn = tree_[end_turn_].before; turn != 0; turn = tree_[turn].before) {
        while (leg > 0 && legs_[leg].funnel.left != turn && legs_[leg].funnel.right != turn) --leg;
        add_corner(view, view.spot(legs_[leg].place, tree_[turn].at));
    }
    add_corner(view, start);
    std::ranges::reverse(corners_);
}

/// Appends `corners_` to the way. A walk of no length beside a link is one point.
void PathFinder::add_walk(const Hop* then) {
    const bool stands =
        corners_.size() == 2 && length_squared(corners_[0].at - corners_[1].at) <= touch * touch;
    if (stands && (then != nullptr || !way_.empty()))
        corners_.erase(corners_.begin() + (then != nullptr ? 1 : 0));
    for (const Spot& corner : corners_) way_.push_back({corner});
    way_.back().hop = then;
}

/// Pulls each walk between the way's links tight by itself.
void PathFinder::join_walks(const View& view, Spot start, const Spot& goal) {
    all_legs_ = legs_;
    all_pins_ = pins_;
    for (auto first = all_legs_.begin(); first != all_legs_.end();) {
        const auto end =
            std::find_if(first + 1, all_legs_.end(), [](const Leg& leg) { return leg.hop != nullptr; });
        const Hop* const then = end != all_legs_.end() ? end->hop : nullptr;
        const Spot stop = then != nullptr ? view.spot((end - 1)->place, then->at) : goal;
        legs_.assign(first, end);
        pins_.assign(all_pins_.begin() + (first - all_legs_.begin()),
                     all_pins_.begin() + (end - all_legs_.begin()));
        relax_pins(view, start.at, stop.at);
        list_corners(view, start, stop);
        add_walk(then);
        if (then != nullptr) start = view.spot(end->place, then->other_at);
        first = end;
    }
}

std::span<const Waypoint> PathFinder::find(const View& view, const Spot& start, const Spot& goal,
                                           LineWalk& walk, std::uint64_t& expanded) {
    const Spot from = on_lattice(start);
    const Spot to = on_lattice(goal);

    const double straight = even_line_cost(view, from, to, walk);
    const bool best_on_foot = straight <= view.rules.cheapest * length(to.at - from.at);
    way_.assign({{from}, {to}});
    if (best_on_foot && view.mesh.links.shortcuts().empty()) return way_;
    search_.begin(view, from, {&to, 1}, tree_, LinkUse::forwards);
    if (best_on_foot && straight <= search_.least_by_shortcut(from.at)) return way_;

    search_.advance(view, tree_, unlimited);
    expanded += search_.expanded();
    if (!search_.way_to(view, 0, legs_)) return {};
    const bool has_links = std::ranges::any_of(legs_, &Leg::hop);
    if (has_links || !view.rules.even) {
        pins_.clear();
        for (const Leg& leg : legs_) pins_.push_back(tree_[leg.funnel.apex].at);
    }
    if (has_links) {
        way_.clear();
        join_walks(view, from, to);
        return way_;
    }
    if (view.rules.even) {
        end_turn_ = tree_.add(legs_.back().funnel, to.at, view.rules.cheapest).turn;
    } else if (straight <= relax_pins(view, from.at, to.at) * (1 + 1e-9)) {
        return way_;
    }
    list_corners(view, from, to);
    way_.clear();
    add_walk(nullptr);
    return way_;
}

}  // namespace wend::detail
