#include "scenes/demo.hpp"

#include <wend/base/maths.hpp>
#include <wend/base/random.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

#include "scenes/hills.hpp"

namespace wend::scenes {
namespace {

constexpr int valley_size = 80;
constexpr double stream_half_width = 2.5;
constexpr int ford_start = 56;  // Along z.
constexpr int ford_end = 64;

constexpr VecXZ court_min{44, 7};
constexpr VecXZ court_max{77, 43};
constexpr double court_level = 0.1;
constexpr double first_floor = 4;
constexpr double second_floor = 8;
constexpr double slab = 0.3;
constexpr double wall_thickness = 0.5;
constexpr double door_half_width = 1;
constexpr double door_height = 2.4;

double river_middle(double z) { return 31 + 4 * maths::sin(z / 10); }

double from_river(double x, double z) { return std::abs(x - river_middle(z)); }

double from_court(double x, double z) {
    return plan_distance(
        {x, 0, z}, {std::clamp(x, court_min.x, court_max.x), 0, std::clamp(z, court_min.z, court_max.z)});
}

double knoll(double x, double z, Vec3 top, double radius) {
    return top.y * (1 - smooth_step(0, radius, plan_distance({x, 0, z}, top)));
}

double valley_height(double x, double z) {
    const double rolling = 0.12 * hills(2 * x, 2 * z, 3) + knoll(x, z, {6, 5, 30}, 24) +
                           knoll(x, z, {66, 5, 70}, 22) + knoll(x, z, {4, 3, 74}, 16);
    const double wildness = smooth_step(2, 18, from_river(x, z)) * smooth_step(1, 16, from_court(x, z));
    return rolling * wildness - 0.6 * (1 - smooth_step(1, 6, from_river(x, z)));
}

Vec3 on_ground(double x, double z) { return {x, valley_height(x, z), z}; }

void add_river(Demo& made) {
    constexpr int reach = 2;  // Metres of river in one patch.
    for (int z = 0; z < valley_size; z += reach) {
        const VecXZ near{river_middle(z), static_cast<double>(z)};
        const VecXZ far{river_middle(z + reach), near.z + reach};
        const VecXZ half{stream_half_width, 0};
        const bool shallow = z >= ford_start && z < ford_end;
        made.patches.push_back(
            {{near - half, far - half, far + half, near + half}, -2, 1, shallow ? Demo::ford : Demo::water});
    }
}

void add_mud(Demo& made) {
    const auto add_pool = [&](double x, double z, double radius) {
        made.cylinders.push_back({on_ground(x, z) - Vec3{0, 4, 0}, radius, 8, Demo::mud});
    };
    add_pool(17, 52, 4.5);
    add_pool(14, 57, 3.5);
    add_pool(48, 66, 4);
    add_pool(45, 71, 3);
}

void add_trees(Demo& made) {
    Random random(5);
    std::vector<Vec3> taken{made.from};
    while (taken.size() <= 55) {
        const double x = random.between(3, valley_size - 3);
        const double z = random.between(3, valley_size - 3);
        const double radius = random.between(0.3, 0.75);
        const Vec3 foot = on_ground(x, z);
        const auto crowds = [&](Vec3 other) { return plan_distance(foot, other) < 4.5; };
        if (from_river(x, z) < 6 || from_court(x, z) < 4 || std::ranges::any_of(taken, crowds)) continue;
        taken.push_back(foot);
        made.cylinders.push_back({foot - Vec3{0, 1, 0}, radius, 7});
    }
}

/// Fills a box with a wall. `door` is the middle of a doorway, on the box's longer side.
void add_wall(Level& level, Vec3 min, Vec3 max, std::optional<double> door) {
    if (!door) {
        level.add_box(min, max, Demo::paving);
        return;
    }
    double Vec3::* const along = max.x - min.x > max.z - min.z ? &Vec3::x : &Vec3::z;
    const auto add_stretch = [&](double start, double end, double bottom) {
        Vec3 low{min.x, bottom, min.z};
        Vec3 high = max;
        low.*along = start;
        high.*along = end;
        if (low.y < high.y) level.add_box(low, high, Demo::paving);
    };
    add_stretch(min.*along, *door - door_half_width, min.y);
    add_stretch(*door - door_half_width, *door + door_half_width, min.y + door_height);
    add_stretch(*door + door_half_width, max.*along, min.y);
}

/// Where each wall has a doorway. North is -z.
struct Doors {
    std::optional<double> west;
    std::optional<double> east;
    std::optional<double> south;
};

void add_walls(Level& level, Vec3 min, Vec3 max, const Doors& doors) {
    add_wall(level, min, {min.x + wall_thickness, max.y, max.z}, doors.west);
    add_wall(level, {max.x - wall_thickness, min.y, min.z}, max, doors.east);
    add_wall(level, min, {max.x, max.y, min.z + wall_thickness}, std::nullopt);
    add_wall(level, {min.x, min.y, max.z - wall_thickness}, max, doors.south);
}

void add_deck(Level& level, VecXZ min, VecXZ max, double y, int area) {
    level.add_box({min.x, y - slab, min.z}, {max.x, y, max.z}, area);
}

void add_court(Level& level) {
    add_deck(level, court_min, court_max, court_level, Demo::paving);
    add_walls(level, {court_min.x, court_level, court_min.z}, {court_max.x, 2.4, court_max.z},
              {.east = 37, .south = 56});
    level.add_trunk({62, court_level, 36}, 0.7, 3, 12, Demo::paving);
}

void add_hall(Level& level) {
    add_walls(level, {47, court_level, 11}, {59, first_floor - slab, 27}, {.west = 15, .east = 23});
    add_wall(level, {47, court_level, 19}, {59, first_floor - slab, 19 + wall_thickness}, 53);
    add_deck(level, {47, 11}, {59, 27}, first_floor, Demo::timber);
    level.add_stairs({48, court_level, 27}, {56, first_floor, 30}, 16, Demo::timber);
    level.add_box({56, court_level, 27}, {59, first_floor, 30}, Demo::timber);
    add_deck(level, {59, 14}, {66, 17}, first_floor, Demo::timber);  // The bridge.
}

void add_tower(Level& level) {
    add_walls(level, {66, court_level, 11}, {75, first_floor - slab, 21}, {.south = 70.5});
    add_deck(level, {66, 11}, {75, 21}, first_floor, Demo::timber);
    add_walls(level, {66, first_floor, 11}, {75, second_floor - slab, 21}, {.west = 15.5, .south = 69});
    add_deck(level, {66, 11}, {75, 21}, second_floor, Demo::paving);
}

void add_balcony_and_spiral(Level& level) {
    add_deck(level, {66, 21}, {75, 30}, first_floor, Demo::timber);
    for (const double x : {66.5, 74.5}) {
        level.add_trunk({x, court_level, 29.5}, 0.3, first_floor - slab - court_level, 8, Demo::paving);
    }
    add_deck(level, {67.5, 21}, {70.5, 25}, second_floor, Demo::paving);
    level.placement = turned(tau / 2, {70.5, first_floor, 25.5});
    level.add_spiral_stairs({.rise = second_floor - first_floor, .turns = 0.75, .steps = 18}, Demo::paving);
    level.add_trunk({}, 0.5, 5.5, 12, Demo::paving);
    level.placement = {};
}

}  // namespace

Ground Demo::ground(std::pmr::memory_resource* memory) const {
    Ground made = level.ground(memory);
    for (const Cylinder& cylinder : cylinders) made.add_cylinder(cylinder).value();
    for (const Patch& patch : patches) {
        made.add_footprint({patch.points, patch.y_min, patch.y_max, patch.area}).value();
    }
    return made;
}

Demo demo() {
    Demo made{.from = on_ground(7, 9), .to = {73, second_floor, 13}};
    made.level.add_terrain({.min = {0, 0}, .max = {valley_size, valley_size}, .height = valley_height});
    add_river(made);
    add_mud(made);
    add_trees(made);
    add_court(made.level);
    add_hall(made.level);
    add_tower(made.level);
    add_balcony_and_spiral(made.level);
    return made;
}

}  // namespace wend::scenes
