// Exact paths against a grid search and as a yardstick, and what the index costs.
#include <fmt/format.h>
#include <wend/io.hpp>

#include <algorithm>
#include <cmath>

#include "bench/grid/boost_grid.hpp"
#include "bench/grid/scenarios.hpp"
#include "bench/mesh/game_maps.hpp"
#include "bench/mesh/measures.hpp"
#include "bench/peer/levels.hpp"
#include "bench/peer/or_throw.hpp"
#include "bench/timing.hpp"

namespace wend::bench {
namespace {

using peer::or_throw;

/// Percent, for pairs of the level's own points that are joined.
std::vector<double> excesses(const Site& site, const NavMesh& mesh, bool close_by) {
    MeshQuery query(mesh);
    Route exact(Metric::plan());
    Route ordinary(Metric::plan());
    Random random(3);
    std::vector<double> found;
    const std::size_t wanted = site.options().queries;
    for (std::size_t drawn = 0; drawn < 20 * wanted && found.size() < wanted; ++drawn) {
        const Vec3 from = site.points().draw(random);
        const std::optional<Vec3> to =
            close_by ? site.points().draw_near(random, from, 5, 30) : site.points().draw(random);
        if (!to || query.find_path(from, *to, ordinary) != PathStatus::complete || ordinary.cost() == 0)
            continue;
        query.find_path(from, *to, exact, {.exact = true});
        if (!exact.exact()) throw std::runtime_error("an exact path was not proven shortest");
        found.push_back(100 * (ordinary.length() / exact.length() - 1));
    }
    return found;
}

void add_excesses(const Site& site, std::string_view name, std::vector<Entry>& entries) {
    const Ground ground = site.level().ground();
    for (const double tile_size : {16.0, 32.0, 64.0}) {
        const NavMesh mesh = or_throw(bake(ground, {.tile_size = tile_size}));
        for (const bool close_by : {true, false}) {
            const std::vector<double> found = excesses(site, mesh, close_by);
            if (found.empty()) continue;
            entries.push_back(
                {fmt::format("{}, {} m tiles, {}", name, tile_size, close_by ? "short" : "long"),
                 {{"mean", mean(found)},
                  {"p99", percentile(found, 0.99)},
                  {"worst", std::ranges::max(found)}}});
        }
    }
}

Outcome all_excesses(const Site& site) {
    const Options& options = site.options();
    Outcome outcome{.against = "the exact path"};
    add_excesses(site, site.forest() ? "forest" : "level", outcome.entries);
    if (!site.forest() || options.data.empty()) return outcome;
    for (const peer::PublicLevel& level : peer::public_levels)
        add_excesses(Site(level.read(options.data), options), level.name(), outcome.entries);
    for (const std::string_view map : game_maps(options))
        add_excesses(Site(read_game_map(map, options), options), map, outcome.entries);
    return outcome;
}

Outcome worst_excess(Site& site, std::size_t figure) {
    Outcome outcome = site.once("excesses", [&] { return all_excesses(site); });
    if (outcome.entries.empty()) return skip("found no two points that are joined");
    for (const Entry& entry : outcome.entries)
        outcome.ratio = std::max(outcome.ratio, entry.figures[figure].value);
    return outcome;
}

Outcome with_against_without(std::string_view figure, double with, double without) {
    return {.ratio = with / without,
            .against = "no index",
            .entries = {{"with the index", {{std::string(figure), with}}},
                        {"without", {{std::string(figure), without}}}}};
}

}  // namespace

Outcome measure_exact_against_grid(const Options& options) {
    if (options.data.empty()) return skip_without_data();
    const NavMesh mesh = or_throw(io::load_mesh(options.data / "polymeshes/aurora-merged.mesh"));
    const std::vector<io::Scenario> scenarios =
        spaced_scenarios(options.data / "polymeshes/aurora.euclid.scen", options);
    BoostGrid boost(or_throw(io::load_grid(options.data / "grids/Aurora.map")).weights);
    MeshQuery query(mesh);
    Route route;
    std::vector<TilePos> tiles;
    bool agree = true;
    const auto ours = [&](std::size_t at) {
        const io::Scenario& one = scenarios[at];
        query.find_path({one.exact_start.x, 0, one.exact_start.z}, {one.exact_goal.x, 0, one.exact_goal.z},
                        route, {.exact = true});
        agree &= std::abs(route.length() - one.length) <= 0.001 + 1e-5 * one.length;
    };
    const auto theirs = [&](std::size_t at) {
        agree &= boost.find_path(scenarios[at].start, scenarios[at].goal, tiles) >= 0;
    };
    const std::array<Contender, 2> sides{{{"Wend", ours}, {"Boost", theirs}}};
    Outcome outcome = race_queries(sides, scenarios.size(), options.rounds);
    outcome.condition = {"every length as published", agree};
    return outcome;
}

Outcome measure_mean_excess(Site& site) { return worst_excess(site, 0); }

Outcome measure_tail_excess(Site& site) { return worst_excess(site, 1); }

Outcome measure_index_time(Site& site) {
    const std::array<Trial, 2> trials{
        [&] { return seconds_of([&] { return bake_with_wend(site.level()); }); },
        [&] { return seconds_of([&] { return bake_without_index(site.level()); }); }};
    const std::vector<double> seconds = best_seconds(trials, site.options().rounds);
    return with_against_without("millis", seconds[0] * 1e3, seconds[1] * 1e3);
}

Outcome measure_index_size(Site& site) {
    const auto size_of = [](const NavMesh& mesh) {
        return static_cast<double>(or_throw(mesh.save()).size());
    };
    return with_against_without("bytes", size_of(site.wend_mesh()),
                                size_of(bake_without_index(site.level())));
}

}  // namespace wend::bench
