#include "mesh/search/path_query.hpp"

#include <bit>

#include "base/checks.hpp"
#include "mesh/stream/stream.hpp"

namespace wend::detail {
namespace {

PathStatus fail(Route& route, const Error& why) {
    if (why.code() == ErrorCode::off_map) return route.fail(PathStatus::off_map, why);
    if (why.code() == ErrorCode::not_resident) return route.fail(PathStatus::not_resident, why);
    return route.fail(why.code() == ErrorCode::stale ? PathStatus::stale : PathStatus::refused, why);
}

std::uint64_t hash_of(const Spot& spot, std::size_t index) {
    const std::uint64_t hash = mix(MeshTileStore::ref_to(spot.place).bits) + index;
    return mix(mix(hash + std::bit_cast<std::uint64_t>(spot.at.x)) + std::bit_cast<std::uint64_t>(spot.at.z));
}

}  // namespace

/// False if the budget runs out first.
bool PathQuery::find_exit(const MeshView& view, const Spot& start, const Spot& goal, std::uint64_t& budget) {
    if (!destinations_.needs_exit(view, start, goal)) return true;
    // Tiles that come or go between slices may only have changed how the same goal is snapped.
    const bool is_begun = exit_search_.is_current(view) &&
                          plan_distance(exit_search_.state.asked, goal.position) <= options_.reach.across;
    if (!is_begun) exit_search_.begin(view, start, goal);
    return exit_search_.advance(view, options_.reach, budget);
}

/// After the search for one goal. If that is unreachable, it chooses another that may not be.
std::optional<Spot> PathQuery::turn_to_another(const Spot& start, std::span<const MeshPoint> goals,
                                               std::size_t tried) {
    if (!exit_search_.state.is_unreachable || second_choice_) return std::nullopt;
    std::optional<Spot> other;
    double least = infinity;
    for (std::size_t index = 0; index < goals.size(); ++index) {
        if (index == tried) continue;
        const Result<Spot> goal =
            snap_goal(mesh_, goals[index], {options_.filter, options_.reach}, "the goal");
        if (!goal || distance(goal->position, start.position) >= least ||
            !exit_search_.may_lead_to(view(), *goal, options_.reach))
            continue;
        least = distance(goal->position, start.position);
        second_choice_ = index;
        other = *goal;
    }
    if (other) exit_search_.reset();
    return other;
}

/// Calls `take(spot, index)` with those that can be got to, or else with the best end of a path towards the
/// nearest, and says what such a path is. It is `budget_spent` until that is known.
template <class Take>
Result<PathStatus> PathQuery::choose_goals(const Spot& start, std::span<const MeshPoint> goals,
                                           std::uint64_t& budget, Take take) {
    const MeshView view = this->view();
    wanted_.reset();
    destination_ = {};
    bool has_goals = false;
    Spot nearest;
    std::size_t nearest_index = goals.size();
    for (std::size_t index = 0; index < goals.size(); ++index) {
        const Result<Spot> goal =
            snap_goal(mesh_, goals[index], {options_.filter, options_.reach}, "the goal");
        if (!goal) {
            const bool last_hope = index + 1 == goals.size() && nearest_index == goals.size() && !has_goals;
            if (last_hope || goal.error().code() != ErrorCode::off_map) return goal.error();
        } else if (destinations_.admits(view, start, *goal)) {
            take(*goal, index);
            has_goals = true;
        } else if (nearest_index == goals.size() || second_choice_ == index ||
                   (second_choice_ != nearest_index &&
                    length(goal->position - start.position) < length(nearest.position - start.position))) {
            nearest = *goal;
            nearest_index = index;
        }
    }
    if (has_goals) return PathStatus::complete;
    wanted_ = nearest.position;
    if (!find_exit(view, start, nearest, budget)) return PathStatus::budget_spent;
    if (const std::optional<Spot> other = turn_to_another(start, goals, nearest_index)) {
        nearest = *other;
        nearest_index = second_choice_.value_or(0);
        wanted_ = nearest.position;
        if (!find_exit(view, start, nearest, budget)) return PathStatus::budget_spent;
    }
    destination_ = destinations_.choose(view, start, nearest, options_.reach, exit_search_);
    take(destination_.spot, nearest_index);
    return destination_.status;
}

/// Whether the same search would be begun now. An edit anywhere may have joined or parted its ends.
bool PathQuery::has_its_ends() {
    const Result<MeantSpot> from =
        destinations_.fitter.snap(mesh_, start_, query_options(options_), "the start");
    if (!from) return false;
    std::uint64_t hash = hash_of(*from, goals_.size());
    std::uint64_t no_budget = 0;
    const Result<PathStatus> status = choose_goals(
        *from, goals_, no_budget, [&](const Spot& goal, std::size_t index) { hash += hash_of(goal, index); });
    return status && *status != PathStatus::budget_spent && hash == ends_hash_ &&
           status_ == (from->walled_off ? PathStatus::partial : *status);
}

/// An exact search must not have trusted a bound that no longer holds.
bool PathQuery::can_go_on() {
    if (std::exchange(version_, mesh_.version()) == mesh_.version()) return true;
    const bool holds = options_.exact ? premises_.are_unchanged(view()) && premises_.has_landmarks(view())
                                      : premises_.hold(view());
    if (!holds || !finder_.has_its_tiles(view(), premises_) || !has_its_ends()) return false;
    premises_ = Premises(view());
    return true;
}

/// Without links, a shorter path would stay within a circle.
bool PathQuery::absent_tiles_may_help(const Route& route) const {
    const Stream* const stream = stream_of(mesh_);
    if (stream == nullptr || stream->absent_count() == 0) return false;
    if (stream->file().atlas().has_links() || !mesh_.links().all().empty()) return true;
    const Vec3 start = finder_.path().front().position;
    const Vec3 centre = one_goal_ ? (start + finder_.path().back().position) * 0.5 : start;
    const double longest = route.cost() / view().filter.cheapest;
    bool found = false;
    stream->file().for_each_run(centre, one_goal_ ? longest / 2 : longest,
                                [&](std::uint32_t first, std::uint32_t end) {
                                    for (std::uint32_t entry = first; entry < end && !found; ++entry)
                                        found = stream->is_absent(entry);
                                });
    return found;
}

PathStatus PathQuery::write(const MeshView& view, Route& route) {
    PathStatus status = status_;
    if (finder_.path().empty() && view.is_hindered())
        status = finder_.fall_short(view, destinations_.shortfall, status, wanted_);
    std::span<const Waypoint> path = finder_.path();
    bool is_proven = finder_.is_proven();
    const double room = (options_.room - mesh_.layout.settings.walker.radius) * mesh_.layout.quanta_per_metre;
    if (!path.empty() &&
        (room > view.size.margin + view.graze() || (view.is_wide() && !finder_.is_clear_line()))) {
        const std::span<const Waypoint> taut = std::exchange(path, wide_path_.of(view, path, room));
        is_proven = is_proven && std::ranges::equal(path, taut, {}, &Waypoint::at, &Waypoint::at);
    }
    if (path.empty()) {
        return route.fail(
            PathStatus::unreachable,
            Error(ErrorCode::unreachable, "the search found no path to a goal on the start's island"));
    }
    const bool is_at_link =
        destination_.link.exists() && plan(path.back().position) == plan(destination_.spot.position);
    status = writer_.write(view, path, is_at_link ? destination_.link : FarLink{}, status, options_,
                           raycaster_, route);
    const bool exact = status == PathStatus::complete && is_proven && !absent_tiles_may_help(route);
    return route.finish(status, route.cost(), {.exact = exact, .goal_index = finder_.goal_index()});
}

PathStatus PathQuery::pause(Route& route) {
    unfinished_ = true;
    version_ = mesh_.version();
    premises_ = Premises(view());
    return route.fail(PathStatus::budget_spent, Error(ErrorCode::budget_spent, "the budget was spent after ",
                                                      expanded_, " nodes; resume the search to go on"));
}

PathStatus PathQuery::run(std::uint64_t budget, Route& route, QueryCounters& counters) {
    const MeshView view = this->view();
    std::uint64_t left = budget;
    const bool has_ended = finder_.advance(view, raycaster_, left);
    expanded_ += budget - left;
    counters.expanded += budget - left;
    return has_ended ? write(view, route) : pause(route);
}

/// Chooses the ends, which may take several slices, and then searches with what is left.
PathStatus PathQuery::set_out(const MeantSpot& from, std::span<const MeshPoint> goals, std::uint64_t budget,
                              Route& route, QueryCounters& counters) {
    ends_hash_ = sliced_ ? hash_of(from, goals.size()) : 0;
    finder_.clear_goals();
    std::uint64_t left = budget;
    const Result<PathStatus> chosen =
        choose_goals(from, goals, left, [&](const Spot& goal, std::size_t index) {
            finder_.add_goal(goal, index);
            if (sliced_) ends_hash_ += hash_of(goal, index);
        });
    expanded_ += budget - left;
    counters.expanded += budget - left;
    if (!chosen) return fail(route, chosen.error());
    has_ends_ = *chosen != PathStatus::budget_spent;
    if (!has_ends_) return pause(route);
    status_ = from.walled_off ? PathStatus::partial : *chosen;
    finder_.begin(view(), from, options_.exact, sliced_);
    return run(budget == unlimited ? unlimited : left, route, counters);
}

PathStatus PathQuery::begin(const MeshPoint& start, std::span<const MeshPoint> goals,
                            const MeshOptions& options, Route& route, QueryCounters& counters) {
    unfinished_ = false;
    expanded_ = 0;
    if (goals.empty()) return fail(route, Error(ErrorCode::bad_argument, "there are no goals"));
    const Result<MeantSpot> from =
        destinations_.fitter.snap(mesh_, start, query_options(options), "the start");
    if (!from) return fail(route, from.error());
    if (options.room != 0) {
        if (auto checked = check_ranges({{"room", options.room, 0, largest_size, " m"}}); !checked)
            return fail(route, checked.error());
    }
    options_ = options;
    one_goal_ = goals.size() == 1;
    sliced_ = options.budget.value_or(unlimited) != unlimited;
    exit_search_.reset();
    second_choice_.reset();
    const PathStatus status = set_out(*from, goals, options.budget.value_or(unlimited), route, counters);
    if (unfinished_) {
        start_ = start;
        goals_.assign(goals.begin(), goals.end());
    }
    return status;
}

PathStatus PathQuery::resume(Budget budget, Route& route, QueryCounters& counters) {
    if (!std::exchange(unfinished_, false))
        return fail(route, Error(ErrorCode::bad_argument, "there is no unfinished search to resume"));
    const std::uint64_t nodes = budget.value_or(options_.budget.value_or(unlimited));
    if (has_ends_ && can_go_on()) return run(nodes, route, counters);
    if (!has_ends_ && exit_search_.is_current(view())) {
        if (const Result<MeantSpot> from =
                destinations_.fitter.snap(mesh_, start_, query_options(options_), "the start"))
            return set_out(*from, goals_, nodes, route, counters);
    }
    return fail(route, Error(ErrorCode::stale, "the mesh has changed where the search depends on it"));
}

}  // namespace wend::detail
