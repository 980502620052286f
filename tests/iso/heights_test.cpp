#include "iso/expect.hpp"

namespace wend::iso {
namespace {

template <class Function>
TileGrid vertices_from(Function function) {
    TileGrid grid = TileGrid::create({.width = 17, .height = 17}).value();
    grid.fill_from(function).value();
    return grid;
}

/// Through the world, and through a camera at each zoom.
void expect_pick(const HeightField& heights, double wx, double wy, std::optional<TilePos> tile) {
    EXPECT_EQ(world_to_tile_on_heights(heights, wx, wy), tile) << wx << ", " << wy;
    for (const double zoom : {0.5, 1.0, 4.0}) {
        Camera camera = camera_with({.zoom = zoom});
        camera.center_on(17, 60).value();
        const Point screen = camera.to_screen(wx, wy);
        EXPECT_EQ(screen_to_tile_on_heights(camera, heights, screen.x, screen.y), tile) << zoom;
    }
}

/// By very small steps, and then by halving. Nothing if the ray comes in under the map's edge.
std::optional<TilePos> march(const HeightField& heights, double wx, double wy, TileSize size) {
    const auto tile_at = [&](double height) { return world_to_tile(wx, wy + height, size); };
    const auto is_over_map = [&](double height) { return TileRange{0, 0, 16, 16}.contains(tile_at(height)); };
    const auto is_buried = [&](double height) {
        const GridPoint at = world_to_grid(wx, wy + height, size);
        return is_over_map(height) && heights.height_at(at.gx, at.gy) >= height;
    };
    double step = 1.0 / 64;
    double clear = heights.max_height_px();
    while (clear >= 0 && !is_buried(clear - step)) clear -= step;
    if (clear < 0) return std::nullopt;
    while (step > 1e-9) {
        if (!is_buried(clear - step)) clear -= step;
        step /= 2;
    }
    return is_over_map(clear) ? std::optional(tile_at(clear)) : std::nullopt;
}

TEST(HeightField, InterpolatesBetweenVertices) {
    const TileFunction source([](int x, int y) { return x * y; });
    const HeightField heights = HeightField::create(source, 8, 100).value();
    EXPECT_EQ(heights.units_to_pixels(3), 24);
    EXPECT_EQ(heights.pixels_to_units(20), 2.5);
    EXPECT_EQ(heights.height_at(2, 3), 48);
    EXPECT_EQ(heights.height_at(2.5, 3.25), 65);
    EXPECT_EQ(heights.height_at(-2.5, 3.25), -65);
    EXPECT_EQ(heights.slope_at(2, 5), 48);
    EXPECT_EQ(heights.slope_at(5.5, 2.5), 48);
    EXPECT_EQ(heights.slope_at(-6, -3), 48);
    EXPECT_EQ(heights.slope_at(-3, -6), 48);
    EXPECT_FALSE(heights.tiles());
    EXPECT_TRUE(std::isnan(heights.height_at(nan, 0)));
    EXPECT_TRUE(refused(HeightField::create(source, 0, 100), "pixels_per_unit"));
    EXPECT_TRUE(refused(HeightField::create(source, 8, -1), "max_height_px"));
    EXPECT_TRUE(refused(HeightField::create(source, 8, inf), "max_height_px"));
    const TileFunction hexagons([](int, int) { return 0; }, {.shape = GridLayout::Shape::hexagonal});
    EXPECT_TRUE(refused(HeightField::create(hexagons, 8, 100), "square"));
}

TEST(Footprint, IsHalfOpenAndListsItsTilesByRow) {
    const Footprint house{2, 3, 2, 2};
    EXPECT_TRUE(house.contains(2, 3));
    EXPECT_FALSE(house.contains(4, 3));
    EXPECT_FALSE(house.contains(2, 5));
    EXPECT_TRUE(house.overlaps({3.5, 4.5, 1, 1}));
    EXPECT_FALSE(house.overlaps({4, 3, 1, 1}));
    std::vector<TilePos> tiles;
    house.for_each_tile([&](TilePos tile) { tiles.push_back(tile); });
    EXPECT_EQ(tiles, (std::vector<TilePos>{{2, 3}, {3, 3}, {2, 4}, {3, 4}}));
    EXPECT_EQ((Footprint{-0.5, 0.25, 1, 0.5}).tiles(), (TileRange{-1, 0, 1, 1}));
    EXPECT_TRUE((Footprint{0.5, 0.5, 0, 1}).tiles().empty());
    EXPECT_EQ(house.anchor(40), (Anchor{3, 4, 40}));
}

TEST(Footprint, MeasuresTheGroundToItsFarVertices) {
    const TileFunction source([](int x, int y) { return x - 10 * y; });
    const HeightField heights = HeightField::create(source, 2, 0).value();
    EXPECT_EQ((Footprint{2, 3, 2, 1}).base(heights).value(), -52);
    EXPECT_EQ((Footprint{2, 3, 2, 1}).flatness(heights).value(), 24);
    EXPECT_TRUE(refused(Footprint{0, 0, 0, 1}.base(heights), "w is 0"));
    EXPECT_TRUE(refused(Footprint{nan, 0, 1, 1}.base(heights), "corner"));
    EXPECT_TRUE(refused(Footprint{-1e18, -1e18, 2e18, 2e18}.flatness(heights), "more than"));
}

TEST(PickingOnHeights, FindsAPeakAndAPlateau) {
    const TileGrid peak = vertices_from([](int x, int y) { return x == 5 && y == 5 ? 10 : 0; });
    const TileGrid plateau =
        vertices_from([](int x, int y) { return x >= 4 && x <= 8 && y >= 4 && y <= 8 ? 8 : 0; });
    for (const double ceiling : {80.0, 100.0, 1e12}) {
        expect_pick(HeightField::create(peak, 8, ceiling).value(), 0, 84, TilePos{5, 5});
        expect_pick(HeightField::create(peak, 8, ceiling).value(), 0, 79, TilePos{2, 2});
        expect_pick(HeightField::create(plateau, 8, ceiling).value(), 0, 144, TilePos{6, 6});
    }
    expect_pick(HeightField::create(plateau, 8, 64).value(), 0, 144, TilePos{6, 6});
    expect_pick(HeightField::create(plateau, 8, 32).value(), 0, 144, TilePos{6, 6});
}

TEST(PickingOnHeights, FindsGroundThatWasRaisedAboveTheMaximum) {
    TileGrid grid = vertices_from([](int, int) { return 0; });
    const TileFunction endless([&](int x, int y) { return grid.get({x, y}); });
    const HeightField stored = HeightField::create(grid, 8, 0).value();
    const HeightField computed = HeightField::create(endless, 8, 0).value();
    const HeightField truthful = HeightField::create(grid, 8, 320).value();
    Random random(5);
    for (int i = 0; i < 200; ++i) {
        grid.set({1 + static_cast<int>(random.below(15)), 1 + static_cast<int>(random.below(15))},
                 random.below(40))
            .value();
        const Point at{random.between(-300, 300), random.between(-100, 400)};
        const std::optional<TilePos> tile = march(truthful, at.x, at.y, {});
        expect_pick(stored, at.x, at.y, tile);
        if (tile) expect_pick(computed, at.x, at.y, tile);
    }
    const TileFunction sky([](int, int) { return 40'000; });
    expect_pick(HeightField::create(sky, 8, 0).value(), 0, 16, TilePos{10'000, 10'000});
}

TEST(PickingOnHeights, FindsARidgeBetweenLowVertices) {
    const TileGrid saddle =
        vertices_from([](int x, int y) { return x + y == 11 && std::abs(x - y) == 1 ? 16 : 0; });
    expect_pick(HeightField::create(saddle, 8, 128).value(), 0, 113, TilePos{5, 5});
    expect_pick(HeightField::create(saddle, 8, 128).value(), 0, 110, TilePos{3, 3});
}

TEST(PickingOnHeights, IsPlainPickingOnLevelGroundAndNothingOffTheMap) {
    const TileGrid level = vertices_from([](int, int) { return 0; });
    for (const double ceiling : {0.0, 77.0}) {
        const HeightField heights = HeightField::create(level, 8, ceiling).value();
        EXPECT_EQ(heights.tiles(), (TileRange{0, 0, 16, 16}));
        for (int wy = -32; wy < 560; wy += 8) {
            for (int wx = -560; wx < 560; wx += 16) {
                const TilePos tile = world_to_tile(wx, wy);
                const bool on_map = TileRange{0, 0, 16, 16}.contains(tile);
                expect_pick(heights, wx, wy, on_map ? std::optional(tile) : std::nullopt);
            }
        }
        for (const double far : {nan, inf, 1e300, -1e300}) {
            EXPECT_FALSE(world_to_tile_on_heights(heights, far, 0));
            EXPECT_FALSE(world_to_tile_on_heights(heights, 0, far));
        }
    }
}

TEST(PickingOnHeights, GoesBelowZeroAndEndsOnAnEndlessSource) {
    const TileFunction pit([](int, int) { return -8; });
    expect_pick(HeightField::create(pit, 8, 0).value(), 0, 16, TilePos{-2, -2});
    EXPECT_FALSE(world_to_tile_on_heights(HeightField::create(pit, 1e12, 0).value(), 0, 16));
}

TEST(PickingOnHeights, AgreesWithMarchingOverRoughGround) {
    Random random(3);
    const TileGrid rough = vertices_from([&](int, int) { return random.below(12); });
    const HeightField heights = HeightField::create(rough, 8, 96).value();
    const TileSize size = TileSize::create(50, 30).value();
    int hits = 0;
    for (int i = 0; i < 300; ++i) {
        const double wx = random.between(-420, 420);
        const double wy = random.between(-100, 500);
        const std::optional<TilePos> tile = world_to_tile_on_heights(heights, wx, wy, size);
        EXPECT_EQ(tile, march(heights, wx, wy, size)) << wx << ", " << wy;
        hits += tile ? 1 : 0;
    }
    EXPECT_GT(hits, 90);
}

}  // namespace
}  // namespace wend::iso
