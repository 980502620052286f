#include "mesh/tile/stitcher.hpp"

#include <tuple>

#include "mesh/streamed.hpp"

namespace wend::testing {
namespace {

auto facts_of_edge(const detail::Edge& edge) {
    return std::tuple(edge.from, edge.tile, edge.polygon, edge.portal, edge.vertex, edge.area,
                      int{edge.crossings}, bool{edge.into_pocket}, edge.flags);
}

void expect_as_if_stitched_once(const detail::MeshData& mesh, const detail::Tile& tile) {
    const auto fresh = mesh.make_tile(tile.shape);
    fresh->slot = tile.slot;
    detail::Neighbors neighbors{};
    for (int side = 0; side < detail::side_count; ++side)
        neighbors[side] = mesh.tiles().find(detail::beside(tile.shape.coord, side));
    detail::Stitcher(mesh.layout, &mesh.memory).stitch(*fresh, neighbors, 0);

    const auto ring = [](const detail::Face& face) { return std::pair(face.first_edge, face.edge_count); };
    EXPECT_TRUE(std::ranges::equal(tile.faces, fresh->faces, {}, ring, ring));
    EXPECT_TRUE(std::ranges::equal(tile.edges, fresh->edges, {}, facts_of_edge, facts_of_edge));
    EXPECT_EQ(tile.borders, fresh->borders);
    EXPECT_EQ(tile.portal_count, fresh->portal_count);
    EXPECT_EQ(tile.vertex_count, fresh->vertex_count);
    EXPECT_EQ(tile.edges.capacity(), fresh->edges.capacity());
    EXPECT_EQ(tile.borders.capacity(), fresh->borders.capacity());
}

TEST(Stitcher, LeavesNoTraceOfTheOrderInWhichNeighboursCameAndWent) {
    for (const double tile_size : {4.0, 8.0}) {
        Ground ground = clutter(3, 120).ground();
        add_rectangle(ground, {5, 3}, {17, 26}, 2);
        const NavMesh whole = baked(ground, {.tile_size = tile_size});
        Pack pack(whole);
        NavMesh mesh = pack.open();
        const detail::MeshData& data = detail::Access::data(mesh);
        const Box box = whole.bounds();
        Random random(1);
        for (int step = 0; step < 200 && !HasFailure(); ++step) {
            const Vec3 point{random.between(box.min.x, box.max.x), 0, random.between(box.min.z, box.max.z)};
            keep_round(mesh, point, random.between(0, 12), random.between(12, 40));
            data.tiles().for_each([&](const detail::Tile& tile) { expect_as_if_stitched_once(data, tile); });
        }
    }
}

}  // namespace
}  // namespace wend::testing
