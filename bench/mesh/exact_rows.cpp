// Exact paths against a grid search and as a yardstick, and what the index costs.
#include <fmt/format.h>
#include <wend/io.hpp>

#include <algorithm>
#include <cmath>

#include "bench/grid/boost_grid.hpp"
#include "bench/mesh/measures.hpp"
#include "bench/peer/levels.hpp"
#include "bench/peer/or_throw.hpp"
#include "bench/timing.hpp"

namespace wend::bench {
namespace {

using peer::or_throw;

Entry spread_of(std::string name, const std::vector<double>& micros) {
    return {std::move(name),
            {{"median_micros", median(micros)},
             {"mean_micros", mean(micros)},
             {"p99_micros", percentile(micros, 0.99)}}};
}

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
            close_by ? site.draw_near(random, from, 5, 30) : site.points().draw(random);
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

Outcome worst_excess(const Site& site, std::size_t figure) {
    const Options& options = site.options();
    Outcome outcome{.against = "the exact path"};
    add_excesses(site, site.forest() ? "forest" : "level", outcome.entries);
    for (const peer::PublicLevel& level : peer::public_levels) {
        if (site.forest() && !options.data.empty())
            add_excesses(Site(level.read(options.data), options), level.name(), outcome.entries);
    }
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
    if (options.data.empty()) return skip("set WEND_DATA or --data to the folder of public maps");
    const NavMesh mesh = or_throw(io::load_mesh(options.data / "polymeshes/aurora-merged.mesh"));
    const std::vector<io::Scenario> all =
        or_throw(io::load_scenarios(options.data / "polymeshes/aurora.euclid.scen"));
    BoostGrid boost(or_throw(io::load_grid(options.data / "grids/Aurora.map")).weights);
    MeshQuery query(mesh);
    Route route;
    std::vector<TilePos> tiles;
    const std::size_t count = std::min(options.queries / 10, all.size());
    std::array<std::vector<double>, 2> micros;
    micros.fill(std::vector<double>(count, std::numeric_limits<double>::infinity()));
    bool agree = true;
    const auto ask = [&](std::size_t side, const io::Scenario& one) {
        if (side == 1) return boost.find_path(one.start, one.goal, tiles) >= 0;
        query.find_path({one.exact_start.x, 0, one.exact_start.z}, {one.exact_goal.x, 0, one.exact_goal.z},
                        route, {.exact = true});
        return std::abs(route.length() - one.length) <= 0.001 + 1e-5 * one.length;
    };
    for (int turn = 0; turn < 2 * options.rounds; ++turn) {
        std::vector<double>& best = micros[turn % 2];
        for (std::size_t i = 0; i < count; ++i) {
            const io::Scenario& one = all[(2 * i + 1) * all.size() / (2 * count)];
            best[i] = std::min(best[i], 1e6 * seconds_of([&] { return agree &= ask(turn % 2, one); }));
        }
    }
    return {.ratio = median(micros[1]) / median(micros[0]),
            .against = "Boost",
            .entries = {spread_of("Wend", micros[0]), spread_of("Boost", micros[1])},
            .condition = Condition{"every length as published", agree}};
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
