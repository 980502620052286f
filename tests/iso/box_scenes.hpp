// Generated scenes of boxes, for the depth order's tests, golden cases and benchmark.
#pragma once

#include <wend/base/random.hpp>
#include <wend/iso/depth_sorter.hpp>

#include <vector>

namespace wend::box_scenes {

struct Solid {
    double gx = 0, gy = 0, w = 1, d = 1;
    double height = 0, base = 0;
};

using Scene = std::vector<Solid>;
/// Makes `count` boxes, in shuffled order.
using Maker = Scene (*)(std::size_t count, Random& random);

// Footprints are disjoint.
Scene town(std::size_t count, Random& random);    ///< Buildings, fences and people of mixed sizes.
Scene mosaic(std::size_t count, Random& random);  ///< Rectangles of every shape that fill a square.
Scene tiles(std::size_t count, Random& random);   ///< A column on every tile.
Scene walls(std::size_t count, Random& random);   ///< Thin walls as long as the map, with people between.
Scene towers(std::size_t count, Random& random);  ///< The town, taller than the map is deep.
Scene points(std::size_t count, Random& random);  ///< People, in clumps that are far apart.

// Footprints overlap.
Scene stacks(std::size_t count, Random& random);   ///< Piles up to six high, each box within its support.
Scene floored(std::size_t count, Random& random);  ///< Flat tiles, with a town that pays no heed to them.
Scene crowd(std::size_t count, Random& random);    ///< People who jostle each other and the walls.
Scene jumble(std::size_t count, Random& random);   ///< Beams and posts through and over each other.

/// Clears the sorter and adds the scene.
void load(iso::DepthSorter& sorter, const Scene& scene);

}  // namespace wend::box_scenes
