// What a tile's indexes find, against looking at everything.
#include "mesh/tile/tile_search.hpp"

#include <gtest/gtest.h>
#include <wend/wend.hpp>

#include "mesh/world/mesh_data.hpp"
#include "scenes/forest.hpp"

namespace wend::testing {
namespace {

using detail::Access, detail::MeshData, detail::Tile, detail::Place, detail::Edge, detail::Rect,
    detail::Point;
using detail::Barrier, detail::BarrierBounds, detail::Barriers;

/// Woods on both sides of the origin, with a flat roof over part of them.
NavMesh roofed_woods() {
    scenes::Level level = scenes::forest(64);
    level.add_floor({-20, -20}, {30, 30}, 40);
    return bake(level.ground()).value();
}

/// On whole quanta half the time, where bounds are most easily taken wrongly.
Rect draw_rect(Random& random, const Rect& within) {
    const auto along = [&](double low, double high) {
        const double quanta = random.between(low, high);
        return random.below(2) == 0 ? quanta : 64.0 * detail::floor_to_int(quanta / 64);
    };
    Rect rect;
    for (int corner = 0; corner < 2; ++corner)
        rect.include({along(within.min.x, within.max.x), along(within.min.z, within.max.z)});
    return rect;
}

std::vector<std::uint32_t> polygons_touching(const Tile& tile, const Rect& rect) {
    std::vector<std::uint32_t> found;
    for (std::uint32_t polygon = 0; polygon < tile.faces.size(); ++polygon) {
        if (!tile.faces[polygon].bounds().within(rect).empty()) found.push_back(polygon);
    }
    return found;
}

TEST(TileSearch, FindsEachPolygonThatARectangleTouchesOnce) {
    const NavMesh mesh = roofed_woods();
    const MeshData& data = Access::data(mesh);
    Random random(1);
    for (const Tile* tile : data.tiles().in_order()) {
        for (int trial = 0; trial < 300; ++trial) {
            const Rect rect = draw_rect(random, data.layout.extent_of(tile->shape.coord).grown(200));
            std::vector<std::uint32_t> found;
            for_each_polygon(*tile, rect, [&](Place place) { found.push_back(place.polygon); });
            std::ranges::sort(found);
            ASSERT_EQ(found, polygons_touching(*tile, rect));
        }
    }
}

TEST(TileSearch, ALevelFaceHasItsSurfacesHeight) {
    const NavMesh mesh = roofed_woods();
    const MeshData& data = Access::data(mesh);
    int level_faces = 0;
    data.for_each_kept_polygon([&](Place place) {
        if (place.face().level == detail::uneven) return;
        ++level_faces;
        const Tile& tile = *place.tile;
        for (const Edge& edge : place.edges()) {
            EXPECT_EQ(place.height(edge.start(), data.layout),
                      surface_height(tile.shape, tile.surface_of(place.polygon),
                                     edge.start() - tile.origin.vec(), data.layout));
        }
    });
    EXPECT_GT(level_faces, 0);
}

Barrier draw_barrier(Random& random, std::uint32_t longest) {
    const auto up_to = [&](std::uint32_t most) { return static_cast<std::int32_t>(random.below(most)); };
    const Point from{up_to(40'000) - 4'000, up_to(40'000) - 4'000};
    const std::int32_t foot = up_to(400) - 200;
    return {.from = from,
            .to = {from.x + up_to(longest), from.z - up_to(longest)},
            .low = {foot, foot + up_to(5)},
            .high = {foot + 10, foot + 10 + up_to(200)}};
}

TEST(TileSearch, FindsTheBarriersInSomeBoundsInOrder) {
    Random random(2);
    Barriers barriers(std::pmr::get_default_resource());
    for (int count = 1; count <= 1100; ++count) {
        barriers.add(draw_barrier(random, 2'000));
        const BarrierBounds near(draw_barrier(random, 15'000));
        std::vector<const Barrier*> wanted;
        for (const Barrier& barrier : barriers.all()) {
            if (BarrierBounds(barrier).meets(near)) wanted.push_back(&barrier);
        }
        std::vector<const Barrier*> found;
        barriers.for_each_in(near, [&](const Barrier& barrier) { found.push_back(&barrier); });
        ASSERT_EQ(found, wanted) << count;
    }
}

}  // namespace
}  // namespace wend::testing
