#include "mesh/search/path_finder.hpp"

namespace wend::detail {
namespace {

/// So many goals get a search each, which is well aimed. Those that may still be nearer share one.
constexpr std::size_t single_goal_rounds = 4;
constexpr std::size_t indexed_goal_rounds = 64;

/// Nodes of an exact search beside which an ordinary path costs little, with the index and without.
constexpr std::uint64_t indexed_trial_nodes = 256;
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
        if (candidates_.size() > 1) goal_set_.use_fixed_landmarks(view, {&candidate.spot, 1});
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
bool PathFinder::has_its_tiles(const MeshView& view, const Premises& premises) {
    if (!(is_exact_ ? premises.hold_around(view, slots_) : premises.hold_for(view, slots_))) return false;
    if (stage_ == Stage::trial || stage_ == Stage::exact) return premises.hold_around(view, exact_.slots());
    if (!premises.hold_for(view, search_.slots())) return false;
    if (!search_.survives_edit(view)) search_.recover(view, puller_.tree);
    return true;
}

void PathFinder::begin(const MeshView& view, const Spot& start, bool exact, bool sliced) {
    sliced_ = sliced;
    if (sliced) {
        slots_.assign(1, start.place.tile->slot);
        for (const Candidate& goal : candidates_) slots_.push_back(goal.spot.place.tile->slot);
    }
    start_ = on_lattice(start);
    rank_candidates(view);
    is_exact_ = exact;
    search_.portals().forget_links(view);
    stage_ = Stage::next_round;
    next_candidate_ = 0;
    path_.clear();
    cost_ = floor_ = infinity;
    is_clear_line_ = false;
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
bool PathFinder::choose_goals(const MeshView& view) {
    first_of_round_ = next_candidate_;
    const std::size_t singles = view.mesh.index().serves() ? indexed_goal_rounds : single_goal_rounds;
    const std::size_t end = first_of_round_ < singles ? first_of_round_ + 1 : candidates_.size();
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
    return cost <= round_least_cost();
}

/// True if a search could do little better for the round's one goal.
bool PathFinder::go_nearly_straight(const MeshView& view) {
    const Spot& goal = round_goals_[0];
    const double direct = length(goal.at - start_.at);
    const double enough = round_least_cost() * (1 + beeline_slack);
    if (!view.filter.even || view.is_wide() || direct < least_beeline_cells * view.layout().cell_quanta)
        return false;
    goal_set_.set(view, round_goals_, LinkUse::never);
    goal_set_.use_fixed_landmarks(view, round_goals_);
    if (goal_set_.least_cost(view, start_) > enough ||
        !beeline_.follow(view, start_, goal, beeline_slack / 2, puller_.legs))
        return false;
    const double cost = puller_.pull(view, start_, goal, false, corners_);
    depend_on_places(puller_.legs);
    if (cost <= enough) keep(corners_.finish(), cost, 0);
    return cost <= enough;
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

PathFinder::Stage PathFinder::begin_round(const MeshView& view, Raycaster& raycaster) {
    if (!choose_goals(view)) return Stage::done;
    if (round_goals_.size() == 1 && go_straight(view, raycaster)) return Stage::next_round;
    if (!is_exact_ || view.is_wide()) return begin_ordinary(view);
    is_backwards_ = false;
    exact_.begin(view, start_, round_goals_, std::min(cost_, floor_));
    trial_left_ = view.mesh.index().serves() ? indexed_trial_nodes : trial_nodes;
    return Stage::trial;
}

std::optional<PathFinder::Stage> PathFinder::run_trial(const MeshView& view, Raycaster& raycaster,
                                                       std::uint64_t& budget) {
    const std::uint64_t granted = std::min(budget, trial_left_);
    std::uint64_t left = granted;
    const bool has_ended = exact_.advance(view, left);
    budget -= granted - left;
    trial_left_ = has_ended ? 1 : trial_left_ - (granted - left);
    if (!has_ended && trial_left_ != 0) return std::nullopt;
    depend_on(exact_.slots());
    if (has_ended) take_exact_path(view, raycaster);
    return has_ended && is_proven() ? Stage::next_round : begin_ordinary(view);
}

PathFinder::Stage PathFinder::begin_ordinary(const MeshView& view) {
    if (round_goals_.size() == 1 && go_nearly_straight(view)) return begin_exact(view);
    // The first round has no limit, so an exact query never does worse than an ordinary one.
    search_.begin(view, start_, round_goals_, puller_.tree,
                  {.nearest = true,
                   .limit = first_of_round_ != 0 ? cost_ : infinity,
                   .exhaustive = view.is_hindered() && path_.empty()});
    return Stage::ordinary;
}

std::optional<PathFinder::Stage> PathFinder::run_search(const MeshView& view, std::uint64_t& budget) {
    const std::uint64_t before = search_.expanded();
    const bool has_ended = search_.advance(view, puller_.tree, budget);
    budget -= search_.expanded() - before;
    if (!has_ended) return std::nullopt;
    depend_on(search_.slots());
    if (const std::size_t target = search_.nearest_goal(); search_.legs_to(view, target, puller_.legs)) {
        depend_on_places(puller_.legs);
        const double cost = puller_.pull(view, start_, round_goals_[target], search_.has_funnels(), corners_);
        depend_on_places(puller_.legs);
        keep(corners_.finish(), view.is_wide() ? std::max(cost, search_.cost_to(target)) : cost, target);
    }
    return stage_ == Stage::ordinary ? begin_exact(view) : Stage::next_round;
}

/// An exact search can take twenty times as long from one end as from the other, and the ordinary path shows
/// which is better. Otherwise the trial goes on.
PathFinder::Stage PathFinder::begin_exact(const MeshView& view) {
    if (!is_exact_ || path_.empty()) return Stage::next_round;
    // No search proves a wide body's path, so that is exact only if it is as cheap as a straight line.
    if (view.is_wide()) floor_ = -infinity;
    if (view.is_wide() || trial_left_ != 0) return begin_thorough(view);
    const bool is_reversible = candidates_.size() == 1 && view.filter.even && view.mesh.links().all().empty();
    is_backwards_ = is_reversible && foreseen_work(view, true) < foreseen_work(view, false);
    if (is_backwards_) exact_.begin(view, round_goals_[0], {&start_, 1}, infinity);
    exact_.limit_to(view, cost_ * (1 - 1e-9));
    return Stage::exact;
}

void PathFinder::take_exact_path(const MeshView& view, Raycaster& raycaster) {
    if (exact_.goal() == none) return;
    floor_ = exact_.cost(view);
    exact_.list_corners(view, is_backwards_, corners_);
    const std::span<const Waypoint> path = corners_.finish();
    keep(path, floor_ + surcharge(view, path, raycaster), exact_.goal());
}

std::optional<PathFinder::Stage> PathFinder::run_exact(const MeshView& view, Raycaster& raycaster,
                                                       std::uint64_t& budget) {
    if (!exact_.advance(view, budget)) return std::nullopt;
    depend_on(exact_.slots());
    take_exact_path(view, raycaster);
    return begin_thorough(view);
}

PathFinder::Stage PathFinder::begin_thorough(const MeshView& view) {
    if (is_proven()) return Stage::next_round;
    search_.begin(view, start_, round_goals_, puller_.tree,
                  {.nearest = true, .thorough = true, .limit = cost_});
    return Stage::thorough;
}

bool PathFinder::advance(const MeshView& view, Raycaster& raycaster, std::uint64_t& budget) {
    while (stage_ != Stage::done) {
        std::optional<Stage> next;
        switch (stage_) {
            case Stage::next_round:
                next = begin_round(view, raycaster);
                break;
            case Stage::trial:
                next = run_trial(view, raycaster, budget);
                break;
            case Stage::exact:
                next = run_exact(view, raycaster, budget);
                break;
            default:
                next = run_search(view, budget);
        }
        if (!next) return false;
        stage_ = *next;
    }
    return true;
}

PathStatus PathFinder::fall_short(const MeshView& view, Shortfall& shortfall, PathStatus status,
                                  std::optional<Vec3> wanted) {
    const Candidate& nearest = *std::ranges::min_element(candidates_, {}, [&](const Candidate& one) {
        return std::pair(length(one.spot.position - start_.position), one.index);
    });
    const PathEnd end = shortfall.settle(view, search_.portals(), puller_.tree, start_,
                                         {nearest.spot, status}, wanted.value_or(nearest.spot.position));
    if (!search_.legs_to(view, 0, puller_.legs)) return status;
    puller_.pull(view, start_, end.spot, true, corners_);
    const std::span<const Waypoint> path = corners_.finish();
    path_.assign(path.begin(), path.end());
    goal_index_ = nearest.index;
    return end.status;
}

}  // namespace wend::detail
