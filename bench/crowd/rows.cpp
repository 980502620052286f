// What a step costs over a crowd's whole journey, planning included, at 3.5 m/s on the forest.
#include "bench/crowd/rows.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <thread>

#include "bench/crowd/journey.hpp"
#include "bench/mesh/site.hpp"

namespace wend::bench {
namespace {

constexpr double running_speed = 3.5;
/// Seconds in the game after which a journey is cut short. The longest straight trip takes 40.
constexpr double journey_cap = 60;

using Cast = std::vector<scenes::Extra>;

struct Turnout {
    std::size_t agents;    ///< On the whole forest; a smaller one has fewer.
    double square_metres;  ///< For each; 0 spreads them over the forest.
    bool repeated = true;  ///< Whether it is cheap enough to run in every round.
};

Cast cast_for(Site& site, const Turnout& turnout) {
    const double size = site.options().forest_size;
    const double part = std::min(size * size / (1024.0 * 1024), 1.0);
    const auto count =
        std::max<std::size_t>(static_cast<std::size_t>(static_cast<double>(turnout.agents) * part), 20);
    const double side =
        turnout.square_metres == 0 ? size : std::sqrt(static_cast<double>(count) * turnout.square_metres);
    const double middle = std::max(side / 2, size / 5);  // Clear of the river, if it fits.
    Cast cast = scenes::wanderers(site.wend_mesh(), count, {middle, middle}, side, std::min(side / 2, 50.0));
    for (scenes::Extra& extra : cast) extra.settings.speed = running_speed;
    return cast;
}

/// The two sides take turns, and each keeps its best time for every step.
std::array<Journey, 2> best_journeys(const std::array<std::function<Journey()>, 2>& sides, const Site& site,
                                     const Turnout& turnout) {
    std::array<Journey, 2> best{sides[0](), sides[1]()};
    for (int round = 1; turnout.repeated && round < site.options().rounds; ++round) {
        for (std::size_t side = 0; side < sides.size(); ++side) best[side].keep_best(sides[side]());
    }
    return best;
}

template <class Mesh>
Journey journey_on(const Mesh& mesh, const Cast& cast, double cap = journey_cap) {
    return travel(*peer::muster(mesh, cast), cast.size(), cap);
}

/// The tile size on which DetourCrowd's steps are quickest in the journey's first second.
peer::RecastVariant best_variant(Site& site, const Cast& cast) {
    std::map<double, peer::RecastVariant> by_step;
    for (const double tile : site.options().peer_tiles) {
        const peer::RecastVariant variant{tile, site.options().peer_cell_heights.back()};
        by_step.emplace(median(journey_on(site.recast_mesh(variant), cast, 1).steps), variant);
    }
    return by_step.begin()->second;
}

Entry entry_of(std::string name, const Journey& journey, const Cast& cast) {
    return {std::move(name),
            {{"mean_micros", journey.mean_step() * 1e6},
             {"worst_micros", std::ranges::max(journey.steps) * 1e6},
             {"orders_micros", journey.orders * 1e6},
             {"journey_seconds", journey.duration()},
             {"agents", static_cast<double>(cast.size())},
             {"arrived", static_cast<double>(journey.arrived)}}};
}

/// The ratios are the second's times over the first's.
Outcome second_over_first(Entry first, Entry second) {
    const auto ratio = [&](std::string_view name) {
        return value_of(second.figures, name) / value_of(first.figures, name);
    };
    return {.ratio = ratio("mean_micros"),
            .figures = {{"worst_ratio", ratio("worst_micros")}},
            .entries = {std::move(first), std::move(second)}};
}

Outcome measure_journeys(Site& site, const Turnout& turnout) {
    const Cast cast = cast_for(site, turnout);
    const peer::RecastVariant variant = best_variant(site, cast);
    const auto [ours, theirs] = best_journeys({[&] { return journey_on(site.wend_mesh(), cast); },
                                               [&] { return journey_on(site.recast_mesh(variant), cast); }},
                                              site, turnout);
    const std::string rival = "DetourCrowd, " + variant.name();
    Outcome outcome = second_over_first(entry_of("Wend", ours, cast), entry_of(rival, theirs, cast));
    outcome.against = rival;
    outcome.condition = {"as many arrive, to one in a hundred",
                         ours.arrived + cast.size() / 100 >= theirs.arrived};
    return outcome;
}

Outcome measure_crowd_threads(Site& site, const Turnout& turnout) {
    if (std::thread::hardware_concurrency() < 2) return skip("this machine has one core");
    const Cast cast = cast_for(site, turnout);
    const auto on = [&](std::size_t threads) {
        ThreadPool pool(threads);
        return travel(*peer::muster(site.wend_mesh(), cast, &pool), cast.size(), journey_cap, wall_seconds);
    };
    const auto [two, one] = best_journeys({[&] { return on(2); }, [&] { return on(1); }}, site, turnout);
    Outcome outcome =
        second_over_first(entry_of("two threads", two, cast), entry_of("one thread", one, cast));
    outcome.against = "one thread";
    outcome.condition = {"same hash", one.hash == two.hash};
    return outcome;
}

Outcome measure_crowd_scaling(Site& site, const Turnout& turnout) {
    const Cast many = cast_for(site, turnout);
    const Cast few = cast_for(site, {turnout.agents / 10, turnout.square_metres});
    const auto [small, large] = best_journeys({[&] { return journey_on(site.wend_mesh(), few); },
                                               [&] { return journey_on(site.wend_mesh(), many); }},
                                              site, turnout);
    Outcome outcome =
        second_over_first(entry_of("a tenth as many", small, few), entry_of("many", large, many));
    outcome.against = "a tenth as many";
    return outcome;
}

/// The same trip, with its ends moved to where a body of that radius fits, if it can go between them.
std::optional<scenes::Extra> widened(scenes::Extra extra, double radius, const MeshQuery& query) {
    const Result<MeshPoint> start = query.nearest(extra.start, {.radius = radius});
    const Result<MeshPoint> goal = query.nearest(extra.goal.value_or(extra.start), {.radius = radius});
    if (!start || !goal || !query.reachable(*start, *goal, {.radius = radius}).value()) return std::nullopt;
    extra.start = start->position;
    extra.goal = goal->position;
    extra.settings.radius = radius;
    return extra;
}

/// A trip that its body cannot make gives way to the next that is drawn.
Cast mixed_cast(Site& site, const Turnout& turnout) {
    constexpr std::array<double, 10> radii{0.35, 0.6, 0.35, 0.35, 0.6, 0.35, 0.35, 0.6, 0.35, 1.5};
    const std::size_t count = cast_for(site, turnout).size();
    const MeshQuery query(site.wend_mesh());
    Cast cast;
    for (const scenes::Extra& drawn : cast_for(site, {4 * turnout.agents, turnout.square_metres})) {
        if (const auto extra = widened(drawn, radii[cast.size() % radii.size()], query))
            cast.push_back(*extra);
        if (cast.size() == count) return cast;
    }
    throw std::runtime_error("the forest has too little room for the mixed crowd");
}

Outcome measure_mixed_crowd(Site& site, const Turnout& turnout) {
    const Cast mixed = mixed_cast(site, turnout);
    Cast uniform = mixed;
    for (scenes::Extra& extra : uniform) extra.settings.radius = 0;
    auto [alike, unlike] = best_journeys({[&] { return journey_on(site.wend_mesh(), uniform); },
                                          [&] { return journey_on(site.wend_mesh(), mixed); }},
                                         site, turnout);
    Outcome outcome =
        second_over_first(entry_of("one size", alike, uniform), entry_of("three sizes", unlike, mixed));
    outcome.against = "one size";
    outcome.condition = {"as many arrive, to one in a hundred",
                         unlike.arrived + mixed.size() / 100 >= alike.arrived};
    // Steps are cheap while only stragglers walk, so the longer journey's last are left out of the ratio.
    const std::size_t shared = std::min(alike.steps.size(), unlike.steps.size());
    alike.steps.resize(shared);
    unlike.steps.resize(shared);
    outcome.ratio = unlike.mean_step() / alike.mean_step();
    return outcome;
}

}  // namespace

std::vector<Row> crowd_rows(const Options& options) {
    const auto site = std::make_shared<std::optional<Site>>();
    const auto with = [&](Outcome (*measure)(Site&, const Turnout&), Turnout turnout) {
        return [=] {
            if (!options.level.empty()) return skip("does not apply to --level");
            return measure(site->has_value() ? site->value() : site->emplace(options), turnout);
        };
    };
    return {
        {"crowd-20", "a step of 20 agents in a 30 m square", 6, 12, with(measure_journeys, {20, 45})},
        {"crowd-1k", "a step of 1,000 agents, sparse", 6, 20, with(measure_journeys, {1000, 0})},
        {"crowd-1k-dense", "a step of 1,000 agents, 4 square metres each", 6, 20,
         with(measure_journeys, {1000, 4})},
        {"crowd-10k", "a step of 10,000 agents, sparse", 6, 20, with(measure_journeys, {10'000, 0, false})},
        {"crowd-10k-dense", "a step of 10,000 agents, 4 square metres each", 6, 20,
         with(measure_journeys, {10'000, 4, false})},
        {"crowd-mixed", "a step of 1,000 agents of three sizes, against one size", 1.5, 1.1,
         with(measure_mixed_crowd, {1000, 0}), Row::Better::lower},
        {"crowd-threads", "a step of 10,000 agents on two threads against one", 1.5, 1.9,
         with(measure_crowd_threads, {10'000, 4, false})},
        {"crowd-scaling", "step time for 100,000 agents against 10,000", 13, std::nullopt,
         with(measure_crowd_scaling, {100'000, 4, false}), Row::Better::lower},
    };
}

}  // namespace wend::bench
