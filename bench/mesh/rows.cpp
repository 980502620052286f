#include "bench/mesh/rows.hpp"

#include "bench/mesh/measures.hpp"

namespace wend::bench {

std::vector<Row> mesh_rows(const Options& options) {
    const auto site = std::make_shared<std::optional<Site>>();
    const auto on_site = [&](Outcome (*measure)(Site&)) {
        return [=] { return measure(site->has_value() ? site->value() : site->emplace(options)); };
    };
    const auto alone = [&](Outcome (*measure)(const Options&)) {
        return [=] { return options.level.empty() ? measure(options) : skip("does not apply to --level"); };
    };
    return {
        {"bake", "bake from triangles, height error no worse", 6, 15, on_site(measure_bake)},
        {"bake-levels", "bake the public levels, geometric mean", 4, 8, alone(measure_public_bakes)},
        {"bake-slowest", "bake the public level that gains least", 2, 4, alone(measure_slowest_bake)},
        {"threads", "two threads against one", 1.6, 1.9, on_site(measure_threads)},
        {"file-size", "times smaller a file, without any search index", 2, 4, on_site(measure_file_size)},
        {"nearest", "nearest walkable point", 1, 2, on_site(measure_nearest)},
        {"straight", "20 m raycast from a snapped point", 1.1, 2, on_site(measure_raycast)},
        {"short-paths", "paths between points 5 to 30 m apart", 1, 2, on_site(measure_short_paths)},
        {"long-paths", "paths between any two points, mean length no greater", 10, 30,
         on_site(measure_long_paths)},
        {"level-paths", "the same on the public levels, geometric mean", 2, 4, alone(measure_public_paths)},
        {"exact-paths", "exact paths between any two points", 0.5, 2, on_site(measure_exact_paths)},
        {"exact-tail", "their 99th percentile", 0.6, 5, on_site(measure_exact_tail)},
        {"exact-aurora", "exact paths on aurora-merged, against A* on its grid", 35, 100,
         alone(measure_exact_against_grid)},
        {"costs-roads", "paths with roads at cost 0.5", 3, 10, alone(measure_road_costs)},
        {"costs-mud", "paths with mud at cost 3", 3, 10, alone(measure_mud_costs)},
        {"costs-teleporters", "paths with 1,000 teleporters", 3, 10, alone(measure_teleporters)},
        {"edited-paths", "time for paths after 1,000 random edits, against a fresh bake", 1.5, 1.1,
         on_site(measure_edited_paths), Row::Better::lower},
        {"excess-mean", "percent that ordinary paths are too long, at worst", 0.2, 0.1,
         on_site(measure_mean_excess), Row::Better::lower},
        {"excess-tail", "the same at the 99th percentile", 1.5, 1, on_site(measure_tail_excess),
         Row::Better::lower},
        {"index-time", "bake time with the search index, against without", 1.5, std::nullopt,
         on_site(measure_index_time), Row::Better::lower},
        {"index-size", "file size with the search index, against without", 2, std::nullopt,
         on_site(measure_index_size), Row::Better::lower},
        {"index-scaling", "time or memory to bake and prepare ten times the area", 12, std::nullopt,
         alone(measure_index_scaling), Row::Better::lower},
        {"unreachable", "unreachable goal, partial path included", 5, 40, on_site(measure_unreachable)},
        {"scaling-time", "bake time for ten times the area", 12, std::nullopt, alone(measure_time_scaling),
         Row::Better::lower},
        {"scaling-memory", "working memory for ten times the area", 2, std::nullopt,
         alone(measure_memory_scaling), Row::Better::lower},
        {"tile-in", "a tile brought in, checked, against an unchecked copy and addTile", 0.5, 1,
         on_site(measure_tile_loading)},
        {"open", "opening a world four forests wide, against loading it whole", 20, 200,
         alone(measure_opening)},
        {"laps", "memory on the tenth lap of a ring over that world", 1.01, std::nullopt, alone(measure_laps),
         Row::Better::lower},
    };
}

}  // namespace wend::bench
