#include "bench/grid/rows.hpp"

#include <wend/io/grid_file.hpp>

#include <algorithm>
#include <cmath>

#include "bench/grid/boost_grid.hpp"
#include "bench/peer/or_throw.hpp"
#include "bench/timing.hpp"

namespace wend::bench {
namespace {

using peer::or_throw;

constexpr GridOptions precise{.precise = true};
constexpr std::string_view cluttered_map = "random512-20-0";

enum class Maps : std::uint8_t { all, open, cluttered };

struct Course {
    TileGrid grid;
    std::vector<io::Scenario> scenarios;
};

/// Wend's and Boost's time for one job, and whether their answers agreed.
struct Race {
    double micros = 0;
    double boost_micros = 0;
    bool agreed = true;
    std::vector<Figure> notes;
};

/// A check and not a figure is wanted: only the small maps are read.
bool is_quick(const Options& options) { return options.queries <= 100; }

std::vector<std::filesystem::path> map_files(const Options& options, Maps which) {
    std::vector<std::filesystem::path> files;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(options.data / "grids", missing)) {
        if (entry.path().extension() != ".map") continue;
        const bool cluttered = entry.path().stem() == cluttered_map;
        if (which != Maps::all && cluttered != (which == Maps::cluttered)) continue;
        if (which == Maps::cluttered || !is_quick(options) || entry.file_size() < 100'000)
            files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

/// With evenly spaced scenarios, a tenth as many as the options ask for.
Course load_course(const std::filesystem::path& file, const Options& options) {
    Course course{or_throw(io::load_grid(file)).weights, {}};
    const auto all = or_throw(io::load_scenarios(file.string() + ".scen"));
    const std::size_t count = std::min(options.queries / 10, all.size());
    for (std::size_t i = 0; i < count; ++i)
        course.scenarios.push_back(all[(2 * i + 1) * all.size() / (2 * count)]);
    return course;
}

void scatter_weights(TileGrid& grid) {
    Random random(8);
    grid.fill_from([&](int x, int y) { return grid.get({x, y}) > 0 ? 1 + random.below(8) : 0; }).value();
}

/// Short jobs are repeated, so that the clock can resolve them.
template <class Ours, class Theirs>
Race time_both(Ours ours, Theirs theirs, std::size_t jobs, const Options& options) {
    const auto trial = [](auto work) {
        return [work] {
            const double start = thread_seconds();
            int repeats = 0;
            for (; repeats == 0 || thread_seconds() - start < 0.002; ++repeats) work();
            return (thread_seconds() - start) / repeats;
        };
    };
    const std::vector<double> seconds =
        best_seconds(std::array<Trial, 2>{trial(ours), trial(theirs)}, options.rounds);
    const double scale = 1e6 / static_cast<double>(jobs);
    return {seconds[0] * scale, seconds[1] * scale};
}

Race race_paths(const Course& course, const TileSource& source, const Options& options) {
    GridQuery query(source);
    BoostGrid boost(course.grid);
    Route route;
    std::vector<TilePos> tiles;
    std::vector<double> costs;
    std::vector<double> boost_costs;
    const auto ours = [&] {
        costs.clear();
        query.reset_counters();
        for (const io::Scenario& one : course.scenarios) {
            const PathStatus status =
                query.find_path(one.start, one.goal, route, {.precise = true, .budget = unlimited});
            costs.push_back(status == PathStatus::complete ? route.cost() : -1);
        }
    };
    const auto theirs = [&] {
        boost_costs.clear();
        for (const io::Scenario& one : course.scenarios)
            boost_costs.push_back(static_cast<double>(boost.find_path(one.start, one.goal, tiles)));
    };
    ours();
    Race race = time_both(ours, theirs, course.scenarios.size(), options);
    race.agreed = costs == boost_costs;
    race.notes.push_back(
        {"expanded", static_cast<double>(query.counters().expanded) / static_cast<double>(costs.size())});
    return race;
}

Race race_stored(Course& course, const Options& options) { return race_paths(course, course.grid, options); }

/// Also times closing and reopening each scenario's start, with every table built.
Race race_and_edit(Course& course, const Options& options) {
    Race race = race_stored(course, options);
    const double start = thread_seconds();
    for (const TileValue weight : {0, 1}) {
        for (const io::Scenario& one : course.scenarios) or_throw(course.grid.set(one.start, weight));
    }
    race.notes.push_back(
        {"edit_micros", (thread_seconds() - start) * 1e6 / 2 / static_cast<double>(course.scenarios.size())});
    return race;
}

Race race_prepared(Course& course, const Options& options) {
    const double start = thread_seconds();
    or_throw(course.grid.prepare(precise));
    const double seconds = thread_seconds() - start;
    Race race = race_stored(course, options);
    race.notes.push_back({"prepare_seconds", seconds});
    return race;
}

Race race_weighted(Course& course, const Options& options) {
    scatter_weights(course.grid);
    return race_stored(course, options);
}

Race race_callback(Course& course, const Options& options) {
    const std::span<const std::byte> bytes = course.grid.storage();
    const TileRange range = course.grid.range();
    const TileFunction source([=](int x, int y) {
        return range.contains({x, y}) ? std::to_integer<int>(bytes[y * range.x1 + x]) : 0;
    });
    return race_paths(course, source, options);
}

Race race_flow(Course& course, const Options& options) {
    FlowField field = or_throw(FlowField::create(course.grid.range()));
    BoostGrid boost(course.grid);
    std::vector<TilePos> goals;
    for (std::size_t i = 0; i < course.scenarios.size(); i += 25) goals.push_back(course.scenarios[i].goal);
    const auto ours = [&] {
        for (const TilePos goal : goals) {
            field.clear_goals();
            field.add_goal(goal);
            field.build(course.grid, precise).value();
        }
    };
    const auto theirs = [&] {
        for (const TilePos goal : goals) boost.sweep(goal);
    };
    ours();
    Race race = time_both(ours, theirs, goals.size(), options);
    course.grid.for_each(course.grid.range(), [&](TilePos tile, TileValue weight) {
        race.agreed = race.agreed && (weight == 0 || field.cost_at(tile) == boost.cost_at(tile));
    });
    return race;
}

Race race_weighted_flow(Course& course, const Options& options) {
    scatter_weights(course.grid);
    return race_flow(course, options);
}

Outcome measure_on(Maps which, Race (*run)(Course&, const Options&), const Options& options) {
    if (!options.level.empty()) return skip("does not apply to --level");
    const std::vector<std::filesystem::path> files = map_files(options, which);
    if (options.data.empty() || files.empty()) return skip("needs the public grids: set WEND_DATA or --data");
    Outcome outcome{.against = "Boost", .condition = Condition{"every cost is the same", true}};
    double logs = 0;
    for (const std::filesystem::path& file : files) {
        Course course = load_course(file, options);
        const Race race = run(course, options);
        const double ratio = race.boost_micros / race.micros;
        Entry entry{file.stem().string(),
                    {{"ratio", ratio}, {"micros", race.micros}, {"boost_micros", race.boost_micros}}};
        std::ranges::copy(race.notes, std::back_inserter(entry.figures));
        outcome.entries.push_back(entry);
        outcome.condition->holds = outcome.condition->holds && race.agreed;
        logs += std::log(ratio);
    }
    outcome.ratio = std::exp(logs / static_cast<double>(files.size()));
    return outcome;
}

}  // namespace

std::vector<Row> grid_rows(const Options& options) {
    const auto on = [&](Maps which, Race (*run)(Course&, const Options&)) {
        return [=] { return measure_on(which, run, options); };
    };
    return {
        {"grid", "paths on uniform ground, geometric mean", 50, 150, on(Maps::open, race_and_edit)},
        {"grid-prepared", "the same, prepared", 50, 600, on(Maps::open, race_prepared)},
        {"grid-clutter", "paths on random512-20-0", 5, 10, on(Maps::cluttered, race_stored)},
        {"grid-weights", "paths over weights 1 to 8, geometric mean", 4, 8, on(Maps::all, race_weighted)},
        {"grid-callback", "paths with costs from a callback, geometric mean", 1.5, 4,
         on(Maps::all, race_callback)},
        {"flow", "flow field, geometric mean", 4, 10, on(Maps::all, race_flow)},
        {"flow-weights", "flow field over weights 1 to 8, geometric mean", 4, 10,
         on(Maps::all, race_weighted_flow)},
    };
}

}  // namespace wend::bench
