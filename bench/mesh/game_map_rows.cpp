// Bakes and paths on maps from games, of rooms and of a city, each laid out as a level.
#include <cmath>

#include "bench/mesh/game_maps.hpp"
#include "bench/mesh/measures.hpp"
#include "bench/mesh/rows.hpp"
#include "bench/over_maps.hpp"

namespace wend::bench {
namespace {

/// Metres: four of Recast's cells exactly, so both sides have the same body. It shuts gaps of one tile.
constexpr double wide_radius = 1;

/// The maps that some row has needed, with their meshes, by the radius that Recast's are for.
using Sites = std::map<std::pair<std::string_view, double>, Site>;

/// A row's comparison on one map.
struct Comparison {
    Outcome (*compare)(Site&) = nullptr;
    double peer_radius = 0;  ///< Metres; 0 is the walker's.
    std::string_view against = "Recast's best on each map";
};

Site& site_of(std::string_view map, double radius, Sites& sites, const Options& options) {
    if (const auto known = sites.find({map, radius}); known != sites.end()) return known->second;
    return sites
        .try_emplace({map, radius}, read_game_map(map, options), options, flat_variants(options, radius))
        .first->second;
}

Outcome compare_bakes(Site& site) {
    Outcome outcome = race_bakes(site, (site.options().rounds + 1) / 2);  // Long, so steadier.
    const double ratio = value_of(outcome.entries[0].figures, "walkable_area") /
                         value_of(outcome.rival().figures, "walkable_area");
    outcome.figures.push_back({"area_ratio", ratio});
    outcome.condition = {"walkable areas within a tenth", std::abs(ratio - 1) <= same_work};
    return outcome;
}

Outcome held_to_same_work(Outcome outcome) {
    if (!outcome.condition || !outcome.condition->holds) return outcome;
    outcome.condition = {"mean length no greater and within a tenth, and at most a tenth dropped",
                         value_of(outcome.figures, "length_ratio") >= 1 - same_work && drops_few(outcome)};
    return outcome;
}

template <bool Exact, Statistic Judged = Statistic::mean>
Outcome compare_paths(Site& site) {
    return held_to_same_work(race_long_paths(site, Exact, Judged));
}

Outcome compare_wide_paths(Site& site) { return held_to_same_work(race_wide_paths(site, wide_radius)); }

/// Adds the largest that any map has of a figure.
Outcome with_worst(Outcome all, std::string_view figure, std::string name) {
    if (!all.skipped.empty()) return all;
    double worst = 0;
    for (const Entry& entry : all.entries) {
        for (const Figure& one : entry.figures) {
            if (one.name == figure) worst = std::max(worst, one.value);
        }
    }
    all.figures.push_back({std::move(name), worst});
    return all;
}

Outcome measure_game_maps(const Comparison& comparison, Sites& sites, const Options& options) {
    if (!options.level.empty()) return skip("does not apply to --level");
    if (options.data.empty()) return skip_without_data();
    std::vector<MapOutcome> all;
    for (const std::string_view map : game_maps(options)) {
        all.push_back(
            {std::string(map), comparison.compare(site_of(map, comparison.peer_radius, sites, options))});
    }
    return over_maps(all, std::string(comparison.against));
}

}  // namespace

std::vector<Row> game_map_rows(const Options& options) {
    const auto sites = std::make_shared<Sites>();
    const auto by = [&](Outcome (*compare)(Site&)) {
        return [=] { return measure_game_maps({compare}, *sites, options); };
    };
    const auto wide_paths = [=] {
        return with_worst(measure_game_maps({compare_wide_paths, wide_radius}, *sites, options),
                          "worst_cold_micros", "worst_cold_micros");
    };
    const auto size_memory = [=] {
        const Comparison comparison{.compare = measure_size_memory, .against = "the baked size alone"};
        return with_worst(measure_game_maps(comparison, *sites, options), "ratio", "worst_ratio");
    };
    return {
        {"game-maps-bake", "bake seven game maps, geometric mean", 1.5, 4, by(compare_bakes)},
        {"game-maps-paths", "paths between any two points of them", 8, 30, by(compare_paths<false>)},
        {"game-maps-tail", "their 99th percentile", 8, 30, by(compare_paths<false, Statistic::p99>)},
        {"game-maps-exact", "exact paths on them, against ordinary ones", 4, 15, by(compare_paths<true>)},
        {"game-maps-exact-tail", "their 99th percentile", 2, 5, by(compare_paths<true, Statistic::p99>)},
        {"wide-paths", "paths for a radius of 1 m on them, against a mesh baked for it", 5, 20, wide_paths},
        {"size-memory", "their memory after serving five sizes, against one", 1.5, 1.2, size_memory,
         Row::Better::lower},
    };
}

}  // namespace wend::bench
