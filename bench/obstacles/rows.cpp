#include "bench/obstacles/rows.hpp"

#include <wend/wend.hpp>

#include <algorithm>

#include "bench/obstacles/tile_cache.hpp"
#include "bench/peer/or_throw.hpp"
#include "bench/timing.hpp"
#include "scenes/forest.hpp"

namespace wend::bench {
namespace {

/// The best time for each obstacle to be added and cut. `add` gives what `remove` takes, and `has_ground`
/// is asked between the two.
template <class Add, class Remove, class HasGround>
void time_each_obstacle(std::span<const Vec3> places, Add add, Remove remove, HasGround has_ground,
                        std::vector<double>& micros, std::size_t& missed) {
    micros.resize(places.size(), std::numeric_limits<double>::infinity());
    missed = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const double start = thread_seconds();
        const auto obstacle = add(places[i] - Vec3{0, 0.5, 0});
        micros[i] = std::min(micros[i], (thread_seconds() - start) * 1e6);
        missed += has_ground(places[i]) ? 1 : 0;
        remove(obstacle);
    }
}

Outcome measure_obstacles(double tile_size, const Options& options) {
    if (!options.level.empty()) return skip("does not apply to --level");
    const scenes::Forest forest{static_cast<double>(options.forest_size)};
    const scenes::Level level = forest.level();
    NavMesh mesh = peer::or_throw(bake(level.ground(), {.tile_size = tile_size}));
    TileCache cache(level, {.tile_size = tile_size});
    const MeshQuery query(mesh);
    const auto has_ground = [&](Vec3 place) { return query.height_at(place).ok(); };
    const auto cache_has_ground = [&](Vec3 place) { return cache.has_ground(place); };
    std::vector<Vec3> places;
    for (Random random(7); places.size() < options.queries / 2;) {
        const VecXZ at{random.between(0, forest.size), random.between(0, forest.size)};
        const Vec3 place{at.x, forest.height(at.x, at.z), at.z};
        if (has_ground(place) && cache_has_ground(place)) places.push_back(place);
    }
    const auto add = [&](Vec3 base) {
        const ObstacleId id = peer::or_throw(mesh.add_obstacle(Cylinder{base, 1, 2.5}));
        mesh.update();
        return id;
    };
    const auto remove = [&](ObstacleId id) {
        peer::or_throw(mesh.remove_obstacle(id));
        mesh.update();
    };
    std::array<std::vector<double>, 2> micros;
    std::array<std::size_t, 2> missed{};
    for (int round = 0; round < options.rounds; ++round) {
        time_each_obstacle(places, add, remove, has_ground, micros[0], missed[0]);
        time_each_obstacle(
            places, [&](Vec3 base) { return cache.add({base, 1 + Walker{}.radius, 2.5}); },
            [&](unsigned obstacle) { cache.remove(obstacle); }, cache_has_ground, micros[1], missed[1]);
    }
    const auto entry = [&](const char* name, std::size_t side) {
        return Entry{name,
                     {{"mean_micros", mean(micros[side])},
                      {"median_micros", median(micros[side])},
                      {"left_walkable", static_cast<double>(missed[side])}}};
    };
    return {.ratio = mean(micros[1]) / mean(micros[0]),
            .against = "DetourTileCache",
            .entries = {entry("Wend", 0), entry("DetourTileCache", 1)},
            .condition = Condition{"no obstacle leaves its middle walkable", missed[0] == 0}};
}

}  // namespace

std::vector<Row> obstacle_rows(const Options& options) {
    return {
        {"obstacle-16", "one obstacle added, on 16 m tiles", 2, 10,
         [=] { return measure_obstacles(16, options); }},
        {"obstacle-32", "one obstacle added, on 32 m tiles", 2, 10,
         [=] { return measure_obstacles(32, options); }},
    };
}

}  // namespace wend::bench
