#include "iso/expect.hpp"

namespace wend::iso {
namespace {

TEST(Camera, StartsFromItsOptions) {
    const Camera camera = camera_with();
    EXPECT_EQ(camera.center(), (Point{0, 0}));
    EXPECT_EQ(camera.zoom(), 1);
    EXPECT_EQ(camera.min_zoom(), 0.5);
    EXPECT_EQ(camera.max_zoom(), 4);
    EXPECT_EQ(camera.keep_visible(), 0.35);
    EXPECT_EQ(camera.viewport_width(), 800);
    EXPECT_EQ(camera.viewport_height(), 600);
    EXPECT_EQ(camera.bounds(), (Rect{-10'000, -10'000, 10'000, 10'000}));
    EXPECT_EQ(camera_with({.zoom = 100}).zoom(), 4);
    EXPECT_EQ(camera_with({.zoom = 0}).zoom(), 0.5);
    EXPECT_EQ(camera_with({.bounds = {0, 0, 4000, 2000}}).center(), (Point{2000, 1000}));
}

TEST(Camera, MapsTheWorldToTheScreenAndBack) {
    Camera camera = camera_with({.zoom = 2});
    camera.center_on(100, -50).value();
    EXPECT_EQ(camera.to_screen(110, -40), (Point{420, 320}));
    EXPECT_EQ(camera.to_screen_x(110), 420);
    EXPECT_EQ(camera.to_screen_y(-40), 320);
    EXPECT_EQ(camera.to_world(420, 320), (Point{110, -40}));
    EXPECT_EQ(camera.to_world_x(420), 110);
    EXPECT_EQ(camera.to_world_y(320), -40);
    EXPECT_EQ(camera.grid_to_screen(3, 1, 14), (Point{328, 500}));
    EXPECT_EQ(camera.normalized_x(-100), -1);
    EXPECT_EQ(camera.normalized_x(100), 0);
    EXPECT_EQ(camera.normalized_x(700), 3);
    camera.center_on_tile(3, 1).value();
    EXPECT_EQ(camera.center(), (Point{64, 80}));
    EXPECT_EQ(camera_with({.tile = TileSize::create(20, 10).value()}).grid_to_screen(1, 0),
              (Point{410, 305}));
}

TEST(Camera, DragsOneToOneAndZoomsAboutThePointer) {
    for (const double zoom : {0.5, 1.0, 4.0}) {
        Camera camera = camera_with({.zoom = zoom});
        camera.pan_by_screen(30, -12).value();
        EXPECT_EQ(camera.to_screen(0, 0), (Point{430, 288}));
        const Point held = camera.to_world(123, 456);
        for (const double factor : {1.3, 100.0, 2.0, 0.7, 1e-9}) {
            camera.zoom_at(factor, 123, 456).value();
            EXPECT_TRUE(is_near(camera.to_screen(held.x, held.y), 123, 456));
        }
        EXPECT_EQ(camera.zoom(), 0.5);
    }
}

TEST(Camera, FitsARectangleUnlessTheClampWins) {
    Camera camera = camera_with();
    camera.fit_bounds({100, 100, 450, 200}, 50).value();
    EXPECT_EQ(camera.zoom(), 2);
    EXPECT_EQ(camera.center(), (Point{275, 150}));
    camera.fit_bounds({0, 0, 10, 1000}).value();
    EXPECT_EQ(camera.zoom(), 0.6);
    camera.fit_bounds({0, 0, 10, 10}, 500).value();
    EXPECT_EQ(camera.zoom(), 0.5);
    camera.fit_bounds({50'000, 0, 50'001, 1}).value();
    EXPECT_EQ(camera.zoom(), 4);
    EXPECT_TRUE(is_near(camera.center(), 10'030, 0.5));
}

TEST(Camera, KeepsTheBoundsInViewAfterEveryChange) {
    Camera camera = camera_with();
    camera.center_on(1e9, 1e9).value();
    EXPECT_EQ(camera.center(), (Point{10'120, 10'090}));
    camera.resize(400, 200).value();
    EXPECT_EQ(camera.center(), (Point{10'060, 10'030}));
    camera.set_keep_visible(1).value();
    EXPECT_EQ(camera.center(), (Point{9800, 9900}));
    camera.set_zoom_limits(8, 16).value();
    EXPECT_EQ(camera.zoom(), 8);
    EXPECT_EQ(camera.center(), (Point{9800, 9900}));
    camera.set_bounds({0, 0, 1000, 1000}).value();
    EXPECT_EQ(camera.center(), (Point{975, 987.5}));
    camera.pan_by_screen(1e308, 1e308).value();
    EXPECT_EQ(camera.center(), (Point{25, 12.5}));
}

TEST(Camera, ClampsIdempotentlyAndCentresASmallMap) {
    Random random(2);
    for (int i = 0; i < 2000; ++i) {
        const Rect map{0, 0, random.between(1, 2000), 5000};
        Camera camera =
            camera_with({.zoom = random.between(0.5, 4), .bounds = map, .keep_visible = random.unit()});
        camera.center_on(random.between(-4000, 4000), 0).value();
        const Point center = camera.center();
        camera.clamp();
        EXPECT_EQ(camera.center(), center);
        const double wanted = 800 * camera.keep_visible();
        const double shown =
            std::min(camera.to_screen_x(map.max_x), 800.0) - std::max(camera.to_screen_x(0), 0.0);
        if (map.width() * camera.zoom() < wanted) {
            EXPECT_EQ(center.x, map.center().x);
        } else {
            EXPECT_GE(shown, wanted - 1e-9);
        }
    }
}

TEST(Camera, RefusesBadNumbersAndStaysAsItWas) {
    Camera camera = camera_with();
    for (const double bad : {0.0, -1.0, nan, inf}) {
        EXPECT_TRUE(refused(Camera::create(bad, 600), "width"));
        EXPECT_TRUE(refused(Camera::create(800, 600, {.max_zoom = bad}), "max_zoom"));
        EXPECT_TRUE(refused(camera.resize(100, bad), "height"));
        EXPECT_TRUE(refused(camera.set_zoom_limits(bad, 2), "min_zoom"));
        EXPECT_TRUE(refused(camera.zoom_at(bad, 0, 0), "factor"));
        EXPECT_TRUE(refused(Camera::create(800, 600, {.bounds = {0, 0, bad, 1}}), "bounds"));
        EXPECT_TRUE(refused(camera.set_bounds({0, 0, 1, bad}), "bounds"));
        EXPECT_TRUE(refused(camera.fit_bounds({0, 0, bad, 1}), "rectangle"));
    }
    for (const double bad : {-0.1, 1.1, nan}) {
        EXPECT_TRUE(refused(camera.set_keep_visible(bad), "keep_visible"));
        EXPECT_TRUE(refused(Camera::create(800, 600, {.keep_visible = bad}), "keep_visible"));
    }
    for (const double bad : {-inf, nan}) {
        EXPECT_TRUE(refused(camera.pan_by_screen(1, bad), "drag"));
        EXPECT_TRUE(refused(camera.zoom_at(2, bad, 1), "pointer"));
        EXPECT_TRUE(refused(camera.center_on(1, bad), "centre"));
        EXPECT_TRUE(refused(camera.center_on_tile(bad, 1), "tile"));
    }
    EXPECT_TRUE(refused(Camera::create(800, 600, {.zoom = nan}), "zoom"));
    EXPECT_TRUE(refused(camera.set_zoom_limits(3, 2), "above max_zoom"));
    EXPECT_TRUE(refused(camera.set_bounds(Rect::empty()), "bounds"));
    EXPECT_TRUE(refused(camera.fit_bounds({0, 0, 1, 1}, -1), "margin"));
    EXPECT_TRUE(refused(camera.visible_tile_bounds(-1), "margin"));
    EXPECT_TRUE(refused(camera.visible_world_bounds(-1), "margin"));
    EXPECT_EQ(camera.visible_world_bounds().value(), (Rect{-400, -300, 400, 300}));
    EXPECT_EQ(camera.bounds(), CameraSettings{}.bounds);
    EXPECT_EQ(camera.min_zoom(), 0.5);
    EXPECT_EQ(camera.keep_visible(), 0.35);
}

TEST(Camera, SeesATileBeyondTheView) {
    const Camera camera = camera_with({.zoom = 2});
    EXPECT_EQ(camera.visible_world_bounds(10).value(), (Rect{-210, -160, 210, 160}));
    EXPECT_TRUE(camera.is_visible({263, 181, 263, 181}));
    EXPECT_TRUE(camera.is_visible({-300, -300, -263, -181}));
    EXPECT_TRUE(camera.is_visible({-1e6, -1e6, 1e6, 1e6}));
    EXPECT_FALSE(camera.is_visible({265, 0, 300, 1}));
    EXPECT_FALSE(camera.is_visible({0, 183, 1, 300}));
    EXPECT_FALSE(camera.is_visible({-300, 0, -265, 1}));
    EXPECT_FALSE(camera.is_visible({0, -300, 1, -183}));
    EXPECT_FALSE(camera.is_visible(Rect::empty()));
}

TEST(Camera, BoundsTheTilesOfAllFourCorners) {
    Camera camera = camera_with();
    EXPECT_EQ(camera.visible_tile_bounds().value(), (TileRange{-16, -16, 16, 16}));
    EXPECT_EQ(camera.visible_tile_bounds(2).value(), (TileRange{-18, -18, 18, 18}));
    camera.center_on(1234, -777).value();
    const TileRange range = camera.visible_tile_bounds().value();
    EXPECT_EQ(screen_to_tile(camera, 0, 0).x, range.x0);
    EXPECT_EQ(screen_to_tile(camera, 800, 0).y, range.y0);
    EXPECT_EQ(screen_to_tile(camera, 800, 600).x, range.x1 - 1);
    EXPECT_EQ(screen_to_tile(camera, 0, 600).y, range.y1 - 1);
}

TEST(Anchor, FollowsTheCamera) {
    const Camera camera = camera_with({.zoom = 2});
    const Anchor near{3, 1, 14};
    EXPECT_EQ(near.to_screen(camera), (Point{528, 400}));
    EXPECT_TRUE(near.is_visible(camera));
    EXPECT_EQ(near.stereo_pan(camera), 0.32);
    const Anchor left{-3.5, 3.5, 0};
    EXPECT_FALSE(left.is_visible(camera, 47));
    EXPECT_TRUE(left.is_visible(camera, 48));
    EXPECT_EQ(left.stereo_pan(camera), -1);
    EXPECT_FALSE((Anchor{0, 0, 151}).is_visible(camera));
}

}  // namespace
}  // namespace wend::iso
