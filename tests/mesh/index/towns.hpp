// Generated levels of several kinds, each large enough for the search index, in any turn and shift.
#pragma once

#include <numbers>
#include <numeric>

#include "mesh/park.hpp"
#include "support/seeds.hpp"

namespace wend::testing {

inline constexpr double town_side = 100;

/// Walls on a lattice, of which some are missing and most of the rest have a door.
inline void add_rooms(scenes::Level& level, Random& random, double pitch, double y,
                      std::uint32_t doors_in_ten) {
    const auto add_wall = [&](bool along_x, double across, double from, double to) {
        level.add_box(along_x ? Vec3{from, y, across} : Vec3{across, y, from},
                      along_x ? Vec3{to, y + 2.5, across + 0.3} : Vec3{across + 0.3, y + 2.5, to});
    };
    const int count = static_cast<int>(town_side / pitch);
    for (int wall = 0; wall < 2 * count * count; ++wall) {
        const int line = wall / 2 / count;
        const double from = wall / 2 % count * pitch;
        if (line == 0 || random.below(4) == 0) continue;
        const double width = random.below(10) < doors_in_ten ? random.between(1.2, 3) : 0;
        const double door = from + random.between(0.5, pitch - width - 0.5);
        add_wall(wall % 2 == 0, line * pitch, from, door);
        add_wall(wall % 2 == 0, line * pitch, door + width, from + pitch);
    }
}

/// By the seed: rooms, a maze, woods, or a deck over rooms with a flight of stairs at each end.
inline scenes::Level town(std::uint64_t seed) {
    Random random(seed);
    scenes::Level level;
    const double angle = seed / 4 % 2 == 0 ? 0 : random.between(0, 2 * std::numbers::pi);
    level.placement.rows = {{{std::cos(angle), 0, std::sin(angle), random.between(-300, 300)},
                             {0, 1, 0, 0},
                             {-std::sin(angle), 0, std::cos(angle), random.between(-300, 300)}}};
    level.add_floor({0, 0}, {town_side, town_side}, 0);
    if (seed % 4 == 2) {
        for (int i = 0; i < 250; ++i)
            level.add_trunk({random.between(0, 100), -1, random.between(0, 100)}, random.between(0.2, 1.5), 5,
                            6);
        return level;
    }
    add_rooms(level, random, seed % 4 == 1 ? 6.25 : 10, 0, seed % 4 == 1 ? 3 : 8);
    if (seed % 4 != 3) return level;
    level.add_floor({20, 0}, {80, town_side}, 4);
    level.add_stairs({12, 0, 12}, {20, 4, 15}, 16);
    level.add_ramp({80, 82}, {89, 85}, 4, 0);
    for (int i = 0; i < 40; ++i)
        level.add_trunk({random.between(24, 76), 4, random.between(0, 100)}, 1.5, 3, 4);
    return level;
}

/// Small tiles, so that a town lies in several blocks.
inline MeshSettings town_settings(std::uint64_t seed) {
    constexpr std::array sizes{5.0, 6.0, 7.0};
    return {.tile_size = sizes[seed % sizes.size()]};
}

inline NavMesh baked_town(std::uint64_t seed) { return baked(town(seed).ground(), town_settings(seed)); }

/// By how much costs exceed the least, in percent.
struct Excess {
    void add(double cost, double least) { all.push_back(least > 0 ? 100 * (cost / least - 1) : 0); }
    [[nodiscard]] double mean() const {
        return std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size());
    }
    [[nodiscard]] double tail() {
        std::ranges::sort(all);
        return all[all.size() * 99 / 100];
    }

    std::vector<double> all;
};

/// Each stretch that takes no link can be walked in a straight line, under a filter that bans links.
inline void expect_walkable(const NavMesh& mesh, const Route& route, int filter) {
    MeshQuery query(mesh);
    Route stretch;
    for (std::size_t i = 0; i + 1 < route.size(); ++i) {
        const RoutePoint& from = route.points()[i];
        const Vec3 to = route.points()[i + 1].position;
        if (from.link != RoutePoint::no_link) continue;
        ASSERT_EQ(query.find_path(from.position, to, stretch, {.filter = filter, .exact = true}),
                  PathStatus::complete);
        EXPECT_LE(plan_length(stretch), std::hypot(to.x - from.position.x, to.z - from.position.z) + 1e-3);
    }
}

}  // namespace wend::testing
