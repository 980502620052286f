#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "bench/mesh/measures.hpp"
#include "bench/over_maps.hpp"
#include "bench/peer/levels.hpp"
#include "bench/peer/or_throw.hpp"
#include "bench/timing.hpp"

namespace wend::bench {
namespace {

constexpr std::size_t height_samples = 20'000;

/// Given a figure for Wend and then one for each of Recast's variants, the place of the least of the latter.
std::size_t best_peer(std::span<const double> figures) {
    return std::ranges::min_element(figures.subspan(1)) - figures.begin();
}

/// Each side's mean distance from the true ground, over the points that every side's mesh covers.
std::vector<double> height_errors(const Site& site, std::span<const Side> sides) {
    std::vector<std::vector<double>> errors(sides.size());
    Random random(1);
    for (std::size_t sample = 0; sample < height_samples; ++sample) {
        const Vec3 point = site.points().draw(random);
        std::vector<double> here;
        for (const Side& side : sides) {
            const std::optional<peer::Spot> spot = side.navigator->nearest(point);
            if (!spot || plan_distance(spot->position, point) > 0.01) break;
            here.push_back(std::abs(spot->position.y - point.y));
        }
        if (here.size() < sides.size()) continue;
        for (std::size_t side = 0; side < sides.size(); ++side) errors[side].push_back(here[side]);
    }
    std::vector<double> means;
    std::ranges::transform(errors, std::back_inserter(means), mean);
    return means;
}

/// A tenth of the options' forest by area, and the whole of it. Both are at least 64 m across.
std::array<scenes::Forest, 2> scaling_forests(const Options& options) {
    const double large = std::max(options.forest_size, 202);
    return {{{.size = std::round(large / std::sqrt(10.0))}, {.size = large}}};
}

std::string name_of(const scenes::Forest& forest) { return fmt::format("a {} m forest", forest.size); }

/// Notes the most memory that a bake has held by the time that it reports a tile done.
struct FirstTileWatch final : BakeObserver {
    bool progress(std::size_t tiles_done, std::size_t /*tiles*/) override {
        if (tiles_done <= 1) bytes = memory.peak_bytes();
        return true;
    }

    CountingResource memory;
    std::size_t bytes = 0;
};

/// Working memory is the peak beyond the finished mesh. That alone would miss whatever is freed before the
/// mesh is whole, so the peak at the first tile counts when it is greater.
Entry count_memory(const scenes::Forest& forest) {
    CountingResource input;
    const Ground ground = forest.level().ground(&input);
    FirstTileWatch watch;
    const NavMesh mesh =
        peer::or_throw(bake(ground, {}, {.threads = 1, .observer = &watch, .memory = &watch.memory}));
    const std::size_t beyond_mesh = watch.memory.peak_bytes() - watch.memory.bytes();
    return {name_of(forest),
            {{"working_bytes", static_cast<double>(std::max(beyond_mesh, watch.bytes))},
             {"beyond_mesh_bytes", static_cast<double>(beyond_mesh)},
             {"mesh_bytes", static_cast<double>(watch.memory.bytes())},
             {"ground_bytes", static_cast<double>(input.bytes())}}};
}

NavMesh bake_and_prepare(const Ground& ground, std::pmr::memory_resource* memory) {
    NavMesh mesh = peer::or_throw(bake(ground, {}, {.threads = 1, .memory = memory}));
    peer::or_throw(mesh.prepare());
    return mesh;
}

Entry prepared_costs(const scenes::Forest& forest, const Ground& ground, double seconds) {
    CountingResource memory;
    const NavMesh mesh = bake_and_prepare(ground, &memory);
    return {name_of(forest),
            {{"millis", seconds * 1e3},
             {"peak_bytes", static_cast<double>(memory.peak_bytes())},
             {"mesh_bytes", static_cast<double>(memory.bytes())}}};
}

}  // namespace

Outcome race_bakes(Site& site, int rounds) {
    const std::vector<double> seconds = site.time_bakes(rounds);
    const std::vector<Side> sides = site.sides();
    const std::size_t rival = best_peer(seconds);
    Outcome outcome{.ratio = seconds[rival] / seconds[0], .against = sides[rival].name};
    for (std::size_t side = 0; side < sides.size(); ++side) {
        outcome.entries.push_back({sides[side].name,
                                   {{"millis", seconds[side] * 1e3},
                                    {"polygons", static_cast<double>(sides[side].polygons)},
                                    {"walkable_area", sides[side].walkable_area}}});
    }
    return outcome;
}

Outcome measure_bake(Site& site) {
    Outcome outcome = race_bakes(site, site.options().rounds);
    const std::vector<double> errors = height_errors(site, site.sides());
    for (std::size_t side = 0; side < errors.size(); ++side)
        outcome.entries[side].figures.push_back({"height_error", errors[side]});
    outcome.condition = {"height error no worse",
                         errors[0] <= value_of(outcome.rival().figures, "height_error")};
    return outcome;
}

Outcome measure_public_bakes(const Options& options) {
    if (options.data.empty()) return skip_without_data();
    std::vector<MapOutcome> levels;
    for (const peer::PublicLevel& level : peer::public_levels) {
        Site site(level.read(options.data), options);
        levels.push_back({level.name(), race_bakes(site, 2 * options.rounds - 1)});  // Short, so noisier.
    }
    return over_maps(levels, "Recast's best on each level");
}

Outcome measure_slowest_bake(const Options& options) {
    Outcome outcome = measure_public_bakes(options);
    if (!outcome.skipped.empty()) return outcome;
    outcome.ratio = std::numeric_limits<double>::infinity();
    for (const peer::PublicLevel& level : peer::public_levels) {
        const Entry& summary = *std::ranges::find(outcome.entries, level.name(), &Entry::name);
        if (value_of(summary.figures, "ratio") >= outcome.ratio) continue;
        outcome.ratio = value_of(summary.figures, "ratio");
        outcome.against = "Recast's best on " + level.name();
    }
    return outcome;
}

Outcome measure_threads(Site& site) {
    if (std::thread::hardware_concurrency() < 2) return skip("this machine has one core");
    // The most in any round. Well under 1 for one thread means that the machine is busy.
    std::array<double, 2> cores_used{};
    const auto bake_on = [&](std::size_t threads) {
        const double before = process_seconds();
        const double wall = seconds_of([&] { return bake_with_wend(site.level(), threads); }, wall_seconds);
        cores_used[threads - 1] = std::max(cores_used[threads - 1], (process_seconds() - before) / wall);
        return wall;
    };
    const std::array<Trial, 2> trials{[&] { return bake_on(1); }, [&] { return bake_on(2); }};
    const std::vector<double> seconds = best_seconds(trials, site.options().rounds);
    return {.ratio = seconds[0] / seconds[1],
            .against = "one thread",
            .entries = {{"one thread", {{"wall_millis", seconds[0] * 1e3}, {"cores_used", cores_used[0]}}},
                        {"two threads", {{"wall_millis", seconds[1] * 1e3}, {"cores_used", cores_used[1]}}}}};
}

Outcome measure_file_size(Site& site) {
    const std::vector<Side> sides = site.sides();
    std::vector<double> bytes{static_cast<double>(bake_without_index(site.level()).save().value().size())};
    Outcome outcome{.entries = {{sides[0].name, {{"bytes", bytes[0]}}}}};
    for (const peer::RecastVariant variant : site.variants()) {
        const peer::RecastMesh& mesh = site.recast_mesh(variant);
        bytes.push_back(static_cast<double>(mesh.bytes() - mesh.index_bytes()));
        outcome.entries.push_back(
            {sides[bytes.size() - 1].name,
             {{"bytes", bytes.back()}, {"with_index", static_cast<double>(mesh.bytes())}}});
    }
    const std::size_t rival = best_peer(bytes);
    outcome.ratio = bytes[rival] / bytes[0];
    outcome.against = sides[rival].name;
    return outcome;
}

Outcome measure_time_scaling(const Options& options) {
    const auto forests = scaling_forests(options);
    const std::array levels{forests[0].level(), forests[1].level()};
    const auto trial = [](const scenes::Level& level) -> Trial {
        return [&level] { return seconds_of([&] { return bake_with_wend(level); }); };
    };
    const std::vector<double> seconds =
        best_seconds(std::array{trial(levels[0]), trial(levels[1])}, options.rounds);
    return {.ratio = seconds[1] / seconds[0],
            .against = name_of(forests[0]),
            .entries = {{name_of(forests[0]), {{"millis", seconds[0] * 1e3}}},
                        {name_of(forests[1]), {{"millis", seconds[1] * 1e3}}}}};
}

Outcome measure_memory_scaling(const Options& options) {
    const auto forests = scaling_forests(options);
    Outcome outcome{.against = name_of(forests[0]),
                    .entries = {count_memory(forests[0]), count_memory(forests[1])}};
    outcome.ratio = outcome.entries[1].figures[0].value / outcome.entries[0].figures[0].value;
    return outcome;
}

Outcome measure_index_scaling(const Options& options) {
    const auto forests = scaling_forests(options);
    const std::array grounds{forests[0].level().ground(), forests[1].level().ground()};
    const auto trial = [](const Ground& ground) -> Trial {
        return [&ground] {
            return seconds_of([&] { return bake_and_prepare(ground, std::pmr::get_default_resource()); });
        };
    };
    const std::vector<double> seconds =
        best_seconds(std::array{trial(grounds[0]), trial(grounds[1])}, options.rounds);
    const Entry small = prepared_costs(forests[0], grounds[0], seconds[0]);
    const Entry large = prepared_costs(forests[1], grounds[1], seconds[1]);
    Outcome outcome{.against = small.name, .entries = {small, large}};
    for (const auto& [name, value] : large.figures) {
        outcome.figures.push_back({name + "_ratio", value / value_of(small.figures, name)});
        outcome.ratio = std::max(outcome.ratio, outcome.figures.back().value);
    }
    return outcome;
}

}  // namespace wend::bench
