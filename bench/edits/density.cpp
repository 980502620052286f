// The same edits among some obstacles or cheap links, and among ten times as many.
#include <fmt/format.h>
#include <wend/wend.hpp>

#include "bench/edits/growth.hpp"
#include "bench/peer/or_throw.hpp"
#include "bench/timing.hpp"
#include "scenes/countryside.hpp"

namespace wend::bench {
namespace {

using peer::or_throw;

using Meshes = std::array<NavMesh, 2>;  ///< The sparse one, then the dense.
/// Makes the edit with that number, gives the seconds that it took, and undoes it.
using Edit = std::function<double(NavMesh&, std::size_t)>;

constexpr std::size_t edit_count = 20;

/// The mean over the edits of each one's best time.
Entry compare(std::string name, Meshes& meshes, const Edit& edit, const Options& options) {
    const std::size_t edits = options.quick() ? 4 : edit_count;
    std::array<double, 2> seconds{};
    for (std::size_t number = 0; number < edits; ++number) {
        const std::array<Trial, 2> trials{[&] { return edit(meshes[0], number); },
                                          [&] { return edit(meshes[1], number); }};
        const std::vector<double> best = best_seconds(trials, options.rounds);
        for (std::size_t side = 0; side < 2; ++side) seconds[side] += best[side] / static_cast<double>(edits);
    }
    return growth_entry(std::move(name), seconds);
}

Ground flat_square(double side) {
    Ground ground;
    const std::array<float, 4> heights{};
    or_throw(ground.add_heightmap({.heights = heights, .columns = 2, .rows = 2, .spacing = {side, side}}));
    return ground;
}

Meshes bake_twice(const Ground& ground, const MeshSettings& settings = {}) {
    return {or_throw(bake(ground, settings)), or_throw(bake(ground, settings))};
}

/// The first `edit_count` obstacles are kept for the edits. The dense mesh gets all the rest, and the sparse
/// one the first tenth of those.
Meshes pile_up(Meshes meshes, std::span<const Obstacle> obstacles) {
    const std::span standing = obstacles.subspan(edit_count);
    for (const Obstacle& obstacle : standing.first(standing.size() / 10))
        or_throw(meshes[0].add_obstacle(obstacle));
    for (const Obstacle& obstacle : standing) or_throw(meshes[1].add_obstacle(obstacle));
    for (NavMesh& mesh : meshes) mesh.update();
    return meshes;
}

Edit adding(std::span<const Obstacle> obstacles) {
    return [=](NavMesh& mesh, std::size_t number) {
        ObstacleId id;
        const double seconds = seconds_of([&] {
            id = or_throw(mesh.add_obstacle(obstacles[number]));
            return mesh.update();
        });
        or_throw(mesh.remove_obstacle(id));
        mesh.update();
        return seconds;
    };
}

/// From one edit's place to the next one's.
Edit moving(std::span<const Obstacle> obstacles) {
    return [=](NavMesh& mesh, std::size_t number) {
        const ObstacleId id = or_throw(mesh.add_obstacle(obstacles[number]));
        mesh.update();
        const double seconds = seconds_of([&] {
            or_throw(mesh.move_obstacle(id, obstacles[(number + 1) % edit_count]));
            return mesh.update();
        });
        or_throw(mesh.remove_obstacle(id));
        mesh.update();
        return seconds;
    };
}

/// Each on a side of its own of a 2 m grid, over the 64 m square that starts at `corner` on both axes.
std::vector<Obstacle> wall_pieces(const scenes::Countryside& land, double corner, std::size_t standing) {
    std::vector<Obstacle> walls;
    for (int z = 0; z < 64; z += 2) {
        for (int x = 0; x < 64; x += 2) {
            const Vec3 sunk{0, 1, 0};
            walls.emplace_back(Block{land.on_ground(corner + x + 1, corner + z) - sunk, {2, 4, 0.3}});
            walls.emplace_back(Block{land.on_ground(corner + x, corner + z + 1) - sunk, {0.3, 4, 2}});
        }
    }
    Random random(1);
    for (auto left = static_cast<std::uint32_t>(walls.size()); left > 1; --left)
        std::swap(walls[left - 1], walls[random.below(left)]);
    walls.resize(edit_count + standing);
    return walls;
}

Vec3 place_in(double side, Random& random) {
    return {random.between(1, side - 1), 0, random.between(1, side - 1)};
}

/// Over a flat square. With `paint` they have five areas in turn, and otherwise they are solid.
std::vector<Obstacle> cylinders(double side, double radius, bool paint, std::size_t standing) {
    std::vector<Obstacle> made;
    for (Random random(1); made.size() < edit_count + standing;) {
        const int area = paint ? 2 + static_cast<int>(made.size() % 5) : 0;
        made.emplace_back(Cylinder{place_in(side, random) - Vec3{0, 1, 0}, radius, 3, area});
    }
    return made;
}

void compare_obstacles(std::size_t shrink, const Options& options, std::vector<Entry>& entries) {
    const scenes::Countryside land(1024);
    const Ground hills = land.ground(256, 448);
    const std::vector<Obstacle> walls = wall_pieces(land, 320, 500 / shrink);
    for (const double tile_size : {8, 16, 32}) {
        Meshes meshes =
            pile_up(bake_twice(hills, {.walker = {.radius = 0.3}, .tile_size = tile_size}), walls);
        entries.push_back(
            compare(fmt::format("a wall added, {} m tiles", tile_size), meshes, adding(walls), options));
    }
    const std::vector<Obstacle> discs = cylinders(32, 3, true, 500 / shrink);
    Meshes painted = pile_up(bake_twice(flat_square(32)), discs);
    entries.push_back(compare("a disc of paint moved", painted, moving(discs), options));
    const std::vector<Obstacle> posts = cylinders(64, 0.2, false, 3000 / shrink);
    Meshes staked = pile_up(bake_twice(flat_square(64)), posts);
    entries.push_back(compare("a post moved", staked, moving(posts), options));
}

/// Closes and opens one that is there, many times, since once may be too quick for the clock.
double toggle_link(NavMesh& mesh, std::size_t number) {
    constexpr int toggles = 20;
    const double start = thread_seconds();
    for (int toggle = 0; toggle < toggles; ++toggle) mesh.set_link_open(edit_count + number, toggle % 2 == 1);
    return (thread_seconds() - start) / toggles;
}

/// Teleporters that cost 1 m, between any two points of a flat square.
void compare_links(std::size_t shrink, const Options& options, std::vector<Entry>& entries) {
    const double side = options.quick() ? 128 : 800;
    std::vector<Link> links;
    for (Random random(2); links.size() < edit_count + 5000 / shrink;)
        links.push_back(
            {.from = place_in(side, random), .to = place_in(side, random), .id = links.size(), .cost = 1});
    Meshes meshes = bake_twice(flat_square(side));
    const std::span standing = std::span(links).subspan(edit_count);
    or_throw(meshes[0].add_links(standing.first(standing.size() / 10)));
    or_throw(meshes[1].add_links(standing));
    const Edit add_link = [&](NavMesh& mesh, std::size_t number) {
        const double start = thread_seconds();
        or_throw(mesh.add_link(links[number]));
        const double seconds = thread_seconds() - start;
        or_throw(mesh.remove_link(links[number].id));
        return seconds;
    };
    const std::vector<Obstacle> crates = cylinders(side, 1, false, 0);
    entries.push_back(compare("a cheap link added", meshes, add_link, options));
    entries.push_back(compare("a cheap link toggled", meshes, toggle_link, options));
    entries.push_back(compare("an obstacle added among cheap links", meshes, adding(crates), options));
}

}  // namespace

Outcome measure_edit_density(const Options& options) {
    const std::size_t shrink = options.quick() ? 10 : 1;
    std::vector<Entry> entries;
    compare_obstacles(shrink, options, entries);
    compare_links(shrink, options, entries);
    return worst_growth(entries);
}

}  // namespace wend::bench
