// wend-bench: Wend beside the libraries that a user would pick instead. See docs/performance.md.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include <algorithm>

#include "bench/crowd/rows.hpp"
#include "bench/edits/rows.hpp"
#include "bench/formats/rows.hpp"
#include "bench/graph/rows.hpp"
#include "bench/grid/rows.hpp"
#include "bench/iso/rows.hpp"
#include "bench/mesh/rows.hpp"
#include "bench/obstacles/rows.hpp"
#include "bench/report.hpp"

namespace {

using namespace wend::bench;

/// Each module's rows, in the order of the table.
constexpr std::array modules{mesh_rows,  game_map_rows, obstacle_rows, edit_rows,        grid_rows,
                             graph_rows, iso_rows,      crowd_rows,    crowd_scene_rows, format_rows};

struct Command {
    Options options;
    std::vector<std::string> only;
    bool check = false;
    bool json = false;
    bool list = false;
    bool quick = false;
};

void declare_flags(CLI::App& app, Command& command) {
    Options& options = command.options;
    app.option_defaults()->always_capture_default();
    app.add_flag("--check", command.check,
                 "Exit with 1 if a row misses its floor, or else with 2 if one is skipped");
    app.add_flag("--json", command.json, "Print JSON alone");
    app.add_flag("--list", command.list, "Name the rows and stop");
    app.add_flag("--quick", command.quick,
                 "A 128 m forest, 100 queries and one round: a check, not a figure");
    app.add_option("--only", command.only, "Rows to run, or groups such as game-maps, with commas between")
        ->delimiter(',');
    app.add_option("--data", options.data, "The folder of public maps")->envname("WEND_DATA");
    auto* level =
        app.add_option("--level", options.level, "A file of triangles to use in place of the forest");
    app.add_option("--scale", options.scale, "Metres for each unit of --level")->needs(level);
    app.add_option("--forest-size", options.forest_size, "Metres")
        ->check(CLI::Range(64, 2048))
        ->excludes(level);
    app.add_option("--rounds", options.rounds, "Times that the sides take turns")->check(CLI::Range(1, 1000));
    app.add_option("--queries", options.queries, "Of each kind")->check(CLI::Range(10, 1'000'000));
    app.add_option("--peer-tile", options.peer_tiles, "Recast's tile sizes to try, in metres")
        ->delimiter(',')
        ->check(CLI::IsMember({"8", "16", "32", "64", "128"}));
    app.add_option("--peer-cell-height", options.peer_cell_heights, "Recast's cell heights to try, in metres")
        ->delimiter(',')
        ->check(CLI::IsMember({"0.05", "0.1", "0.2"}));
}

void shrink_what_was_not_given(const CLI::App& app, Options& options) {
    if (app.count("--forest-size") == 0) options.forest_size = 128;
    if (app.count("--queries") == 0) options.queries = 100;
    if (app.count("--rounds") == 0) options.rounds = 1;
}

std::vector<Row> chosen_rows(const Command& command) {
    std::vector<Row> rows;
    for (const auto rows_of : modules) std::ranges::move(rows_of(command.options), std::back_inserter(rows));
    std::vector<std::string> names;
    std::ranges::transform(rows, std::back_inserter(names), &Row::name);
    // A name that is no row's stands for the rows that begin with it and a hyphen.
    const auto selects = [&](const std::string& name, const std::string& row) {
        return std::ranges::count(names, name) > 0 ? row == name : row.starts_with(name + '-');
    };
    for (const std::string& name : command.only) {
        if (std::ranges::any_of(names, [&](const std::string& row) { return selects(name, row); })) continue;
        throw std::runtime_error(fmt::format("no row is called '{}'; try {}", name, fmt::join(names, ", ")));
    }
    if (command.only.empty()) return rows;
    std::erase_if(rows, [&](const Row& row) {
        return std::ranges::none_of(command.only,
                                    [&](const std::string& name) { return selects(name, row.name); });
    });
    return rows;
}

/// Gives the exit code.
int run(const Command& command) {
    const std::vector<Row> rows = chosen_rows(command);
    if (command.list) {
        for (const Row& row : rows) fmt::print("{:<24}{}\n", row.name, row.title);
        return 0;
    }
    std::vector<Measured> results;
    for (const Row& row : rows) {
        if (!command.json) fmt::print(stderr, "measuring {}\n", row.name);
        results.push_back({&row, row.measure()});
    }
    fmt::print("{}", command.json ? to_json(results) : to_text(results));
    if (!command.check) return 0;
    const Check check = check_floors(results);
    std::fflush(stdout);
    if (!command.json) fmt::print(stderr, "{}", check.complaints);
    return check.exit_code;
}

}  // namespace

int main(int count, char** arguments) try {
    CLI::App app("Measures Wend beside its peers, in one run, and prints the ratios.", "wend-bench");
    Command command;
    declare_flags(app, command);
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& usage) {
        return app.exit(usage) == 0 ? 0 : 2;
    }
    if (command.quick) shrink_what_was_not_given(app, command.options);
    return run(command);
} catch (const std::exception& failure) {
    std::fprintf(stderr, "wend-bench: %s\n", failure.what());
    return 2;
}
