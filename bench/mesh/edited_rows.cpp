// Whether paths stay as quick on a mesh that has been much edited.
#include <cmath>

#include "bench/mesh/edit_history.hpp"
#include "bench/mesh/game_maps.hpp"
#include "bench/mesh/measures.hpp"
#include "bench/over_maps.hpp"
#include "bench/timing.hpp"

namespace wend::bench {
namespace {

/// The mean of the first paths on a mesh, which pay for any work that the edits put off.
double first_paths_micros(peer::Navigator& navigator, const peer::GroundPoints& points) {
    constexpr int count = 100;
    Random random(8);
    const double start = thread_seconds();
    for (int query = 0; query < count; ++query) {
        const Vec3 from = points.draw(random);
        navigator.find_path(from, points.draw(random));
    }
    return (thread_seconds() - start) * 1e6 / count;
}

Outcome race_edited(const scenes::Level& level, const Options& options) {
    const peer::GroundPoints points(level);
    EditHistory history(level, points);
    const int edits = options.quick() ? 100 : 1000;
    const double start = thread_seconds();
    for (int edit = 0; edit < edits; ++edit) history.edit();
    const double edit_micros = (thread_seconds() - start) * 1e6 / edits;

    const NavMesh fresh = history.bake_afresh();
    std::vector<Side> sides;
    sides.push_back({"edited", peer::navigate(history.mesh()), history.mesh().polygon_count()});
    sides.push_back({"freshly baked", peer::navigate(fresh), fresh.polygon_count()});
    const double first_edited = first_paths_micros(*sides[0].navigator, points);
    const double first_fresh = first_paths_micros(*sides[1].navigator, points);
    Outcome outcome = hold(cheap_paths_between(points), sides, options);
    if (!outcome.skipped.empty()) return outcome;

    outcome.ratio = 1 / outcome.ratio;
    for (Figure& figure : outcome.figures) {
        if (figure.name.ends_with("_ratio")) figure.value = 1 / figure.value;
    }
    const double cost_ratio =
        value_of(outcome.entries[0].figures, "cost") / value_of(outcome.rival().figures, "cost");
    outcome.figures.push_back({"first_paths_ratio", first_edited / first_fresh});
    outcome.figures.push_back({"cost_ratio", cost_ratio});
    outcome.figures.push_back({"edit_micros", edit_micros});
    outcome.condition = {"mean costs within 2%, and at most a tenth dropped",
                         std::abs(cost_ratio - 1) <= 0.02 && drops_few(outcome)};
    return outcome;
}

}  // namespace

Outcome measure_edited_paths(Site& site) {
    const Options& options = site.options();
    std::vector<MapOutcome> maps{{site.forest() ? "forest" : "level", race_edited(site.level(), options)}};
    if (site.forest() && !options.data.empty()) {
        for (const std::string_view map : few_game_maps(options))
            maps.push_back({std::string(map), race_edited(read_game_map(map, options), options)});
    }
    Outcome outcome = over_maps(maps, "the same world freshly baked, on the worst map");
    for (const MapOutcome& one : maps) outcome.ratio = std::max(outcome.ratio, one.outcome.ratio);
    return outcome;
}

}  // namespace wend::bench
