// Generated scenes of boxes, for the depth order's tests, golden cases and benchmark.
#pragma once

#include <wend/base/random.hpp>
#include <wend/iso/depth_sorter.hpp>

#include <cmath>
#include <vector>

namespace wend::box_scenes {

struct Solid {
    double gx = 0, gy = 0, w = 1, d = 1;
    double height = 0, base = 0;
};

using Scene = std::vector<Solid>;
/// Makes up to `count` boxes, in shuffled order.
using Maker = Scene (*)(std::size_t count, Random& random);

inline Scene shuffled(Scene scene, std::size_t count, Random& random) {
    scene.resize(count);
    for (auto i = static_cast<std::uint32_t>(count); i > 1; --i)
        std::swap(scene[i - 1], scene[random.below(i)]);
    return scene;
}

/// Tiles along a square that holds so many.
inline double side_for(std::size_t count) { return std::ceil(std::sqrt(static_cast<double>(count))); }

/// Rounded down to a binary fraction, so that sums are exact and sides can truly touch.
inline double snapped(double value) { return std::floor(value * 0x1p20) / 0x1p20; }

/// Cuts a square into plots by cutting a random one in two, again and again.
inline Scene plots(std::size_t count, double side, Random& random) {
    struct Part {
        Solid plot;
        std::size_t count;
    };
    Scene scene;
    std::vector<Part> parts{{{-side / 2, -side / 2, side, side}, count}};
    while (!parts.empty()) {
        Part first = parts.back();
        parts.pop_back();
        if (first.count <= 1) {
            scene.push_back(first.plot);
            continue;
        }
        Part second = first;
        first.count = 1 + random.below(static_cast<std::uint32_t>(first.count - 1));
        const double share = (static_cast<double>(first.count) + random.between(-0.4, 0.4)) /
                             static_cast<double>(second.count);
        second.count -= first.count;
        const bool across = random.unit() * (first.plot.w + first.plot.d) < first.plot.w;
        const auto size = across ? &Solid::w : &Solid::d;
        first.plot.*size = snapped(first.plot.*size * share);
        second.plot.*size -= first.plot.*size;
        second.plot.*(across ? &Solid::gx : &Solid::gy) += first.plot.*size;
        parts.push_back(first);
        parts.push_back(second);
    }
    return scene;
}

/// Somewhere in the plot, and no larger than it.
inline Solid placed_in(const Solid& plot, double w, double d, Random& random) {
    w = std::min(snapped(w), plot.w);
    d = std::min(snapped(d), plot.d);
    return {plot.gx + snapped(random.unit() * (plot.w - w)),
            plot.gy + snapped(random.unit() * (plot.d - d)),
            w,
            d,
            std::floor(random.between(8, 96)),
            plot.base + plot.height};
}

inline Solid furnish(const Solid& plot, Random& random) {
    switch (random.below(5)) {
        case 0:
            return placed_in(plot, plot.w, plot.d, random);
        case 1:
            return plot.w > plot.d ? placed_in(plot, plot.w, 0.25, random)
                                   : placed_in(plot, 0.25, plot.d, random);
        case 2:
            return placed_in(plot, 1, 1, random);
        default:
            return placed_in(plot, 0.3, 0.3, random);
    }
}

inline Scene level_tiles(std::size_t count) {
    const double side = side_for(count);
    Scene scene;
    for (std::size_t i = 0; i < count; ++i) {
        const double row = std::floor(static_cast<double>(i) / side);
        scene.push_back(
            {static_cast<double>(i) - row * side - std::floor(side / 2), row - std::floor(side / 2)});
    }
    return scene;
}

// In these scenes, footprints are disjoint.

/// Buildings, fences and people of mixed sizes.
inline Scene town(std::size_t count, Random& random) {
    Scene scene = plots(count, 2 * side_for(count), random);
    for (Solid& solid : scene) solid = furnish(solid, random);
    return shuffled(scene, count, random);
}

/// Rectangles of every shape that fill a square.
inline Scene mosaic(std::size_t count, Random& random) {
    Scene scene = plots(count, 2 * side_for(count), random);
    for (Solid& solid : scene) solid.height = random.below(200);
    return shuffled(scene, count, random);
}

/// A column on every tile.
inline Scene tiles(std::size_t count, Random& random) {
    Scene scene = level_tiles(count);
    for (Solid& solid : scene) solid.height = 8 * random.below(5);
    return shuffled(scene, count, random);
}

/// Thin walls as long as the map, with people between.
inline Scene walls(std::size_t count, Random& random) {
    const double length = static_cast<double>(count) / 8 + 4;
    Scene scene;
    for (double lane = 0; scene.size() < count; ++lane) {
        const double start = snapped(random.unit() * length / 2);
        const Solid wall{start, lane, snapped(random.between(0.25, 0.5) * length), 0.125, 64};
        const Solid person = placed_in({0, lane + 0.125, length, 0.875}, 0.3, 0.3, random);
        for (const Solid& solid : {wall, person}) {
            scene.push_back(solid);
            scene.push_back({-solid.gy - solid.d, solid.gx, solid.d, solid.w, solid.height});
        }
    }
    return shuffled(scene, count, random);
}

/// The town, taller than the map is deep.
inline Scene towers(std::size_t count, Random& random) {
    Scene scene = town(count, random);
    for (Solid& solid : scene) solid.height *= side_for(count);
    return scene;
}

/// People, in clumps that are far apart.
inline Scene points(std::size_t count, Random& random) {
    Scene scene = level_tiles(count);
    for (Solid& solid : scene) {
        solid = placed_in(solid, 0.3, 0.3, random);
        if (solid.gx >= 0) solid.gx += 1e7;
        if (solid.gy < 0) solid.gy -= 1e5;
    }
    return shuffled(scene, count, random);
}

// In these, they overlap.

/// Piles up to six high, each box within its support.
inline Scene stacks(std::size_t count, Random& random) {
    Scene scene;
    for (const Solid& plot : plots(count / 2 + 1, 2 * side_for(count / 2 + 1), random)) {
        Solid support = placed_in(plot, 3, 3, random);
        const std::uint32_t storeys = random.below(6);
        if (storeys == 0) support.height *= 6;
        scene.push_back(support);
        for (std::uint32_t storey = 0; storey < storeys; ++storey) {
            if (random.below(3) == 0) {  // Two side by side, of which the pile goes on from either.
                Solid other = support;
                other.w = support.w = snapped(support.w / 2);
                (random.below(2) == 0 ? other : support).gx += support.w;
                scene.push_back(placed_in(other, 1, 1, random));
            }
            const double share = random.below(2) == 0 ? 1 : 0.75;
            support = placed_in(support, support.w * share, support.d * share, random);
            scene.push_back(support);
        }
    }
    return shuffled(scene, std::min(count, scene.size()), random);
}

/// Flat tiles, with a town that pays no heed to them.
inline Scene floored(std::size_t count, Random& random) {
    Scene scene = level_tiles(count - count / 5);
    for (const Solid& solid : town(count / 5, random)) scene.push_back(solid);
    return shuffled(scene, count, random);
}

/// People who jostle each other and the walls.
inline Scene crowd(std::size_t count, Random& random) {
    Scene scene = town(count / 8, random);
    const double side = 2 * side_for(count / 8 + 1);
    while (scene.size() < count) {
        scene.push_back(placed_in({-side / 2, -side / 2, side, side}, 0.3, 0.3, random));
        scene.back().height = 40;
    }
    return shuffled(scene, count, random);
}

/// Beams and posts through and over each other.
inline Scene jumble(std::size_t count, Random& random) {
    const auto side = static_cast<std::uint32_t>(3 * side_for(count));
    Scene scene;
    while (scene.size() < count) {
        const std::uint32_t long_axis = random.below(4);
        const auto size = [&](std::uint32_t axis) { return 1.0 + random.below(axis == long_axis ? 10 : 2); };
        scene.push_back({random.below(side) / 2.0, random.below(side) / 2.0, size(0) / 2, size(1) / 2,
                         16 * size(2), 16.0 * random.below(5)});
    }
    return scene;
}

/// Clears the sorter and adds the scene.
inline void load(iso::DepthSorter& sorter, const Scene& scene) {
    sorter.clear();
    for (const Solid& solid : scene) {
        const iso::Added added = sorter.add(solid.gx, solid.gy, solid.w, solid.d, solid.height, solid.base);
        if (!added) added.error().abort();
    }
}

}  // namespace wend::box_scenes
