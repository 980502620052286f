// Paths where roads, mud or teleporters make some ways cheaper than others.
#include <fmt/format.h>

#include <cmath>
#include <deque>

#include "bench/mesh/game_maps.hpp"
#include "bench/mesh/measures.hpp"
#include "bench/over_maps.hpp"
#include "bench/peer/or_throw.hpp"

namespace wend::bench {
namespace {

using peer::or_throw;
using scenes::Tolls;

constexpr double mud_rate = 3;

NavMesh bake_with_tolls(const scenes::Level& level, const Tolls& tolls) {
    Ground ground = level.ground();
    const Box bounds = level.bounds();
    for (const std::vector<VecXZ>& patch : tolls.patches)
        or_throw(ground.add_footprint({patch, bounds.min.y - 1, bounds.max.y + 1, Tolls::patch_area}));
    NavMesh mesh = or_throw(bake(ground, {}, {.threads = 1}));
    Filter filter;
    or_throw(filter.set_cost(Tolls::patch_area, tolls.patch_rate));
    or_throw(mesh.set_filter(0, filter));
    or_throw(mesh.add_links(tolls.teleporters));
    or_throw(mesh.prepare());
    return mesh;
}

double cost_of_side(const Entry& side) { return value_of(side.figures, "cost"); }

/// Sets Wend against the quickest of Detour's settings whose paths are within a tenth of its cheapest.
Outcome against_cheap_paths(Outcome outcome) {
    const Entry wend = outcome.entries[0];
    const double quickest_ratio = outcome.ratio;
    const double quickest_cost = cost_of_side(outcome.rival());
    outcome.entries.erase(outcome.entries.begin());
    const double cheapest = cost_of_side(std::ranges::min(outcome.entries, {}, cost_of_side));
    std::erase_if(outcome.entries,
                  [&](const Entry& side) { return cost_of_side(side) > (1 + same_work) * cheapest; });
    outcome.entries.insert(outcome.entries.begin(), wend);
    outcome = judged_by(std::move(outcome), Statistic::mean);

    const double cost_ratio = cost_of_side(wend) / cost_of_side(outcome.rival());
    outcome.figures.push_back({"cost_ratio", cost_ratio});
    outcome.figures.push_back({"quickest_ratio", quickest_ratio});
    outcome.figures.push_back({"quickest_cost_ratio", cost_of_side(wend) / quickest_cost});
    outcome.condition = {"mean cost no greater and at least half, and at most a tenth dropped",
                         cost_ratio <= 1 && cost_ratio >= 0.5 && drops_few(outcome)};
    return outcome;
}

/// Detour's heuristic is the distance, whatever the costs. Where some are under 1 it runs both with them as
/// they are, which is quick, and with them scaled so that the least is 1, which finds cheap paths.
Outcome race_with_tolls(const scenes::Level& level, const Tolls& tolls,
                        std::span<const peer::RecastVariant> variants, const Options& options) {
    const NavMesh mesh = bake_with_tolls(level, tolls);
    std::deque<peer::RecastMesh> rivals;
    std::vector<Side> sides;
    sides.push_back({"Wend", peer::navigate(mesh), mesh.polygon_count()});
    for (const peer::RecastVariant variant : variants) {
        const peer::RecastMesh& rival = rivals.emplace_back(level, variant, tolls);
        const auto add_side = [&](double scale) {
            sides.push_back({fmt::format("Recast, {}, costs times {}", variant.name(), scale),
                             peer::navigate(rival, tolls, scale), rival.polygon_count()});
        };
        add_side(1);
        if (tolls.cheapest_rate() < 1) add_side(1 / tolls.cheapest_rate());
    }
    const peer::GroundPoints points(level);
    Outcome outcome = hold(cheap_paths_between(points), sides, options);
    return outcome.skipped.empty() ? against_cheap_paths(std::move(outcome)) : outcome;
}

/// On a few game maps as `paint` leaves them, and on a bare field that is strewn with small discs.
Outcome race_on_patches(Tolls (*paint)(const Box&), const Options& options) {
    if (options.data.empty()) return skip_without_data();
    const std::vector<peer::RecastVariant> variants = flat_variants(options);
    std::vector<MapOutcome> maps;
    double rate = 1;
    for (const std::string_view map : few_game_maps(options)) {
        const scenes::Level level = read_game_map(map, options);
        const Tolls tolls = paint(level.bounds());
        rate = tolls.patch_rate;
        maps.push_back({std::string(map), race_with_tolls(level, tolls, variants, options)});
    }
    const double side = options.quick() ? 64 : 200;
    scenes::Level field;
    field.add_floor({0, 0}, {side, side}, 0);
    const Tolls discs = scenes::discs_over(field.bounds(), {.rate = rate});
    maps.push_back({"field", race_with_tolls(field, discs, variants, options)});
    return over_maps(maps, "Detour's best on each map");
}

Tolls mud_over(const Box& bounds) {
    return scenes::discs_over(bounds,
                              {.rate = mud_rate, .area_each = 500, .least_radius = 2, .most_radius = 8});
}

/// Both sides have ground at the middle of a game map's tile.
Vec3 middle_of_tile(Vec3 point) {
    const auto middle = [](double metres) {
        return (std::floor(metres / metres_a_tile) + 0.5) * metres_a_tile;
    };
    return {middle(point.x), point.y, middle(point.z)};
}

}  // namespace

Outcome measure_road_costs(const Options& options) { return race_on_patches(scenes::roads_across, options); }

Outcome measure_mud_costs(const Options& options) { return race_on_patches(mud_over, options); }

Outcome measure_teleporters(const Options& options) {
    if (options.data.empty()) return skip_without_data();
    // Detour joins only the same or neighbouring tiles by a connection.
    peer::RecastVariant whole = flat_variants(options).front();
    whole.tile_size = 0;
    std::vector<MapOutcome> maps;
    for (const std::string_view map : few_game_maps(options)) {
        const scenes::Level level = read_game_map(map, options);
        const peer::GroundPoints points(level);
        const Tolls tolls = scenes::teleporters(options.quick() ? 100 : 1000, [&](Random& random) {
            return middle_of_tile(points.draw(random));
        });
        maps.push_back({std::string(map), race_with_tolls(level, tolls, {&whole, 1}, options)});
    }
    return over_maps(maps, "Detour's best on each map");
}

}  // namespace wend::bench
