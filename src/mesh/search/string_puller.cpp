#include "mesh/search/string_puller.hpp"

namespace wend::detail {
namespace {

constexpr int max_relaxations = 12;
constexpr int max_swings = 16;

/// The point of a portal at which the path from `from` to `to` costs least: Snell's law, by bisection.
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

void StringPuller::reserve(std::size_t nodes) {
    tree.reserve(3 * nodes);
    legs.reserve(nodes / 4);
    swung_.reserve(64);
}

/// Makes the funnels again for the present pins.
void StringPuller::pull_tight(const MeshView& view, VecXZ start, VecXZ goal) {
    Funnel funnel = legs[0].funnel = tree.restart(start);
    for (std::size_t i = 1; i < legs.size(); ++i) {
        Leg& leg = legs[i];
        const double rate = view.rate(legs[i - 1].place);
        if (leg.funnel.is_pinned()) {
            funnel = Funnel::from(tree.add(funnel, leg.pin, rate).turn);
        } else {
            const TurnTree::Reached right = tree.reach(funnel, leg.portal->start(), rate);
            funnel = TurnTree::narrow(funnel, right, tree.reach(funnel, leg.portal->end(), rate));
        }
        leg.funnel = funnel;
    }
    end_turn_ = tree.add(funnel, goal, view.rate(legs.back().place)).turn;
}

/// Moves each pin to the best place between the turns on either side of it, from the goal backwards.
void StringPuller::refract(const MeshView& view) {
    VecXZ after = tree[end_turn_].at;
    std::uint32_t turn = tree[end_turn_].before;
    for (std::size_t i = legs.size() - 1; i > 0; --i) {
        Leg& leg = legs[i];
        if (!leg.funnel.is_pinned()) continue;
        for (; turn > leg.funnel.apex; turn = tree[turn].before) after = tree[turn].at;
        turn = tree[turn].before;
        after = leg.pin = cheapest_crossing(*leg.portal, tree[turn].at, view.rate(legs[i - 1].place), after,
                                            view.rate(leg.place));
    }
}

/// The search could cross a change of cost only at a few points. This slides each crossing to its best.
void StringPuller::relax_pins(const MeshView& view, VecXZ start, VecXZ goal) {
    pull_tight(view, start, goal);
    for (int round = 0; round < max_relaxations && !view.filter.even; ++round) {
        best_pins_.resize(legs.size());
        std::ranges::transform(legs, best_pins_.begin(), &Leg::pin);
        const double before = cost();
        refract(view);
        pull_tight(view, start, goal);
        if (cost() > before) {
            for (std::size_t i = 0; i < legs.size(); ++i) legs[i].pin = best_pins_[i];
            pull_tight(view, start, goal);
        }
        if (before - cost() <= before * 1e-7) break;
    }
}

/// Replaces the legs whose portals share an end with those round its other side, if nothing stands there.
bool StringPuller::swing(const MeshView& view, std::size_t first, std::size_t last, bool on_left) {
    const Place before = legs[first - 1].place;
    fan_.go_round(view, before, on_left ? *next_in(before.edges(), legs[first].portal) : *legs[first].portal);
    const std::span<const Fan::Sector> sectors = fan_.sectors();
    const auto differs = [&](const Fan::Sector& sector) {
        return view.rate(sector.place) != view.rate(before);
    };
    if (!fan_.is_bare() || std::ranges::any_of(sectors, differs)) return false;
    swung_.clear();
    for (std::size_t i = 0; i < sectors.size(); ++i) {
        const Fan::Sector& sector = sectors[on_left ? (sectors.size() - i) % sectors.size() : i];
        if (sector.place == legs[last].place) break;
        swung_.push_back(Leg::through(view, on_left ? *sector.out : *sector.in));
    }
    const auto at = [&](std::size_t index) { return legs.begin() + static_cast<std::ptrdiff_t>(index); };
    legs.insert(legs.erase(at(first), at(last + 1)), swung_.begin(), swung_.end());
    return true;
}

/// A path that bends in the open, as at the corner of a tile, is shorter on that vertex's other side. False
/// if it bends nowhere so. Otherwise the funnels must be made again.
bool StringPuller::swing_round_bare_vertices(const MeshView& view) {
    bool changed = false;
    std::size_t end = legs.size();  // Those from here on may have been replaced.
    for (std::uint32_t turn = tree[end_turn_].before; turn != 0; turn = tree[turn].before) {
        const auto has_turn = [&](std::size_t i) {
            return legs[i].funnel.left == turn || legs[i].funnel.right == turn;
        };
        std::size_t last = end - 1;
        while (last > 0 && !has_turn(last) &&
               std::max(legs[last].funnel.left, legs[last].funnel.right) > turn)
            --last;
        if (last == 0 || !has_turn(last)) continue;
        std::size_t first = last;
        while (has_turn(first - 1)) --first;
        const bool swung =
            !legs[first].funnel.is_pinned() && swing(view, first, last, legs[last].funnel.left == turn);
        end = swung ? first : last + 1;
        changed = changed || swung;
    }
    if (changed) drop_returns(legs);
    return changed;
}

/// From legs that have been pulled tight. Gives the walk's cost.
double StringPuller::finish_walk(const MeshView& view, const Spot& start, VecXZ goal, CornerList& corners) {
    for (int round = 0; round < max_swings && swing_round_bare_vertices(view); ++round)
        relax_pins(view, start.at, goal);
    std::size_t leg = legs.size() - 1;
    for (std::uint32_t turn = tree[end_turn_].before; turn != 0; turn = tree[turn].before) {
        while (leg > 0 && legs[leg].funnel.left != turn && legs[leg].funnel.right != turn) --leg;
        corners.walk_from(view, view.spot(legs[leg].place, tree[turn].at));
    }
    corners.walk_from(view, start);
    return cost();
}

/// Pulls each walk between the path's links tight by itself, the last first.
double StringPuller::pull_walks(const MeshView& view, const Spot& start, Spot goal, CornerList& corners) {
    for (Leg& leg : legs) leg.pin = tree[leg.funnel.apex].at;
    all_legs_ = legs;
    double whole = 0;
    for (std::ptrdiff_t end = std::ssize(all_legs_), first = end - 1; end > 0; end = first--) {
        while (first > 0 && all_legs_[first].link == nullptr) --first;
        legs.assign(all_legs_.begin() + first, all_legs_.begin() + end);
        const LinkArc* const link = legs[0].link;
        const Spot from = link != nullptr ? view.spot(legs[0].place, link->other_at) : start;
        relax_pins(view, from.at, goal.at);
        whole += finish_walk(view, from, goal.at, corners);
        if (link == nullptr) break;
        goal = view.spot(all_legs_[first - 1].place, link->at);
        corners.link_from(goal, *link);
        whole += view.filter.cost_of(*link);
    }
    return whole;
}

double StringPuller::pull(const MeshView& view, const Spot& start, const Spot& goal, bool funnelled,
                          CornerList& corners) {
    corners.start(goal);
    if (!funnelled) {
        pull_tight(view, start.at, goal.at);
    } else if (!view.filter.even || view.is_wide() || std::ranges::any_of(legs, &Leg::link)) {
        return pull_walks(view, start, goal, corners);
    } else {
        end_turn_ = tree.add(legs.back().funnel, goal.at, view.filter.cheapest).turn;
    }
    return finish_walk(view, start, goal.at, corners);
}

}  // namespace wend::detail
