#include "mesh/search/leg_search.hpp"

namespace wend::detail {
namespace {

/// How far a goal may be, in quanta, to be first searched for without the index, and for how many nodes. That
/// is as quick, and a short path is too long by a larger part if it goes round by a gate.
struct Nearby {
    double distance;
    std::uint64_t nodes;
};

/// The index floods both ends' tiles, so the more polygons those have, the farther plain A* gets as soon.
/// Over mixed costs it gets nowhere.
Nearby nearby_for(const MeshView& view, const Spot& start, const Spot& goal) {
    Nearby nearby{6 * gate_spacing(view.layout()), 64};
    if (!view.filter.even || view.mesh.shortcuts().arcs().size() > LinkHeuristic::most_shortcuts)
        return nearby;
    const std::size_t polygons = start.place.tile->faces.size() + goal.place.tile->faces.size();
    const double tiles = (std::sqrt(static_cast<double>(polygons)) - 3) / 2;
    return {std::max(nearby.distance, tiles * view.layout().tile_quanta),
            std::max<std::uint64_t>(nearby.nodes, 3 * polygons)};
}

/// What the index may take a path of some cost to cost.
double overrated(const MeshView& view, double cost) {
    return 1.1 * cost + 2 * gate_spacing(view.layout()) * view.filter.cheapest;
}

/// After so many, a sliced search does without the index, which keeps changing under it.
constexpr std::uint32_t most_restarts = 2;

bool can_use_index(const MeshView& view, std::size_t goals, const SearchPlan& plan) {
    const bool takes_links =
        plan.links == LinkUse::forwards || (plan.limit == infinity && view.mesh.links().all().empty());
    return goals == 1 && plan.nearest && takes_links && view.mesh.index().serves();
}

}  // namespace

void LegSearch::reserve(std::size_t slots, std::size_t nodes, std::size_t goals) {
    portals_.reserve(slots, nodes, goals);
    index_.reserve(slots, nodes);
    legs_.reserve(nodes / 4);
}

void LegSearch::begin(const MeshView& view, const Spot& start, std::span<const Spot> goals, TurnTree& tree,
                      const SearchPlan& plan) {
    start_ = start;
    goals_ = goals;
    plan_ = plan;
    restarts_ = 0;
    expanded_ = 0;
    index_.forget();
    if (!can_use_index(view, goals.size(), plan)) {
        begin_portals(view, tree, nullptr);
    } else if (const Nearby nearby = nearby_for(view, start, goals[0]);
               length(goals[0].at - start.at) < nearby.distance) {
        nearby_nodes_ = nearby.nodes;
        begin_portals(view, tree, nullptr);
        stage_ = Stage::nearby;
    } else {
        begin_index(view, tree);
    }
}

void LegSearch::begin_index(const MeshView& view, TurnTree& tree) {
    stage_ = Stage::index;
    legs_.clear();
    if (!index_.begin(view, start_, goals_[0], overrated(view, plan_.limit)))
        begin_portals(view, tree, nullptr);
}

void LegSearch::begin_portals(const MeshView& view, TurnTree& tree, IndexSearch* guide) {
    stage_ = Stage::portals;
    portals_.begin(view, start_, goals_, tree, plan_, guide);
}

void LegSearch::recover(const MeshView& view, TurnTree& tree) {
    index_.forget();
    if (is_on_portals()) {
        portals_.drop_guide();
    } else if (++restarts_ <= most_restarts) {
        begin_index(view, tree);
    } else {
        begin_portals(view, tree, nullptr);
    }
}

/// Whether a larger body can follow `legs_` from end to end. A wide one takes links and changes of cost at
/// other points than the walker, which only a search finds.
bool LegSearch::body_fits(const MeshView& view) {
    const auto is_barred = [&](const Leg& leg) {
        if (leg.link != nullptr) return view.is_wide() || !view.allows(*leg.link);
        return !view.allows(leg.place.face()) ||
               (view.is_wide() && view.rate(leg.place) != view.rate(start_.place));
    };
    if (std::ranges::any_of(legs_, is_barred)) return false;
    if (!view.is_wide()) return true;
    const Girth girth(view);
    auto& [here, next] = insides_;
    here.assign(1, start_.at);
    for (std::size_t i = 0; !here.empty(); ++i, here.swap(next)) {
        const Place place = legs_[i].place;
        const PolygonGaps found = survey_.of(view, place, girth.scope);
        const auto gets_to = [&](VecXZ to) {
            return std::ranges::any_of(
                here, [&](VecXZ from) { return girth.passes(place, found.pinches, from, to); });
        };
        if (i + 1 == legs_.size()) return gets_to(goals_[0].at) && portals_.fits(view, goals_[0]);
        next.clear();
        for_each_opening(place, found.gaps, girth.need, [&](const Opening& opening) {
            const VecXZ inside = opening.point(opening.inside());
            if (opening.edge == legs_[i + 1].portal && gets_to(inside)) next.push_back(inside);
        });
    }
    return false;
}

/// False if another stage must follow.
bool LegSearch::end_index(const MeshView& view, TurnTree& tree) {
    if (!index_.list_legs(view, legs_)) {
        legs_.clear();
        if (plan_.limit != infinity && !plan_.exhaustive) return true;
        begin_portals(view, tree, nullptr);
        return false;
    }
    if (!plan_.thorough && (!view.size.is_larger || body_fits(view))) return true;
    stage_ = Stage::guide;
    index_.begin_guide(view);
    return false;
}

/// Until it has expanded `most` nodes in all.
bool LegSearch::advance_portals(const MeshView& view, TurnTree& tree, std::uint64_t& budget,
                                std::uint64_t most) {
    const std::uint64_t before = portals_.expanded();
    const bool has_ended = portals_.advance(view, tree, std::min(budget, most - before));
    budget -= portals_.expanded() - before;
    return has_ended;
}

bool LegSearch::advance(const MeshView& view, TurnTree& tree, std::uint64_t budget) {
    std::uint64_t left = budget;
    const auto pause = [&](bool has_ended) {
        expanded_ += budget - left;
        return has_ended;
    };
    if (stage_ == Stage::nearby) {
        if (advance_portals(view, tree, left, nearby_nodes_)) return pause(true);
        if (portals_.expanded() < nearby_nodes_) return pause(false);
        begin_index(view, tree);
    }
    while (stage_ != Stage::portals) {
        const IndexSearch::Outcome outcome = index_.advance(view, left);
        if (outcome == IndexSearch::Outcome::unfinished) return pause(false);
        if (outcome == IndexSearch::Outcome::unserved || stage_ == Stage::guide) {
            begin_portals(view, tree, outcome == IndexSearch::Outcome::ended ? &index_ : nullptr);
        } else if (end_index(view, tree)) {
            return pause(true);
        }
    }
    return pause(advance_portals(view, tree, left, unlimited));
}

bool LegSearch::legs_to(const MeshView& view, std::size_t goal, Vector<Leg>& legs) const {
    if (is_on_portals()) return portals_.legs_to(view, goal, legs);
    legs = legs_;
    return !legs.empty();
}

}  // namespace wend::detail
