#include "fuzz/seed_meshes.hpp"

#include <wend/bake/bake.hpp>

#include "scenes/level.hpp"

namespace wend::fuzz {

Ground yard_ground() {
    scenes::Level level;
    level.add_floor({0, 0}, {8, 8}, 0);
    level.add_floor({8, 0}, {12, 4}, 0, 3);
    level.add_floor({8, 4}, {12, 8}, 0);
    level.add_ramp({1, 1}, {7, 3}, 0, 3, 2);
    level.add_box({5, 0, 5}, {6, 2, 6});
    Ground ground = level.ground();
    ground.add_link({.from = {6.4, 2.7, 2}, .to = {10, 0, 6}, .id = 1, .two_way = false, .cost = 2}).value();
    ground.add_link({.from = {2, 0, 6}, .to = {7, 0, 7}, .id = 2}).value();
    return ground;
}

NavMesh yard_mesh() { return bake(yard_ground(), {.tile_size = 4}, {.threads = 1}).value(); }

NavMesh modelled_mesh() {
    const std::vector<Vec3> corners{{0, 0, 0}, {0, 0, 6}, {4, 0, 6}, {4, 0.2, 0}, {8, 3, 6}, {8, 3, 3},
                                    {8, 3, 9}, {0, 3, 9}, {0, 3, 7}, {1, 3, 1},   {1, 3, 4}, {3, 3, 2}};
    const std::vector<std::uint32_t> indices{0, 1, 2, 3, 3, 2, 4, 5, 4, 8, 7, 6, 9, 10, 11};
    const std::vector<std::uint32_t> sizes{4, 4, 4, 3};
    const std::vector<std::uint8_t> areas{1, 2, 1, 1};
    const std::vector<PolygonFlags> flags{0, 0, 5, 0};
    const Link link{.from = {1, 3, 8}, .to = {1.5, 3, 2}, .id = 1};
    return NavMesh::from_polygons({.positions = std::span(corners),
                                   .indices = std::span(indices),
                                   .sizes = sizes,
                                   .areas = areas,
                                   .flags = flags,
                                   .links = {&link, 1}})
        .value();
}

NavMesh pillared_hall() {
    scenes::Level level;
    Random random(1);
    level.add_floor({0, 0}, {32, 32}, 0);
    for (int x = 2; x < 31; x += 2) {
        for (int z = 2; z < 31; z += 2)
            level.add_trunk({x + random.between(0, 0.5), 0, z + random.between(0, 0.5)}, 0.2, 3, 5);
    }
    level.add_box({15, 0, 0}, {15.5, 3, 26});
    return bake(level.ground(), {.tile_size = 16}, {.threads = 1}).value();
}

}  // namespace wend::fuzz
