#pragma once

#include "bench/mesh/contest.hpp"

namespace wend::bench {

/// Each side's entry has `millis`, `polygons` and `walkable_area`.
Outcome race_bakes(Site& site, int rounds);
/// Complete paths between the ends that the contest draws. It has the figure `length_ratio`, Wend's over the
/// rival's, which must be at most 1.
Outcome race_paths(Site& site, Contest contest);
/// The same between any two points. A site runs each race once, whatever is judged.
Outcome race_long_paths(Site& site, bool exact, Statistic judged = Statistic::mean);
/// The same for a larger body, on a site whose variants of Recast are for that radius. `cold_ratio` is
/// Wend's first pass over the queries against its second.
Outcome race_wide_paths(Site& site, double radius);
/// Complete paths between any two of the points, which must outlive it. Their answer is their `cost`.
Contest cheap_paths_between(const peer::GroundPoints& points);
/// The mesh's bytes after five sizes have been all over it, against those after its own walker alone.
Outcome measure_size_memory(Site& site);

Outcome measure_bake(Site& site);
Outcome measure_public_bakes(const Options& options);
Outcome measure_slowest_bake(const Options& options);
Outcome measure_threads(Site& site);
Outcome measure_file_size(Site& site);
Outcome measure_time_scaling(const Options& options);
Outcome measure_memory_scaling(const Options& options);
Outcome measure_index_scaling(const Options& options);

Outcome measure_nearest(Site& site);
Outcome measure_raycast(Site& site);
Outcome measure_short_paths(Site& site);
Outcome measure_long_paths(Site& site);
Outcome measure_unreachable(Site& site);
Outcome measure_public_paths(const Options& options);
Outcome measure_exact_paths(Site& site);
Outcome measure_exact_tail(Site& site);

Outcome measure_road_costs(const Options& options);
Outcome measure_mud_costs(const Options& options);
Outcome measure_teleporters(const Options& options);
Outcome measure_edited_paths(Site& site);

Outcome measure_exact_against_grid(const Options& options);
/// Percent by which ordinary paths are longer than exact ones, on the worst mesh and kind of path.
Outcome measure_mean_excess(Site& site);
Outcome measure_tail_excess(Site& site);
Outcome measure_index_time(Site& site);
Outcome measure_index_size(Site& site);

Outcome measure_tile_loading(Site& site);
Outcome measure_opening(const Options& options);
Outcome measure_laps(const Options& options);

}  // namespace wend::bench
