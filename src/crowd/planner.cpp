#include "crowd/planner.hpp"

#include "crowd/mending.hpp"
#include "crowd/mesh_changes.hpp"
#include "crowd/orders.hpp"

namespace wend::detail {
namespace {

// Work that is not a search, priced in search nodes.
constexpr std::int64_t price_of_request = 4;
constexpr std::int64_t price_of_nearest_reachable = 200;
constexpr std::int64_t polygons_per_node = 4;

constexpr std::size_t most_reserved_nodes = 32768;
/// Fewer than this share a search only if they stand together: it must cover the ground between them.
constexpr std::size_t large_party = 8;

/// Fewer than this do better with a search each through the mesh's index, which a shared one cannot use.
std::size_t least_indexed_party(const MeshData& mesh) {
    return mesh.index().serves() ? std::min<std::size_t>(mesh.tiles().polygon_count() / 64, 256) : 0;
}
/// Those who share a steady search each mend its path to lead from where they stand.
constexpr double steady_party_metres = 16;
/// After edits have spoilt this many of an agent's searches, it gets one that they cannot.
constexpr std::uint8_t most_setbacks = 2;
/// A break that is within so many seconds' walk comes before the agents who have no path.
constexpr double urgent_seconds = 2;
/// Metres within which a trespasser looks for ground that it may stand on.
constexpr double refuge_reach = 64;

/// It aims a little past where it would just fit, so that it is sure to get there.
Spot refuge_of(CrowdData& crowd, const Agent& agent) {
    MeshView view = crowd.own_view(agent);
    const Spot allowed = nearest_spot(view.as_baked(), agent.position, {refuge_reach, refuge_reach});
    if (!view.size.is_larger || allowed.place.tile == nullptr) return allowed;
    view.size.margin += view.layout().cell_quanta / 8;
    return crowd.fitter().nearest(view, allowed, refuge_reach * view.layout().quanta_per_metre);
}

/// Its tile is null if a trespasser has nowhere to go.
Spot way_off(CrowdData& crowd, const Agent& agent) {
    const MeshView view = crowd.view_of(agent);
    const Spot refuge = refuge_of(crowd, agent);
    const bool is_joined =
        refuge.place.tile != nullptr && view.island_of(refuge.place) == view.island_of(agent.place);
    return is_joined ? refuge : Spot{};
}

Spot spot_of(const MeshView& view, const SearchJob::End& end) {
    return {end.polygon.in(view.mesh), view.layout().to_lattice(end.position), end.position};
}

void note_setback(Errand& errand) {
    errand.setbacks = std::min<std::uint8_t>(errand.setbacks + 1, most_setbacks);
}

}  // namespace

Planner::Planner(const MeshData& mesh, std::uint32_t capacity, Memory* memory)
    : queue(capacity, memory),
      breaks(memory),
      job(memory),
      steady(memory),
      destinations(memory),
      search_(memory),
      bypass_(mesh, memory),
      starts_(memory),
      spare_(memory) {
    search_.reserve(mesh.tiles().slot_count(),
                    std::min(8 * mesh.tiles().polygon_count() + 64, most_reserved_nodes), capacity);
    destinations.reachable_islands.reserve(mesh.tiles().polygon_count());
    job.members.reserve(capacity);
    starts_.reserve(capacity);
    breaks.reserve(2 * std::size_t{capacity});
    spare_.polygons.reserve(256);
}

void Planner::fund(const CrowdData& crowd, double dt) {
    const Budget given = crowd.settings.plan_budget;
    const std::uint64_t budget = given ? *given : backlog.budget(crowd.size, queue.size(), dt);
    if (!given && queue.size() != 0) backlog.seconds += static_cast<float>(dt);
    funds = std::min<std::int64_t>(funds, 0) + static_cast<std::int64_t>(std::min(budget, unlimited >> 2U));
}

/// False if nobody waits.
bool Planner::take_next(CrowdData& crowd, const AgentGrid& grid) {
    while (!breaks.empty() && crowd.errands[breaks.top().item].break_distance != breaks.top().key)
        breaks.pop();
    if (!breaks.empty() &&
        (queue.size() == 0 || breaks.top().key < urgent_seconds * crowd.agents[breaks.top().item].speed)) {
        start_mend(crowd, breaks.pop().item);
        return true;
    }
    if (queue.size() == 0) return false;
    const std::uint32_t index = queue.pop();
    ++backlog.searches;
    Errand& errand = crowd.errands[index];
    if (std::exchange(errand.wants_bypass, false) && !errand.corridor.empty())
        funds -= bypass_.find(crowd, index, grid);
    if (std::exchange(errand.wants_path, false)) start(crowd, index);
    return true;
}

void Planner::work(CrowdData& crowd, const AgentGrid& grid) {
    crowd.mesh.index().mend_ahead(crowd.mesh.filters());
    const std::int64_t before = funds;
    while (funds > 0) {
        if (job.members.empty()) {
            if (!take_next(crowd, grid)) break;
        } else if (job.kind == SearchJob::Kind::steady) {
            advance_steadily(crowd);
        } else {
            advance(crowd);
        }
    }
    backlog.nodes += before - funds;
    if (queue.size() == 0 || crowd.settings.plan_budget) backlog = {};
}

/// It is for the size of its first member.
MeshView Planner::view_of_job(const CrowdData& crowd) const {
    if (job.trespassing) return {crowd.mesh, crowd.mesh.filters().unfiltered()};
    return {crowd.mesh, crowd.mesh.filters()[job.filter],
            crowd.own_view(crowd.agents[job.members[0].agent]).size};
}

void Planner::note_resizing(CrowdData& crowd, std::uint32_t index) {
    if (!job.members.empty() && (job.members[0].agent == index || crowd.errands[index].in_search))
        abandon(crowd);
}

void Planner::review(CrowdData& crowd) {
    if (!job.members.empty() && job.kind != SearchJob::Kind::steady &&
        !search_.survives_edit(view_of_job(crowd)))
        abandon(crowd);
}

void Planner::note_rewiring(CrowdData& crowd) const {
    if (stream_of(crowd.mesh)->absent_count() == 0) return;
    for (std::uint32_t index = 0; index < crowd.agents.size(); ++index) {
        Errand& errand = crowd.errands[index];
        errand.findings.circling = {};  // It has reason to change its mind.
        if (errand.in_search ? job.status != PathStatus::complete : errand.partial) ask_again(crowd, index);
    }
}

void Planner::abandon(CrowdData& crowd) {
    for (const SearchJob::Member& member : job.members) {
        Errand& errand = crowd.errands[member.agent];
        if (std::exchange(errand.mending, false)) {
            note_setback(errand);
            breaks.push({errand.break_distance = 0, member.agent});
        } else if (job.kind != SearchJob::Kind::mend && std::exchange(errand.in_search, false)) {
            note_setback(errand);
            ask_for_path(crowd, member.agent);
        }
    }
    job.members.clear();
}

void Planner::resume(CrowdData& crowd) {
    if (job.members.empty()) return;
    if (job.kind == SearchJob::Kind::steady) {
        steady.resume();
    } else if (!begin_search(view_of_job(crowd))) {
        abandon(crowd);
    }
}

void Planner::reset() {
    while (queue.size() != 0) queue.pop();
    breaks.clear();
    backlog = {};
    job.members.clear();
    job.link = {};
    destinations.exit_search.reset();
    scout = none;
}

void Planner::open_job(SearchJob::Kind kind, const Agent& agent, const Spot& goal) {
    job.kind = kind;
    job.goal = {PolygonKey::of(goal.place), goal.position};
    job.link = {};
    job.filter = agent.filter;
    job.trespassing = agent.trespassing;
    job.expanded = 0;
    job.served = 0;
}

void Planner::start_mend(CrowdData& crowd, std::uint32_t index) {
    Errand& errand = crowd.errands[index];
    errand.break_distance = -1;
    if (errand.wants_path || errand.in_search) return;
    funds -= price_of_request + std::ssize(errand.corridor.polygons) / polygons_per_node;
    const MeshView view = crowd.view_of(crowd.agents[index]);
    // The ends of a mend may be where a wide body does not fit, and a path that fell short may now go
    // farther.
    if (view.is_wide() || (view.is_hindered() && errand.partial)) {
        ask_for_path(crowd, index);
        return;
    }
    const std::optional<Breach> breach = find_breach(crowd, index);
    if (!breach) return;
    if (breach->to.place.tile == nullptr || errand.setbacks == most_setbacks) {
        ask_for_path(crowd, index);
        return;
    }
    open_job(SearchJob::Kind::mend, crowd.agents[index], breach->to);
    job.target = errand.target;
    job.status = PathStatus::complete;
    job.members.push_back({index, {PolygonKey::of(breach->from.place), breach->from.position}});
    errand.mending = begin_search(view_of_job(crowd));
    ++crowd.counters.repairs;
}

/// Searches the whole world for an agent, unless the last such search serves it. False if the funds run out.
bool Planner::find_exit(CrowdData& crowd, std::uint32_t index, const Spot& from, const Spot& goal) {
    const MeshView view = crowd.view_of(crowd.agents[index]);
    ExitSearch& search = destinations.exit_search;
    // One that is under way ends in spite of edits and of a target that wanders, or it might never end.
    const bool goes_on =
        scout == index && search.is_for(view) &&
        distance(search.state.asked, goal.position) <=
            std::max(distance(from.position, goal.position) / 4, crowd.settings.reach.across);
    if (!goes_on && !(search.is_current(view) && search.has_goal(goal) && search.covers(view, from)))
        search.begin(view, from, goal);
    const auto budget = static_cast<std::uint64_t>(std::max<std::int64_t>(funds, 0));
    std::uint64_t left = budget;
    const bool has_ended = search.advance(view, crowd.settings.reach, left);
    crowd.counters.expanded += budget - left;
    funds -= static_cast<std::int64_t>(budget - left);
    scout = has_ended ? none : index;
    return search.covers(view, from);
}

void Planner::start(CrowdData& crowd, std::uint32_t index) {
    const Agent& agent = crowd.agents[index];
    Errand& errand = crowd.errands[index];
    const MeshView view = crowd.view_of(agent);
    const Spot from = crowd.spot_of(agent);
    // An agent from a snapshot may stand where it does not fit.
    if (view.is_wide() && !crowd.fitter().fits(view, from)) {
        regain_ground(crowd, index, from);
        return;
    }
    if (agent.trespassing) {
        set_out(crowd, index, from, {way_off(crowd, agent)});
        return;
    }
    const Spot goal = goal_of(crowd, index);
    ExitSearch& search = destinations.exit_search;
    const bool needs_exit = destinations.needs_exit(view, from, goal);

    if (needs_exit && errand.findings.has_given_up()) {
        const Spot nearest =
            errand.findings.stays_put() ? from : nearest_reachable(view.as_baked(), from, goal);
        set_out(crowd, index, from, {nearest, PathStatus::partial});
        return;
    }
    if (needs_exit && !find_exit(crowd, index, from, goal)) {
        errand.wants_path = true;
        queue.put_back(index);
        --backlog.searches;
        return;
    }
    if (scout == index) scout = none;
    set_out(crowd, index, from, destinations.choose(view, from, goal, crowd.settings.reach, search));
    if (needs_exit && !(search.is_current(view) && search.has_goal(goal))) ask_again(crowd, index);
}

/// Through the mesh's index a search is short enough to end before the next edit, and the steps after this
/// one pay for it. False if it does not end.
bool Planner::search_at_once(CrowdData& crowd, const MeshView& view, const Spot& from, const Spot& goal,
                             PathCorridor& out) {
    constexpr std::uint64_t most_nodes = 1024;
    if (!view.mesh.index().serves()) return false;
    search_.begin(view, {&from, 1}, goal);
    const bool has_ended = search_.advance(view, most_nodes);
    funds -= static_cast<std::int64_t>(search_.expanded());
    ++crowd.counters.searches;
    return has_ended && search_.corridor_from(view, 0, out);
}

void Planner::set_out(CrowdData& crowd, std::uint32_t index, const Spot& from,
                      const Destination& destination) {
    const Agent& agent = crowd.agents[index];
    Errand& errand = crowd.errands[index];
    const MeshView view = crowd.view_of(agent);
    const auto& [goal, status, link] = destination;
    funds -= price_of_request + (status != PathStatus::complete ? price_of_nearest_reachable : 0);
    if (goal.place.tile == nullptr) {
        if (errand.size.is_larger) report_blocked(crowd.agents[index], crowd.mail[index]);
        return;
    }
    Raycaster& raycaster = crowd.workers[0].raycaster;
    const bool straight = CorridorSearch::go_straight(view, from, goal, raycaster, errand.corridor);
    funds -= std::ssize(raycaster.steps()) / polygons_per_node;
    if (straight ||
        (errand.setbacks == most_setbacks && search_at_once(crowd, view, from, goal, errand.corridor))) {
        errand.corridor.go_on_by(link, goal.position);
        take_path(crowd, index, status);
        return;
    }
    open_job(errand.setbacks == most_setbacks ? SearchJob::Kind::steady : SearchJob::Kind::whole, agent,
             goal);
    job.target = errand.target;
    job.status = status;
    job.link = link;
    enlist(crowd, index, view, goal);
    if (job.kind == SearchJob::Kind::steady) {
        steady.begin(from);
    } else {
        begin_search(view);
    }
    ++crowd.counters.searches;
}

/// Makes the job's members of the leader and those who wait for a path to the same place.
void Planner::enlist(CrowdData& crowd, std::uint32_t leader, const MeshView& view, const Spot& goal) {
    const Agent& first = crowd.agents[leader];
    const auto add = [&](std::uint32_t index) {
        job.members.push_back({index, {crowd.errands[index].polygon, crowd.agents[index].position}});
    };
    // Only a search of its own tells how near a hindered agent can get.
    const auto may_share = [&](const Errand& errand) { return !view.is_hindered() || errand.setbacks == 0; };
    const bool is_shared = may_share(crowd.errands[leader]) && crowd.fitter().fits(view, goal);
    add(leader);
    crowd.parties.for_each_candidate(job.target, [&](std::uint32_t index) {
        const Agent& other = crowd.agents[index];
        const Errand& errand = crowd.errands[index];
        if (errand.wants_path && errand.target == job.target && is_shared && may_share(errand) &&
            view.has_same_ways(errand.size) && errand.cover == crowd.errands[leader].cover &&
            other.filter == first.filter && !other.trespassing && !first.trespassing &&
            view.island_of(other.place) == view.island_of(first.place))
            add(index);
    });
    const bool is_steady = job.kind == SearchJob::Kind::steady;
    if (!is_steady && job.members.size() < least_indexed_party(view.mesh)) job.members.resize(1);
    if (job.members.size() < large_party || is_steady) {
        const double together = std::min(plan_distance(first.position, job.target) / 4,
                                         is_steady ? steady_party_metres : infinity);
        std::erase_if(job.members, [&](const SearchJob::Member& member) {
            return plan_distance(member.start.position, first.position) > together;
        });
    }
    std::ranges::sort(job.members, {}, &SearchJob::Member::agent);
    for (const SearchJob::Member& member : job.members) {
        crowd.errands[member.agent].wants_path = false;
        crowd.errands[member.agent].in_search = true;
    }
}

/// False if the job's polygons are not in the mesh.
bool Planner::begin_search(const MeshView& view) {
    const Spot goal = spot_of(view, job.goal);
    starts_.clear();
    for (const SearchJob::Member& member : job.members) starts_.push_back(spot_of(view, member.start));
    const auto is_missing = [](const Spot& spot) { return spot.place.tile == nullptr; };
    if (is_missing(goal) || std::ranges::any_of(starts_, is_missing)) return false;
    if (job.kind == SearchJob::Kind::mend) {
        search_.begin_within(view, starts_[0], goal, mending_limit(view, {starts_[0], goal}));
    } else {
        search_.begin(view, starts_, goal);
    }
    search_.advance(view, job.expanded);
    return true;
}

void Planner::spend(CrowdData& crowd, std::uint64_t nodes) {
    job.expanded += nodes;
    funds -= static_cast<std::int64_t>(nodes);
    crowd.counters.expanded += nodes;
}

void Planner::advance(CrowdData& crowd) {
    const MeshView view = view_of_job(crowd);
    const bool ended = search_.advance(view, static_cast<std::uint64_t>(funds));
    spend(crowd, search_.expanded() - std::min(job.expanded, search_.expanded()));
    if (!ended) return;
    if (job.kind == SearchJob::Kind::mend) {
        mend(crowd, view);
        job.served = count_of(job.members);
    }
    for (; job.served < job.members.size() && funds > 0; ++job.served) serve(crowd, view);
    if (job.served == job.members.size()) job.members.clear();
}

void Planner::advance_steadily(CrowdData& crowd) {
    const MeshView view = view_of_job(crowd);
    const Spot goal =
        nearest_spot(view, job.goal.position, {crowd.settings.reach.across, view.layout().step_height()});
    auto left = static_cast<std::uint64_t>(funds);
    const SteadySearch::Outcome outcome =
        goal.place.tile == nullptr ? SteadySearch::Outcome::failed : steady.advance(view, goal, left, spare_);
    spend(crowd, static_cast<std::uint64_t>(funds) - left);
    if (outcome == SteadySearch::Outcome::unfinished) return;
    for (const SearchJob::Member& member : job.members) {
        Errand& errand = crowd.errands[member.agent];
        if (outcome == SteadySearch::Outcome::failed && view.is_hindered()) errand.setbacks = 0;
        if (outcome == SteadySearch::Outcome::failed || !std::exchange(errand.in_search, false)) continue;
        errand.corridor = spare_;
        errand.corridor.enter(crowd.agents[member.agent].place);
        hand_over(crowd, member.agent);
        check_path(crowd, member.agent);
        check_room(crowd, member.agent, {.everywhere = true});
        if (!errand.partial && !errand.corridor.ends_at_link() &&
            plan(goal_of(crowd, member.agent).position) != plan(errand.corridor.end))
            ask_for_path(crowd, member.agent);
    }
    abandon(crowd);
}

/// Gives the next member its path. It may have moved since the search began.
void Planner::serve(CrowdData& crowd, const MeshView& view) {
    const std::uint32_t index = job.members[job.served].agent;
    Errand& errand = crowd.errands[index];
    if (!std::exchange(errand.in_search, false)) return;
    const bool falls_short = job.members.size() == 1 && view.is_hindered() && !search_.has_path();
    if (falls_short) {
        const bool stays_put = errand.findings.stays_put();
        destinations.shortfall.keeps_to_resident = errand.findings.has_given_up();
        job.status = search_.fall_short(view, destinations.shortfall, job.status,
                                        stays_put ? crowd.agents[index].position : job.target);
        funds -= price_of_nearest_reachable;
    }
    if (!search_.corridor_from(view, job.served, errand.corridor)) {  // It is cut off from the others.
        note_setback(errand);
        ask_for_path(crowd, index);
    } else if (errand.corridor.move_start(view, crowd.workers[0].raycaster, starts_[job.served].at,
                                          crowd.spot_of(crowd.agents[index]))) {
        hand_over(crowd, index, falls_short);
    } else {
        drop_path(crowd, index);
        ask_for_path(crowd, index);
    }
}

/// Its target may have moved since the search began, or have come within reach.
void Planner::hand_over(CrowdData& crowd, std::uint32_t index, bool fell_short) {
    Errand& errand = crowd.errands[index];
    funds -= 1 + std::ssize(errand.corridor.polygons) / polygons_per_node;
    errand.corridor.go_on_by(job.link, job.goal.position);
    take_path(crowd, index, job.status);
    const MeshView view = view_of_job(crowd);
    if (fell_short) {
        const TileSpan searched = search_.span(view);
        errand.include(searched.low);
        errand.include(searched.high);
        if (crowd.mesh.source)
            errand.findings.note_shortfall(view.layout(), crowd.agents[index].position, job.goal.position,
                                           errand.corridor.end);
    }
    if (errand.target != job.target) follow_target(crowd, index, job.target);
    if (errand.partial && !job.trespassing && !fell_short &&
        destinations.admits(view, crowd.spot_of(crowd.agents[index]), goal_of(crowd, index)))
        ask_for_path(crowd, index);
}

/// The walker may have passed the start of the new stretch, and then the break is looked for again.
void Planner::mend(CrowdData& crowd, const MeshView& view) {
    const std::uint32_t index = job.members[0].agent;
    Errand& errand = crowd.errands[index];
    if (!std::exchange(errand.mending, false)) return;
    if (!search_.corridor_from(view, 0, spare_)) {
        ask_for_path(crowd, index);
        return;
    }
    if (errand.corridor.splice(spare_)) {
        errand.include_corridor();
        errand.corner = no_corner;
        errand.setbacks = 0;
        crowd.agents[index].credit = 0;
    } else {
        note_setback(errand);
    }
    check_mended_path(crowd, index);
}

}  // namespace wend::detail
