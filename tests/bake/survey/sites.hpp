// Upright levels in metres, of many kinds, as people model them.
#pragma once

#include <wend/base/random.hpp>

#include <cmath>

#include "scenes/level.hpp"

namespace wend::testing {

/// Builds one level from a seed, at a turn of its own.
class Site {
public:
    explicit Site(std::uint64_t seed) : random_(seed) {
        const double angle = coin() ? pick(0, 3) * 1.5707963267948966 : any(0, 6.28);
        level.placement = scenes::turned(angle, {any(-50, 50), any(-20, 20), any(-50, 50)});
    }

    /// Storeys of rooms with doors, with or without a roof.
    void house() {
        const VecXZ room{any(3, 6), any(3, 6)};
        const int columns = pick(2, 5);
        const int rows = pick(std::max(2, columns - 1), columns + 1);
        const VecXZ size{room.x * columns, room.z * rows};
        const double height = any(2.4, 3.4);
        const int storeys = pick(1, columns / 2);
        const double thick = any(0.1, 0.25);
        for (int storey = 0; storey < storeys; ++storey) {
            const double y = storey * (height + 0.2);
            ground({0, 0}, size, y, storey > 0 || coin());
            for (int i = 0; i < (columns + 1) * (rows + 1); ++i) {
                const int row = i / (columns + 1);
                const int column = i % (columns + 1);
                const Vec3 corner{room.x * column, y, room.z * row};
                if (column < columns) wall(corner, {room.x, height, thick}, row % rows != 0);
                if (row < rows) wall(corner, {thick, height, room.z}, column % columns != 0);
            }
        }
        if (coin()) ground({0, 0}, size, storeys * (height + 0.2), true);
    }

    /// One to four storeys of one room, under a roof.
    void cottage() {
        const Vec3 size{any(3, 14), any(2.4, 3.4), any(3, 14)};
        const int storeys = pick(1, 4);
        const double thick = any(0.1, 0.4);
        const int door = pick(0, 3);
        for (int storey = 0; storey <= storeys; ++storey) {
            const double y = storey * (size.y + 0.2);
            ground({0, 0}, {size.x + thick, size.z + thick}, y, true);
            for (int side = 0; side < 2 && storey < storeys; ++side) {
                wall({0, y, side * size.z}, {size.x, size.y, thick}, door == side);
                wall({side * size.x, y, 0}, {thick, size.y, size.z}, door == side + 2);
            }
        }
    }

    /// Storeys of rooms with no front wall, as in a game that is seen from the side.
    void dolls_house() {
        const Vec3 room{any(3, 6), any(2.6, 3.6), any(2.5, 5)};
        const int columns = pick(2, 6);
        const int storeys = pick(2, 5);
        const bool doors = coin();
        wall({0, 0, -0.2}, {columns * room.x, storeys * room.y, 0.2}, false);
        for (int storey = 0; storey <= storeys; ++storey) {
            ground({0, 0}, {columns * room.x, room.z}, storey * room.y, true);
            for (int column = 0; column <= columns && storey < storeys; ++column)
                wall({column * room.x, storey * room.y, 0}, {0.15, room.y, room.z},
                     doors && column % columns != 0);
        }
    }

    /// Thin walls with no ceiling.
    void maze() {
        const int side = pick(4, 12);
        const double cell = any(1.2, 4);
        const double height = any(2, 4);
        const double thick = any(0.05, 0.2);
        ground({0, 0}, {side * cell, side * cell}, 0, coin());
        for (int i = 0; i < side * side; ++i) {
            const int row = i / side;
            wall({i % side * cell, 0, row * cell},
                 coin() ? Vec3{cell, height, thick} : Vec3{thick, height, cell}, false);
        }
    }

    /// Blocks of up to 600 m, some in tiers that are sunk in one another.
    void city() {
        const int side = pick(2, 8);
        const double lot = any(15, 150);
        const double tallest = lot * any(0.3, 4);
        const double sunk = coin() ? 0 : 5;
        ground({0, 0}, {side * lot, side * lot}, 0, coin());
        for (int i = 0; i < side * side; ++i) {
            const int row = i / side;
            const Vec3 corner{(i % side + 0.1) * lot, -sunk, (row + 0.1) * lot};
            const Vec3 size{lot * any(0.15, 0.8), tallest * any(0.3, 1) + sunk, lot * any(0.15, 0.8)};
            level.add_box(corner, corner + size);
            if (coin())
                level.add_box(corner + Vec3{size.x / 4, size.y - sunk, size.z / 4},
                              corner + Vec3{size.x / 2, size.y * 1.3, size.z / 2});
        }
    }

    /// From a field to 50 km of mountains, which may rise on the whole like a cliff.
    void terrain(double steepest_trend) {
        const int squares = pick(4, 24);
        const double spacing = std::round(std::pow(10, any(0, 3.3)));
        const double height = spacing * any(0, 4);
        const VecXZ waves{any(0.6, 1.5) / spacing, any(0.6, 1.5) / spacing};
        const double trend = any(0, steepest_trend);
        level.add_terrain({{0, 0},
                           {squares * spacing, squares * spacing},
                           spacing,
                           [=](double x, double z) {
                               return height * std::sin(x * waves.x) * std::sin(z * waves.z) + trend * x;
                           },
                           {}});
    }

    /// A quad, a block or a sealed room, of any size and proportion.
    void lone_shape() {
        const auto length = [&] { return std::pow(10, any(0.3, 3.7)); };
        const Vec3 size{length(), length(), length()};
        const int kind = pick(0, 2);
        if (kind == 0) level.add_floor({0, 0}, {size.x, size.z}, 0);
        if (kind == 1) level.add_box({}, size);
        if (kind == 2) level.add_room({}, size);
    }

    /// Landings one over another, inside some or all of four walls, perhaps with a bridge away from them.
    void tower() {
        const VecXZ size{any(2, 20), any(2, 20)};
        const int storeys = pick(3, 40);
        const double rise = any(2.5, 8);
        const double share = coin() ? 1 : any(0.2, 0.6);
        const bool slabs = coin();
        for (int storey = 0; storey <= storeys; ++storey) {
            const double from = storey % 2 * (1 - share) * size.x;
            ground({from, 0}, {from + (storey == 0 ? 1 : share) * size.x, size.z}, storey * rise, slabs);
        }
        enclose({size.x, storeys * rise, size.z});
        if (pick(0, 3) == 0) ground({size.x, 0}, {size.x + any(5, 40), 2}, pick(0, storeys) * rise, true);
    }

    /// A flight or a ramp between two landings, inside some or all of four walls.
    void stairwell() {
        const int steps = pick(6, 40);
        const Vec3 step{any(0.25, 0.32), any(0.15, 0.2), any(1, 3)};
        const double landing = any(1, 3);
        const Vec3 top{landing + steps * step.x, steps * step.y, step.z};
        const int kind = pick(0, 3);
        ground({0, 0}, {coin() ? landing : top.x + landing, step.z}, 0, coin());
        ground({top.x, 0}, {top.x + landing, step.z}, top.y, coin());
        if (kind == 0) level.add_stairs({landing, 0, 0}, top, steps);
        if (kind == 1) level.add_ramp({landing, 0}, {top.x, step.z}, 0, top.y);
        for (int i = 0; i < steps && kind > 1; ++i) {
            const Vec3 nose{landing + i * step.x, (i + 1) * step.y, 0};
            level.add_box(nose - Vec3{0, kind == 2 ? 0.04 : step.y, 0}, nose + Vec3{step.x, 0, step.z});
        }
        enclose({top.x + landing, top.y + 2.5, step.z});
        if (coin()) ground({0, 0}, {top.x + landing, step.z}, top.y + 2.7, true);
    }

    /// Ledges on a wall, as in a game that is seen from the side.
    void ledges() {
        const Vec3 size{any(10, 80), any(6, 40), any(1.5, 5)};
        wall({0, 0, -0.3}, {size.x, size.y, 0.3}, false);
        ground({0, 0}, {size.x, size.z}, 0, coin());
        for (int count = pick(1, 30); count > 0; --count) {
            const Vec3 corner{any(0, size.x - 4), any(1, size.y - 1), 0};
            level.add_box(corner, corner + Vec3{any(2, 8), any(0.2, 1), size.z});
        }
    }

    /// Sealed halls in a chain, with no ground outside them.
    void halls() {
        Vec3 corner;
        const double tallest = any(3, 15);
        for (int count = pick(1, 12); count > 0; --count) {
            const Vec3 size{any(2, 20), any(2.5, tallest), any(2, 20)};
            level.add_room(corner, corner + size);
            corner = corner + (coin() ? Vec3{size.x, any(-1, 1), 0} : Vec3{0, any(-1, 1), size.z});
        }
    }

    /// Walls of one or two faces and no thickness, with or without a ceiling.
    void screens() {
        const VecXZ size{any(2, 40), any(2, 40)};
        const Vec3 up{0, any(2, 30), 0};
        ground({0, 0}, size, 0, coin());
        const bool roofed = coin();
        if (roofed)
            level.add_quad(up, up + Vec3{size.x, 0, 0}, up + Vec3{size.x, 0, size.z},
                           up + Vec3{0, 0, size.z});
        // A tall hall with a roof and an open side has the very shape of a roofless room on its side.
        enclose({size.x, up.y, size.z}, roofed);
        for (int count = pick(0, 8); count > 0; --count) {
            const Vec3 from{any(0, size.x), 0, any(0, size.z)};
            const Vec3 to = coin() ? Vec3{any(0, size.x), 0, from.z} : Vec3{from.x, 0, any(0, size.z)};
            level.add_quad(from, to, to + up, from + up);
            if (coin()) level.add_quad(to, from, from + up, to + up);
        }
    }

    /// Solids that stand side by side on nothing.
    void blocks() {
        const Vec3 most{any(2, 60), any(2, 200), any(2, 60)};
        for (int count = pick(2, 12); count > 0; --count) {
            const Vec3 corner{any(0, 2 * most.x), 0, any(0, 2 * most.z)};
            level.add_box(corner, corner + Vec3{any(1, most.x), any(1, most.y), any(1, most.z)});
        }
    }

    scenes::Level level;

private:
    double any(double low, double high) { return random_.between(low, high); }
    int pick(int low, int high) { return low + static_cast<int>(random_.below(high - low + 1)); }
    bool coin() { return pick(0, 1) == 0; }

    void ground(VecXZ low, VecXZ high, double y, bool slab) {
        if (slab) level.add_box({low.x, y - 0.2, low.z}, {high.x, y, high.z});
        if (!slab) level.add_floor(low, high, y);
    }

    void wall(Vec3 corner, Vec3 size, bool door) {
        if (!door) {
            level.add_box(corner, corner + size);
            return;
        }
        const Vec3 along = size.x > size.z ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
        const double length = std::max(size.x, size.z);
        const double jamb = any(0.3, length - 1.2);
        level.add_box(corner, corner + size - along * (length - jamb));
        level.add_box(corner + along * jamb + Vec3{0, 2.1, 0}, corner + size - along * (length - jamb - 0.9));
        level.add_box(corner + along * (jamb + 0.9), corner + size);
    }

    /// The walls are solid, or else seen only from inside.
    void enclose(Vec3 size, bool wholly = false) {
        const std::array<Vec3, 4> corners{{{0, 0, 0}, {size.x, 0, 0}, {size.x, 0, size.z}, {0, 0, size.z}}};
        const bool solid = coin();
        const Vec3 up{0, size.y, 0};
        for (std::size_t i = 0; i < 4; ++i) {
            if (pick(0, 3) == 0 && !wholly) continue;
            const Vec3 from = corners[i];
            const Vec3 to = corners[(i + 1) % 4];
            if (solid)
                level.add_box(corners[i < 2 ? i : (i + 1) % 4] - Vec3{0.2, 0, 0.2}, (i < 2 ? to : from) + up);
            if (!solid) level.add_quad(from, to, to + up, from + up);
        }
    }

    Random random_;
};

}  // namespace wend::testing
