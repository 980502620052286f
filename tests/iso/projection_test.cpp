#include "iso/expect.hpp"

namespace wend::iso {
namespace {

TEST(Projection, MapsTheGridToTheWorldAndBack) {
    static_assert(tile_width == 64 && tile_height == 32 && half_tile_width == 32 && half_tile_height == 16);
    EXPECT_EQ(grid_to_world(3, 1), (Point{64, 64}));
    EXPECT_EQ(grid_to_world(3, 1, 40), (Point{64, 24}));
    EXPECT_EQ(grid_to_world_x(-2, 0.5), -80);
    EXPECT_EQ(grid_to_world_y(-2, 0.5), -24);
    EXPECT_EQ(world_to_grid(64, 64), (GridPoint{3, 1}));
    EXPECT_EQ(world_to_grid_x(-80, -24), -2);
    EXPECT_EQ(world_to_grid_y(-80, -24), 0.5);
}

TEST(Projection, RoundsTilesDownAndSurvivesAnyNumber) {
    EXPECT_EQ(world_to_tile(0, -1), (TilePos{-1, -1}));
    EXPECT_EQ(world_to_tile(0, 0), (TilePos{0, 0}));
    EXPECT_EQ(world_to_tile(-1, 0), (TilePos{-1, 0}));
    EXPECT_EQ(world_to_tile(nan, 0), (TilePos{0, 0}));
    EXPECT_EQ(world_to_tile(1e300, 0), (TilePos{INT32_MAX - 1, INT32_MIN}));
}

TEST(Projection, TakesOtherTileSizesAndAgreesWithTheRouteMetric) {
    const TileSize tile = TileSize::create(90, 52).value();
    EXPECT_EQ(grid_to_world(3, 1, 4, tile), (Point{90, 100}));
    EXPECT_EQ(tile_bounds(0, 0, 10, tile), (Rect{-45, -10, 45, 52}));
    Random random(1);
    for (int i = 0; i < 1000; ++i) {
        const double gx = random.between(-1000, 1000);
        const double gy = random.between(-1000, 1000);
        const Point world = grid_to_world(gx, gy, 0, tile);
        const GridPoint back = world_to_grid(world.x, world.y, tile);
        EXPECT_TRUE(is_near({back.gx, back.gy}, gx, gy));
        EXPECT_NEAR(Metric::isometric(90, 52).length({gx, 0, gy}), std::hypot(world.x, world.y), 1e-8);
    }
    for (const double bad : {0.0, -1.0, nan, inf}) {
        EXPECT_TRUE(refused(TileSize::create(bad, 32), "width"));
        EXPECT_TRUE(refused(TileSize::create(64, bad), "height"));
    }
}

TEST(Projection, GivesDepthsDiamondsAndBounds) {
    EXPECT_EQ(depth_of(2, 3), 5);
    EXPECT_EQ(depth_of(2, 3, 4, 1), 10);
    EXPECT_TRUE(is_edge_on(1, 2, 4, 5));
    EXPECT_TRUE(is_edge_on(0.1, 0.2, 0.3, 0.4));
    EXPECT_FALSE(is_edge_on(0, 0, 1, 0));
    EXPECT_FALSE(is_edge_on(0, 0, 1, -1));
    EXPECT_EQ(tile_diamond(3, 1), (std::array<Point, 4>{{{64, 64}, {96, 80}, {64, 96}, {32, 80}}}));
    EXPECT_EQ(footprint_bounds(2, 3, 2, 1, 40), (Rect{-64, 40, 32, 128}));
    EXPECT_EQ(tile_bounds(3, 1), (Rect{32, 64, 96, 96}));
    EXPECT_EQ(tile_bounds(3, 1, -8), (Rect{32, 64, 96, 104}));
}

TEST(IsoRect, IsHalfOpen) {
    const Rect rect = Rect::from_size(1, 2, 10, 20);
    EXPECT_EQ(rect, Rect::from_edges(1, 2, 11, 22));
    EXPECT_EQ(rect.width(), 10);
    EXPECT_EQ(rect.height(), 20);
    EXPECT_EQ(rect.center(), (Point{6, 12}));
    EXPECT_TRUE(rect.contains(1, 2));
    EXPECT_FALSE(rect.contains(11, 2));
    EXPECT_FALSE(rect.contains(1, 22));
    EXPECT_TRUE(rect.intersects({10.5, 21.5, 30, 30}));
    EXPECT_FALSE(rect.intersects({11, 2, 30, 30}));
    EXPECT_FALSE(rect.intersects({1, -5, 11, 2}));
    EXPECT_FALSE(rect.intersects({5, 5, 5, 5}));
    EXPECT_EQ(rect.expanded(2), (Rect{-1, 0, 13, 24}));
    EXPECT_TRUE(rect.expanded(-5).is_empty());
}

TEST(IsoRect, AccumulatesFromEmpty) {
    EXPECT_TRUE(Rect::empty().expanded(1e9).is_empty());
    EXPECT_TRUE((Rect{0, 0, nan, 1}).is_empty());
    EXPECT_EQ(Rect::empty().width(), 0);
    const Rect rect{1, 2, 3, 4};
    EXPECT_FALSE(rect.is_empty());
    EXPECT_EQ(Rect::empty().united(rect), rect);
    EXPECT_EQ(rect.united(Rect::empty()), rect);
    EXPECT_EQ(rect.united({-1, 3, 2, 9}), (Rect{-1, 2, 3, 9}));
    EXPECT_EQ(Rect::empty().united({1, 2, 1, 2}).united({3, 4, 3, 4}), rect);
}

TEST(Picking, OutlinesABoxClockwiseFromItsNorthTop) {
    const std::array<Point, 6> outline =
        box_silhouette(camera_with(), 0, 0, {.w = 2, .d = 1, .height_px = 40});
    EXPECT_EQ(
        outline,
        (std::array<Point, 6>{{{400, 260}, {464, 292}, {464, 332}, {432, 348}, {368, 316}, {368, 276}}}));
    EXPECT_TRUE(point_in_polygon(410, 300, outline));
    EXPECT_FALSE(point_in_polygon(460, 265, outline));
    EXPECT_FALSE(point_in_polygon(370, 345, outline));
    const std::array<Point, 6> moved = box_silhouette(camera_with({.zoom = 2}), 1, 0, {1, 1, 2, 1, 10, 40});
    EXPECT_EQ(moved[0], (Point{464, 296}));
    EXPECT_EQ(moved[3], (Point{528, 472}));
}

TEST(Picking, TestsConcaveAndDegeneratePolygons) {
    const std::array<Point, 5> notched{{{0, 0}, {4, 0}, {4, 4}, {2, 2}, {0, 4}}};
    EXPECT_TRUE(point_in_polygon(1, 2, notched));
    EXPECT_TRUE(point_in_polygon(3.5, 3, notched));
    EXPECT_FALSE(point_in_polygon(2, 3, notched));
    EXPECT_FALSE(point_in_polygon(-1, 2, notched));
    EXPECT_FALSE(point_in_polygon(nan, 1, notched));
    EXPECT_FALSE(point_in_polygon(0, 0, {}));
    EXPECT_FALSE(point_in_polygon(4, 2, std::span(notched).subspan(1, 2)));
}

TEST(Picking, GivesEachPixelToOneTile) {
    const Camera camera = camera_with();
    for (int sy = 268; sy < 332; ++sy) {
        for (int sx = 360; sx < 440; sx += 2) {
            int diamonds = 0;
            Footprint{-3, -3, 6, 6}.for_each_tile([&](TilePos tile) {
                const bool picked = screen_to_tile(camera, sx, sy) == tile;
                EXPECT_EQ(point_in_tile(camera, sx, sy, tile.x, tile.y), picked);
                EXPECT_EQ(point_in_tile(camera, sx, sy - 50, tile.x, tile.y, 50), picked);
                diamonds += point_in_polygon(sx - 400, sy - 300, tile_diamond(tile.x, tile.y)) ? 1 : 0;
            });
            ASSERT_EQ(diamonds, 1) << sx << ", " << sy;
        }
    }
}

}  // namespace
}  // namespace wend::iso
