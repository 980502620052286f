#include "mesh/search/path_finder.hpp"

namespace wend::detail {
namespace {

/// So many goals get a search each, which is well aimed. Those that may still be nearer share one.
constexpr std::size_t single_goal_rounds = 4;

/// Nodes after which an exact search asks whether it began at the better end. Few ever come to it.
constexpr std::uint64_t trial_nodes = 2048;

/// A beeline is taken if it is at most this part longer than any path must be.
constexpr double beeline_slack = 0.002;
/// Over fewer cells than this, anything in the way is too large a detour.
constexpr double least_beeline_cells = 128;

}  // namespace

/// The cost of the straight line if it is clear and all of one cost, or infinity.
double PathFinder::even_line_cost(const MeshView& view, const Spot& start, const Spot& goal,
                                  Raycaster& raycaster) {
    const Raycaster::Hit end = raycaster.cast_centre(view, start.place, start.at, goal.at);
    if (!end.clear ||
        (view.is_wide() && raycaster.walls.sweep(view, start.place, start.at, goal.at).fraction < 1))
        return infinity;
    const double rate = view.rate(start.place);
    const auto differs = [&](const Raycaster::Step& step) { return view.rate(step.place) != rate; };
    if (!view.filter.even && std::ranges::any_of(raycaster.steps(), differs)) return infinity;
    if (end.place != goal.place) {  // The line may end on another storey, or across a wall of no width.
        list_touching(view, goal.place, goal.at, touching_);
        if (std::ranges::find(touching_, end.place) == touching_.end()) return infinity;
    }
    return rate * length(goal.at - start.at);
}

/// What a path costs beyond the cheapest rate; infinity if a stretch crosses a change of cost.
double PathFinder::surcharge(const MeshView& view, std::span<const Waypoint> path, Raycaster& raycaster) {
    double sum = 0;
    for (std::size_t i = 0; i + 1 < path.size() && !view.filter.even; ++i) {
        if (path[i].link != nullptr) continue;
        sum += even_line_cost(view, path[i], path[i + 1], raycaster) -
               view.filter.cheapest * length(path[i + 1].at - path[i].at);
    }
    return sum;
}

void PathFinder::reserve(std::size_t slots, std::size_t nodes) {
    search_.reserve(slots, nodes);
    puller_.reserve(nodes);
    exact_.reserve(slots, nodes);
    corners_.reserve(nodes / 8);
    path_.reserve(nodes / 8);
    candidates_.reserve(1);
    slots_.reserve(slots + nodes / 8);
    touching_.reserve(16);
    goal_set_.reserve(1);
    round_goals_.reserve(1);
}

void PathFinder::rank_candidates(const MeshView& view) {
    for (Candidate& candidate : candidates_) {
        goal_set_.set(view, {&candidate.spot, 1}, LinkUse::forwards);
        if (candidates_.size() > 1) goal_set_.use_landmarks(view, {&candidate.spot, 1});
        candidate.least_cost = goal_set_.least_cost(view, start_);
    }
    if (candidates_.size() == 1) return;
    std::ranges::sort(candidates_, {},
                      [](const Candidate& one) { return std::pair(one.least_cost, one.index); });
}

void PathFinder::depend_on(std::span<const std::uint32_t> slots) {
    if (sliced_) slots_.insert(slots_.end(), slots.begin(), slots.end());
}

template <class Steps>
void PathFinder::depend_on_places(const Steps& steps) {
    if (!sliced_) return;
    for (const auto& step : steps) {
        if (slots_.back() != step.place.tile->slot) slots_.push_back(step.place.tile->slot);
    }
}

/// An exact search turns round vertices, which leads it into tiles that it has no marks on.
bool PathFinder::has_its_tiles(const MeshView& view, const Premises& premises) const {
    if (method_ != Method::exact)
        return premises.hold_for(view, slots_) && premises.hold_for(view, search_.slots());
    return premises.hold_around(view, slots_) && premises.hold_around(view, exact_.slots()) &&
           (stage_ != Stage::survey || premises.hold_for(view, search_.slots()));
}

void PathFinder::begin(const MeshView& view, const Spot& start, bool exact, bool sliced) {
    sliced_ = sliced;
    if (sliced) {
        slots_.assign(1, start.place.tile->slot);
        for (const Candidate& goal : candidates_) slots_.push_back(goal.spot.place.tile->slot);
    }
    start_ = on_lattice(start);
    rank_candidates(view);
    const Method best = view.is_wide() ? Method::thorough : Method::exact;
    method_ = exact ? best : Method::quick;
    wants_proof_ = exact;
    search_.forget_links(view);
    next_candidate_ = 0;
    searching_ = false;
    path_.clear();
    cost_ = infinity;
    floor_ = infinity;
    proven_ = is_clear_line_ = false;
}

void PathFinder::keep(std::span<const Waypoint> path, double cost, std::size_t target, bool is_clear_line) {
    if (cost >= cost_ * (1 - 1e-9)) return;
    cost_ = cost;
    is_clear_line_ = is_clear_line;
    path_.assign(path.begin(), path.end());
    depend_on_places(path);
    goal_index_ = candidates_[first_of_round_ + target].index;
}

/// False when no goal is left that could be nearer.
bool PathFinder::choose_targets() {
    first_of_round_ = next_candidate_;
    const std::size_t end = first_of_round_ < single_goal_rounds ? first_of_round_ + 1 : candidates_.size();
    round_goals_.clear();
    while (next_candidate_ < std::min(end, candidates_.size()) &&
           candidates_[next_candidate_].least_cost < cost_)
        round_goals_.push_back(candidates_[next_candidate_++].spot);
    return !round_goals_.empty();
}

/// True if no search could do better for the round's one goal.
bool PathFinder::go_straight(const MeshView& view, Raycaster& raycaster) {
    const double cost = even_line_cost(view, start_, round_goals_[0], raycaster);
    if (cost == infinity) return false;
    depend_on_places(raycaster.steps());
    keep(std::array{Waypoint{start_}, Waypoint{round_goals_[0]}}, cost, 0, true);
    return cost <= candidates_[first_of_round_].least_cost;
}

/// True if a search could do little better for the round's one goal.
bool PathFinder::go_nearly_straight(const MeshView& view) {
    const Spot& goal = round_goals_[0];
    const double direct = length(goal.at - start_.at);
    const double enough = candidates_[first_of_round_].least_cost * (1 + beeline_slack);
    if (!view.filter.even || view.is_wide() || direct < least_beeline_cells * view.layout().cell_quanta)
        return false;
    goal_set_.set(view, round_goals_, LinkUse::never);
    goal_set_.use_landmarks(view, round_goals_);
    if (goal_set_.least_cost(view, start_) > enough ||
        !beeline_.follow(view, start_, goal, beeline_slack / 2, puller_.legs))
        return false;
    const double cost = puller_.pull(view, start_, goal, false, corners_);
    depend_on_places(puller_.legs);
    if (cost <= enough) keep(corners_.finish(), cost, 0);
    return cost <= enough;
}

/// No search proves a wide body's path, so that is exact only if it is as cheap as a straight line.
void PathFinder::next_method(const MeshView& view) {
    const bool is_straight = view.is_wide() && is_clear_line_;
    const double straight = is_straight ? candidates_[0].least_cost : -infinity;
    const double floor = method_ == Method::exact ? floor_ : straight;
    proven_ = wants_proof_ && !path_.empty() && cost_ <= floor * (1 + 1e-9);
    const bool is_hopeless = method_ == Method::thorough && path_.empty();
    method_ = proven_ || is_hopeless ? Method::done : static_cast<Method>(static_cast<int>(method_) + 1);
    next_candidate_ = 0;
}

/// False if the round needs no search.
bool PathFinder::begin_round(const MeshView& view, Raycaster& raycaster) {
    if (!choose_targets()) {
        next_method(view);
        return false;
    }
    if (round_goals_.size() == 1 && go_straight(view, raycaster)) return false;
    if (round_goals_.size() == 1 && method_ == Method::quick && go_nearly_straight(view)) return false;
    if (method_ == Method::exact) {
        exact_.begin(view, start_, round_goals_, std::min(cost_, floor_));
        const bool reversible =
            candidates_.size() == 1 && view.filter.even && view.mesh.links().all().empty();
        stage_ = reversible ? Stage::trial : Stage::forwards;
        trial_left_ = trial_nodes;
    } else {
        // With no limit the quick search is the ordinary one, so an exact query never does worse than that.
        const bool thorough = method_ == Method::thorough;
        const double limit = thorough || first_of_round_ != 0 ? cost_ : infinity;
        search_.begin(view, start_, round_goals_, puller_.tree,
                      {.nearest = true,
                       .thorough = thorough,
                       .limit = limit,
                       .exhaustive = view.is_hindered() && path_.empty()});
    }
    return true;
}

void PathFinder::end_exact_round(const MeshView& view, Raycaster& raycaster) {
    depend_on(exact_.slots());
    if (exact_.goal() == none) return;
    floor_ = exact_.cost(view);
    exact_.list_corners(view, stage_ == Stage::backwards, corners_);
    const std::span<const Waypoint> path = corners_.finish();
    keep(path, floor_ + surcharge(view, path, raycaster), exact_.goal());
}

void PathFinder::end_portal_round(const MeshView& view) {
    depend_on(search_.slots());
    const std::size_t target = search_.nearest_goal();
    if (!search_.legs_to(view, target, puller_.legs)) return;
    const double cost = puller_.pull(view, start_, round_goals_[target], true, corners_);
    depend_on_places(puller_.legs);
    keep(corners_.finish(), view.is_wide() ? std::max(cost, search_.cost_to(target)) : cost, target);
}

PathStatus PathFinder::fall_short(const MeshView& view, Shortfall& shortfall, PathStatus status,
                                  std::optional<Vec3> wanted) {
    const Candidate& nearest = *std::ranges::min_element(candidates_, {}, [&](const Candidate& one) {
        return std::pair(length(one.spot.position - start_.position), one.index);
    });
    const PathEnd end = shortfall.settle(view, search_, puller_.tree, start_, {nearest.spot, status},
                                         wanted.value_or(nearest.spot.position));
    if (!search_.legs_to(view, 0, puller_.legs)) return status;
    puller_.pull(view, start_, end.spot, true, corners_);
    const std::span<const Waypoint> path = corners_.finish();
    path_.assign(path.begin(), path.end());
    goal_index_ = nearest.index;
    return end.status;
}

/// A search spreads sideways as the root of how far its bound on the rest of the path falls short. This sums
/// that along the path in hand.
double PathFinder::foreseen_work(const MeshView& view, bool backwards) {
    const std::span<const Spot> goal(backwards ? &start_ : round_goals_.data(), 1);
    goal_set_.set(view, goal, LinkUse::never);
    goal_set_.use_landmarks(view, goal);
    double work = 0;
    double come = 0;
    const auto corner = [&](std::size_t i) -> const Spot& {
        return path_[backwards ? path_.size() - 1 - i : i];
    };
    const auto spread = [&](const Spot& at) {
        return std::sqrt(std::max(cost_ - come - goal_set_.least_cost(view, at), 0.0));
    };
    for (std::size_t i = 0; i + 1 < path_.size(); ++i) {
        const double stretch = view.filter.cheapest * length(corner(i + 1).at - corner(i).at);
        work += stretch * spread(corner(i));
        come += stretch;
        work += stretch * spread(corner(i + 1));
    }
    return work;
}

bool PathFinder::advance_portals(const MeshView& view, std::uint64_t& budget) {
    const std::uint64_t before = search_.expanded();
    const bool ended = search_.advance(view, puller_.tree, budget);
    budget -= search_.expanded() - before;
    if (ended) end_portal_round(view);
    return ended;
}

bool PathFinder::advance_exact(const MeshView& view, std::uint64_t& budget) {
    if (stage_ == Stage::trial) {
        const std::uint64_t granted = std::min(budget, trial_left_);
        std::uint64_t left = granted;
        const bool ended = exact_.advance(view, left);
        budget -= granted - left;
        trial_left_ -= granted - left;
        if (ended || trial_left_ != 0) return ended;
        search_.begin(view, start_, round_goals_, puller_.tree, {.nearest = true});
        stage_ = Stage::survey;
    }
    if (stage_ == Stage::survey) {
        if (!advance_portals(view, budget)) return false;
        stage_ = foreseen_work(view, true) < foreseen_work(view, false) ? Stage::backwards : Stage::forwards;
        if (stage_ == Stage::backwards) exact_.begin(view, round_goals_[0], {&start_, 1}, cost_);
    }
    return exact_.advance(view, budget);
}

bool PathFinder::advance(const MeshView& view, Raycaster& raycaster, std::uint64_t& budget) {
    while (method_ != Method::done) {
        searching_ = searching_ || begin_round(view, raycaster);
        if (!searching_) continue;
        if (!(method_ == Method::exact ? advance_exact(view, budget) : advance_portals(view, budget)))
            return false;
        if (method_ == Method::exact) end_exact_round(view, raycaster);
        searching_ = false;
    }
    return true;
}

}  // namespace wend::detail
