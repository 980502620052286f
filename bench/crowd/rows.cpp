// Steps of a crowd in which everyone is under way, at 3.5 m/s and 30 Hz, on the forest.
#include "bench/crowd/rows.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#include "bench/mesh/site.hpp"
#include "bench/peer/detour_crowd.hpp"
#include "bench/peer/or_throw.hpp"
#include "bench/timing.hpp"

namespace wend::bench {
namespace {

constexpr double tick = 1.0 / 30;
constexpr double running_speed = 3.5;
/// Ticks in which everyone gets up to speed before the clock starts.
constexpr int run_up = 20;

struct Turnout {
    std::size_t agents;    ///< On the whole forest; a smaller one has fewer.
    double square_metres;  ///< For each; 0 spreads them over the forest.
    int ticks;
};

std::vector<scenes::Extra> cast_for(Site& site, const Turnout& turnout) {
    const double size = site.options().forest_size;
    const double part = std::min(size * size / (1024.0 * 1024), 1.0);
    const auto count =
        std::max<std::size_t>(static_cast<std::size_t>(static_cast<double>(turnout.agents) * part), 20);
    const double side =
        turnout.square_metres == 0 ? size : std::sqrt(static_cast<double>(count) * turnout.square_metres);
    const double middle = std::max(side / 2, size / 5);  // Clear of the river, if it fits.
    std::vector<scenes::Extra> cast =
        scenes::wanderers(site.wend_mesh(), count, {middle, middle}, side, std::min(side / 2, 50.0));
    for (scenes::Extra& extra : cast) extra.settings.speed = running_speed;
    return cast;
}

struct Run {
    double seconds = 0;  ///< A step.
    double headway = 0;  ///< Metres a second that the mean agent covered, end to end, while it was timed.
    std::uint64_t hash = 0;
};

template <class Step, class Positions>
Run timed(int ticks, Step step, Positions positions, double (*clock)()) {
    for (int i = 0; i < run_up; ++i) step();
    const auto before = positions();
    const double start = clock();
    for (int i = 0; i < ticks; ++i) step();
    Run run{(clock() - start) / ticks};
    const auto after = positions();
    for (std::size_t i = 0; i < after.size(); ++i)
        run.headway +=
            plan_distance(before[i], after[i]) / (ticks * tick * static_cast<double>(after.size()));
    return run;
}

Run run_wend(Site& site, std::span<const scenes::Extra> cast, int ticks, Jobs* jobs = nullptr) {
    Crowd crowd = peer::or_throw(Crowd::create(
        site.wend_mesh(), {.capacity = static_cast<std::uint32_t>(cast.size()), .plan_budget = unlimited}));
    scenes::enlist(crowd, cast);
    const auto positions = [&] {
        std::pmr::vector<Vec3> all;
        crowd.positions(all);
        return all;
    };
    Run run = timed(
        ticks, [&] { crowd.step(tick, jobs).value(); }, positions,
        jobs == nullptr ? thread_seconds : wall_seconds);
    run.hash = crowd.hash();
    return run;
}

Run run_detour(const peer::RecastMesh& mesh, std::span<const scenes::Extra> cast, int ticks) {
    peer::DetourCrowd crowd(mesh, cast);
    return timed(ticks, [&] { crowd.step(tick); }, [&] { return crowd.positions(); }, thread_seconds);
}

/// The best run of each side. They take turns.
std::vector<Run> best_runs(std::span<const std::function<Run()>> sides, int rounds) {
    std::vector<Run> runs(sides.size());
    std::vector<Trial> trials;
    trials.reserve(sides.size());
    for (std::size_t side = 0; side < sides.size(); ++side)
        trials.emplace_back([&, side] { return (runs[side] = sides[side]()).seconds; });
    const std::vector<double> seconds = best_seconds(trials, rounds);
    for (std::size_t side = 0; side < sides.size(); ++side) runs[side].seconds = seconds[side];
    return runs;
}

Entry entry_of(std::string name, const Run& run, std::size_t agents) {
    return {std::move(name),
            {{"micros", run.seconds * 1e6},
             {"agents", static_cast<double>(agents)},
             {"metres_a_second", run.headway}}};
}

Outcome measure_steps(Site& site, const Turnout& turnout) {
    const std::vector<scenes::Extra> cast = cast_for(site, turnout);
    std::vector<std::function<Run()>> sides{[&] { return run_wend(site, cast, turnout.ticks); }};
    std::vector<std::string> names{"Wend"};
    for (const double tile : site.options().peer_tiles) {
        const peer::RecastVariant variant{tile, site.options().peer_cell_heights.back()};
        sides.emplace_back(
            [&, variant] { return run_detour(site.recast_mesh(variant), cast, turnout.ticks); });
        names.push_back("DetourCrowd, " + variant.name());
    }
    const std::vector<Run> runs = best_runs(sides, site.options().rounds);
    const auto rival = std::ranges::min_element(runs.begin() + 1, runs.end(), {}, &Run::seconds);
    Outcome outcome{.ratio = rival->seconds / runs[0].seconds,
                    .against = names[rival - runs.begin()],
                    .condition = Condition{"all under way", runs[0].headway > running_speed / 2}};
    for (std::size_t side = 0; side < runs.size(); ++side)
        outcome.entries.push_back(entry_of(names[side], runs[side], cast.size()));
    return outcome;
}

Outcome measure_crowd_threads(Site& site, const Turnout& turnout) {
    if (std::thread::hardware_concurrency() < 2) return skip("this machine has one core");
    const std::vector<scenes::Extra> cast = cast_for(site, turnout);
    const auto on = [&](std::size_t threads) {
        ThreadPool pool(threads);
        return run_wend(site, cast, turnout.ticks, &pool);
    };
    const std::array<std::function<Run()>, 2> sides{[&] { return on(1); }, [&] { return on(2); }};
    const std::vector<Run> runs = best_runs(sides, site.options().rounds);
    return {.ratio = runs[0].seconds / runs[1].seconds,
            .against = "one thread",
            .entries = {entry_of("one thread", runs[0], cast.size()),
                        entry_of("two threads", runs[1], cast.size())},
            .condition = Condition{"same hash", runs[0].hash == runs[1].hash}};
}

Outcome measure_crowd_scaling(Site& site, const Turnout& turnout) {
    const std::vector<scenes::Extra> many = cast_for(site, turnout);
    const std::vector<scenes::Extra> few =
        cast_for(site, {turnout.agents / 10, turnout.square_metres, turnout.ticks});
    const std::array<std::function<Run()>, 2> sides{[&] { return run_wend(site, many, turnout.ticks); },
                                                    [&] { return run_wend(site, few, turnout.ticks); }};
    const std::vector<Run> runs = best_runs(sides, site.options().rounds);
    return {.ratio = runs[0].seconds / runs[1].seconds,
            .against = "a tenth as many",
            .entries = {entry_of("many", runs[0], many.size()),
                        entry_of("a tenth as many", runs[1], few.size())}};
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
        {"crowd-20", "step 20 agents in a 30 m square", 6, 12, with(measure_steps, {20, 45, 90})},
        {"crowd-1k", "step 1,000 agents, sparse", 6, 20, with(measure_steps, {1000, 0, 90})},
        {"crowd-1k-dense", "step 1,000 agents, 4 square metres each", 6, 20,
         with(measure_steps, {1000, 4, 90})},
        {"crowd-10k", "step 10,000 agents, sparse", 6, 20, with(measure_steps, {10'000, 0, 45})},
        {"crowd-10k-dense", "step 10,000 agents, 4 square metres each", 6, 20,
         with(measure_steps, {10'000, 4, 45})},
        {"crowd-threads", "step 10,000 agents on two threads against one", 1.5, 1.9,
         with(measure_crowd_threads, {10'000, 4, 90})},
        {"crowd-scaling", "step time for 100,000 agents against 10,000", 13, std::nullopt,
         with(measure_crowd_scaling, {100'000, 4, 30}), Row::Better::lower},
    };
}

}  // namespace wend::bench
