#include "mesh/search/string_puller.hpp"

namespace wend::detail {
namespace {

constexpr int max_relaxations = 12;
/// Relaxing ends with a round that saves less than this part of the cost.
constexpr double least_gain = 1e-4;
constexpr int max_swings = 16;

/// The point of a portal at which the path from `from` to `to` costs least: Snell's law, by Newton's method
/// from `guess`, within a bracket.
VecXZ cheapest_crossing(const Edge& portal, VecXZ guess, VecXZ from, double rate_before, VecXZ to,
                        double rate_after) {
    const VecXZ side = portal.end() - portal.start();
    const double scale = 1 / length_squared(side);
    // In widths of the portal: along it, and away from it.
    const auto in_frame = [&](VecXZ point) {
        return VecXZ{dot(point - portal.start(), side), cross(side, point - portal.start())} * scale;
    };
    const VecXZ a = in_frame(from);
    const VecXZ b = in_frame(to);
    double low = std::clamp(std::min(a.x, b.x), 0.0, 1.0);
    double high = std::clamp(std::max(a.x, b.x), 0.0, 1.0);
    double part = std::clamp(in_frame(guess).x, low, high);
    for (int i = 0; i < 32 && high - low > 1e-9; ++i) {
        const double per_a = 1 / (length(VecXZ{part - a.x, a.z}) + 1e-12);
        const double per_b = 1 / (length(VecXZ{part - b.x, b.z}) + 1e-12);
        const double slope = rate_before * (part - a.x) * per_a + rate_after * (part - b.x) * per_b;
        const double curvature =
            rate_before * a.z * a.z * per_a * per_a * per_a + rate_after * b.z * b.z * per_b * per_b * per_b;
        (slope > 0 ? high : low) = part;
        const double next = part - slope / (curvature + 1e-30);
        if (next >= low && next <= high && std::abs(slope) < 1e-3 * std::min(rate_before, rate_after)) {
            part = next;
            break;
        }
        // An end of the portal is tried before the bracket is halved, since that is often the answer.
        const double bounded = std::clamp(next, low, high);
        const bool is_new_end = (bounded == 0 || bounded == 1) && i < 2;
        part = (next > low && next < high) || is_new_end ? bounded : (low + high) / 2;
    }
    return part == 1 ? portal.end() : lerp(portal.start(), portal.end(), part);
}

}  // namespace

void StringPuller::reserve(std::size_t nodes) {
    tree.reserve(3 * nodes);
    legs.reserve(nodes / 4);
    swung_.reserve(64);
}

/// For legs that have no funnels yet.
void StringPuller::pin_at_changes(const MeshView& view) {
    for (std::size_t i = 1; i < legs.size() && !view.filter.even; ++i) {
        Leg& leg = legs[i];
        if (leg.portal == nullptr || view.rate(leg.place) == view.rate(legs[i - 1].place)) continue;
        leg.funnel = {};
        leg.pin = lerp(leg.portal->start(), leg.portal->end(), 0.5);
    }
    drop_returns(legs);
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
        after = leg.pin = cheapest_crossing(*leg.portal, leg.pin, tree[turn].at, view.rate(legs[i - 1].place),
                                            after, view.rate(leg.place));
    }
}

/// The search could cross a change of cost only at a few points. This slides each crossing to its best.
void StringPuller::relax_pins(const MeshView& view, VecXZ start, VecXZ goal) {
    pull_tight(view, start, goal);
    const auto is_pinned = [](const Leg& leg) { return leg.funnel.is_pinned(); };
    if (view.filter.even || std::none_of(legs.begin() + 1, legs.end(), is_pinned)) return;
    for (int round = 0; round < max_relaxations; ++round) {
        best_pins_.resize(legs.size());
        std::ranges::transform(legs, best_pins_.begin(), &Leg::pin);
        const double before = cost();
        refract(view);
        pull_tight(view, start, goal);
        if (cost() > before) {
            for (std::size_t i = 0; i < legs.size(); ++i) legs[i].pin = best_pins_[i];
            pull_tight(view, start, goal);
        }
        if (before - cost() <= before * least_gain) break;
    }
}

/// Replaces the legs whose portals share an end with those round its other side, if nothing stands there.
bool StringPuller::swing(const MeshView& view, std::size_t first, std::size_t last, bool on_left) {
    const Place before = legs[first - 1].place;
    const Edge* const portal = legs[first].portal;
    const Edge* const beside =
        on_left ? next_in(before.edges(), portal) : previous_in(before.edges(), portal);
    if (!view.allows(*beside)) return false;
    fan_.go_round(view, before, on_left ? *beside : *portal);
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

/// For legs that have been pulled tight.
void StringPuller::swing_clear(const MeshView& view, VecXZ start, VecXZ goal) {
    for (int round = 0; round < max_swings && swing_round_bare_vertices(view); ++round)
        relax_pins(view, start, goal);
}

void StringPuller::tighten(const MeshView& view, VecXZ start, VecXZ goal) {
    pin_at_changes(view);
    relax_pins(view, start, goal);
    swing_clear(view, start, goal);
}

/// From legs that have been pulled tight. Gives the walk's cost.
double StringPuller::finish_walk(const MeshView& view, const Spot& start, VecXZ goal, CornerList& corners) {
    swing_clear(view, start.at, goal);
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
    if (!funnelled) pin_at_changes(view);
    if (!view.filter.even || view.is_wide() || std::ranges::any_of(legs, &Leg::link)) {
        if (funnelled)
            for (Leg& leg : legs) leg.pin = tree[leg.funnel.apex].at;
        return pull_walks(view, start, goal, corners);
    }
    if (!funnelled) {
        pull_tight(view, start.at, goal.at);
    } else {
        end_turn_ = tree.add(legs.back().funnel, goal.at, view.filter.cheapest).turn;
    }
    return finish_walk(view, start, goal.at, corners);
}

}  // namespace wend::detail
