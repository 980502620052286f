#include <cmath>
#include <set>

#include "cli/pictures.hpp"
#include "scenes/hills.hpp"

namespace wend::testing {
namespace {

using io::Picture;

void add_floor(Picture& picture, VecXZ min, VecXZ max, double y, std::uint8_t area) {
    const std::array<Vec3, 4> at{
        {{min.x, y, min.z}, {min.x, y, max.z}, {max.x, y, max.z}, {max.x, y, min.z}}};
    picture.triangle(at[0], at[1], at[2], {Feature::ground, area});
    picture.triangle(at[0], at[2], at[3], {Feature::ground, area});
    for (std::size_t i = 0; i < 4; ++i) picture.line(at[i], at[(i + 1) % 4], {Feature::wall, area});
}

void add_route(Picture& picture, Vec3 from, Vec3 to) {
    picture.line(from, to, {Feature::route});
    picture.point(from, {Feature::start});
    picture.point(to, {Feature::end});
}

/// A blue bridge from x 15 to 25 over a green field and a route along z 10. The bridge is drawn first.
void add_underpass(Picture& picture) {
    add_floor(picture, {15, 0}, {25, 20}, 5, 2);
    add_floor(picture, {0, 0}, {40, 20}, 0, 1);
    picture.line({0, 0, 4}, {40, 0, 4}, {Feature::wall});
    add_route(picture, {5, 0, 10}, {35, 0, 10});
}

TEST_F(Pictures, APointOfAnyFeatureIsDrawn) {
    for (const Feature feature : {Feature::road, Feature::link}) {
        Picture picture({.size = 400});
        add_floor(picture, {0, 0}, {40, 20}, 0, 1);
        picture.point({10, 0, 3}, {feature});
        add_route(picture, {5, 0, 10}, {35, 0, 10});
        const Image image = save(picture);
        EXPECT_EQ(image.at(place(10, 3)), default_color({feature}));
    }
}

TEST_F(Pictures, LevelGroundHasItsAreasColour) {
    Picture picture({.size = 400});
    add_floor(picture, {0, 0}, {20, 20}, 0, 1);
    add_floor(picture, {20, 0}, {40, 20}, 0, 7);
    picture.point({2, 30, 2}, {Feature::route});
    add_route(picture, {5, 0, 10}, {35, 0, 10});
    const Image image = save(picture);
    EXPECT_EQ(image.at(place(10, 3)), default_color({Feature::ground, 1}));
    EXPECT_EQ(image.at(place(30, 17)), default_color({Feature::ground, 7}));
    EXPECT_EQ(image.at(place(12, 10)), default_color({Feature::route}));
    EXPECT_EQ(image.at(place(5, 10)), default_color({Feature::start}));
    EXPECT_EQ(image.at(place(35, 10)), default_color({Feature::end}));
    EXPECT_LT(brightness(image.at(place(10, 20))), 300);
    EXPECT_TRUE(label("area 1") && label("area 7") && !label("area 2") && !of_class("hidden route"));
}

TEST_F(Pictures, AxesAndScaleBarMeasureTheMap) {
    Picture picture;
    add_underpass(picture);
    save(picture);
    EXPECT_NEAR(label("x 40").attribute("x").as_double(), place(40, 0).x, 0.1);
    EXPECT_NEAR(label("z 20").attribute("y").as_double(), place(0, 20).y + 5, 1);
    const Outline bar = outlines(of_class("scale")).at(0);
    const double metres = of_class("scale").next_sibling("text").text().as_double();
    EXPECT_NEAR(bar.back().x - bar.front().x, metres * scale(), 0.2);
}

TEST_F(Pictures, AnUpperStoreyHidesTheFloorAndWallsBelow) {
    Picture picture({.size = 400});
    add_underpass(picture);
    const Image image = save(picture);
    const Color bridge = image.at(place(20, 15));
    EXPECT_GT(bridge.blue, bridge.green);
    EXPECT_EQ(image.at(place(20, 4)), bridge);
    EXPECT_LT(brightness(image.at(place(10, 4))), brightness(image.at(place(10, 6))) - 50);
    EXPECT_TRUE(encloses(of_class("ground area-2"), place(20, 15)));
    EXPECT_FALSE(encloses(of_class("ground area-1"), place(20, 15)));
    EXPECT_TRUE(encloses(of_class("ground area-1"), place(30, 15)));
}

TEST_F(Pictures, ARouteIsDashedJustWhereItPassesUnder) {
    Picture picture({.size = 800});
    add_underpass(picture);
    const Image image = save(picture);
    const std::vector<Outline> under = outlines(of_class("hidden route"));
    ASSERT_EQ(under.size(), 1U);
    EXPECT_NEAR(under[0].front().x, place(15, 10).x, 1.5);
    EXPECT_NEAR(under[0].back().x, place(25, 10).x, 1.5);
    EXPECT_TRUE(of_class("hidden route").attribute("stroke-dasharray"));
    int red = 0;
    for (int step = 0; step < 100; ++step) {
        const Color color = image.at(place(16 + step * 0.08, 10));
        red += color.red > color.blue + 100 ? 1 : 0;
    }
    EXPECT_GT(red, 40);
    EXPECT_LT(red, 80);
}

TEST_F(Pictures, HigherGroundIsLighter) {
    Picture picture({.size = 400});
    for (int step = 0; step < 4; ++step)
        add_floor(picture, {step * 10.0, 0}, {step * 10.0 + 10, 20}, step * 3, 1);
    add_route(picture, {5, 0, 10}, {35, 9, 10});
    const Image image = save(picture);
    for (const double x : {5, 15, 25}) {
        EXPECT_GT(brightness(image.at(place(x + 10, 3))), brightness(image.at(place(x, 3))) + 30);
    }
    EXPECT_TRUE(label("height, m") && label("9"));
}

TEST_F(Pictures, AnObliqueViewLiftsStoreysAndLooksUnderThem) {
    Picture picture({.view = io::View::oblique, .size = 400});
    add_floor(picture, {0, 0}, {10, 10}, 12, 2);
    add_floor(picture, {0, 0}, {10, 10}, 0, 1);
    picture.point({5, 0, 5}, {Feature::start});
    picture.point({5, 12, 5}, {Feature::end});
    save(picture);
    EXPECT_NEAR(centre("start").x, centre("end").x, 0.02);
    EXPECT_LT(centre("end").y, centre("start").y - 100);
    EXPECT_TRUE(encloses(of_class("ground area-1"), centre("start")));
    EXPECT_TRUE(encloses(of_class("ground area-2"), centre("end")));
}

TEST_F(Pictures, AnObliqueViewShowsNoCrackAtASmallStep) {
    Picture picture({.view = io::View::oblique});
    add_floor(picture, {0, 0}, {40, 10}, 0.06, 1);
    add_floor(picture, {0, 10}, {40, 20}, 0, 1);
    save(picture);
    std::vector<Outline> large = outlines(of_class("ground area-1"));
    std::erase_if(large, [](const Outline& outline) { return outline.size() < 5; });
    EXPECT_EQ(large.size(), 1U);
}

TEST_F(Pictures, ACropUncoversTheLowerStoreyAndCutsLines) {
    Picture picture({.size = 400, .crop = Box{{2, -1, 8}, {38, 2, 18}}});
    add_underpass(picture);
    picture.line({-50, 0, 12}, {90, 0, 12}, {Feature::wall});
    const Image image = save(picture);
    EXPECT_EQ(image.at(place(20, 15)), default_color({Feature::ground, 1}));
    EXPECT_FALSE(of_class("ground area-2") || of_class("hidden route"));
    const std::vector<Outline> walls = outlines(of_class("wall"));
    ASSERT_EQ(walls.size(), 1U);
    EXPECT_NEAR(walls[0].front().x, place(2, 12).x, 0.2);
    EXPECT_NEAR(walls[0].back().x, place(38, 12).x, 0.2);
}

TEST_F(Pictures, PortalsAreDroppedWhenTooDense) {
    for (const int portals : {5, 200}) {
        Picture picture({.size = 400});
        add_floor(picture, {0, 0}, {40, 20}, 0, 1);
        for (int i = 0; i < portals; ++i) picture.line({i * 0.2, 0, 0}, {i * 0.2, 0, 20}, {Feature::portal});
        save(picture);
        EXPECT_EQ(static_cast<bool>(of_class("portal")), portals == 5);
    }
}

TEST_F(Pictures, ASquareKilometreOfHillsMakesASmallSvg) {
    Picture picture;
    const auto at = [](int x, int z) { return Vec3{x * 4.0, scenes::hills(x * 4.0, z * 4.0, 1), z * 4.0}; };
    for (int i = 0; i < 256 * 256; ++i) {
        const int x = i % 256;
        const int z = i / 256;
        picture.triangle(at(x, z), at(x, z + 1), at(x + 1, z), {Feature::ground, 1});
        picture.triangle(at(x + 1, z), at(x, z + 1), at(x + 1, z + 1), {Feature::ground, 1});
    }
    picture.save(file("a.svg")).value();
    load("a.svg");
    EXPECT_LT(read("a.svg").size(), 1'000'000U);
    EXPECT_GE(svg_.select_nodes("//path[@class='ground area-1']").size(), 5U);
}

TEST_F(Pictures, AMapFarFromTheOriginIsAsSharp) {
    std::vector<long> green;
    for (const double far : {0.0, 9e6}) {
        Picture picture({.size = 400});
        add_floor(picture, {far + 0.1, far + 0.1}, {far + 1.4, far + 0.8}, 0, 1);
        green.push_back(save(picture).count(default_color({Feature::ground, 1})));
    }
    EXPECT_GT(green[0], 70'000);
    EXPECT_LT(std::abs(green[0] - green[1]), 700);
}

TEST_F(Pictures, ACaptionStaysText) {
    Picture picture({.size = 200});
    picture.add_caption("<script>&amp; \xc3\xa9\x01\xff\xed\xa0\x80]]>");
    picture.add_caption(std::string(100'000, 'w'));
    save(picture);
    EXPECT_TRUE(label("<script>&amp; \xc3\xa9?????]]>"));
    EXPECT_FALSE(svg_.select_node("//script"));
    EXPECT_LT(read("a.svg").size(), 10'000U);
}

TEST_F(Pictures, EveryLetterHasItsOwnShape) {
    std::set<std::string> files;
    for (char letter = ' '; letter <= '~'; ++letter) {
        Picture picture({.size = 200});
        picture.add_caption({&letter, 1});
        picture.save(file("a.PNG")).value();
        files.insert(read("a.PNG"));
    }
    EXPECT_EQ(files.size(), 95U);
}

TEST_F(Pictures, BadInputIsRefusedAndTheOldFileStays) {
    write("a.png", "old");
    const auto refusal = [&](const io::PictureSettings& options, Vec3 at, const char* name) {
        Picture picture(options);
        picture.point(at, {Feature::start});
        const Result<> saved = picture.save(file(name));
        return saved ? std::string() : std::string(saved.error().message());
    };
    EXPECT_TRUE(contains(refusal({}, {0, std::nan(""), 0}, "a.png"), "a.png: cannot draw at (0, NaN, 0)"));
    EXPECT_TRUE(contains(refusal({}, {1e29, 0, 0}, "a.png"), "cannot draw"));
    EXPECT_TRUE(contains(refusal({.size = 1'000'000}, {}, "a.png"), "200 to 4096"));
    EXPECT_TRUE(contains(refusal({.crop = Box{{1, 1, 1}, {2, 2, 2}}}, {}, "a.png"), "inside the crop"));
    EXPECT_TRUE(contains(refusal({}, {}, "a.jpg"), ".png or .svg"));
    EXPECT_EQ(read("a.png"), "old");
}

TEST_F(Pictures, ThePathCommandLaysItsRouteOverAHill) {
    scenes::Level level;
    level.add_terrain(
        {{0, 0}, {40, 20}, 1, [](double x, double /*z*/) { return 6 - std::abs(x - 20) * 0.3; }, {}});
    write_level("hill.obj", level);
    succeed("bake hill.obj -o hill.wend");
    succeed("path hill.wend --from 5,1.5,10 --to 35,1.5,10 --picture a.svg --size 400");
    succeed("path hill.wend --from 5,1.5,10 --to 35,1.5,10 --picture a.png --size 400");
    load("a.svg");
    EXPECT_TRUE(label("hill.wend") && !of_class("hidden route"));
    EXPECT_EQ(Image(read("a.png")).at(place(20, 10)), default_color({Feature::route}));
    succeed("export hill.wend -o b.svg --view oblique");
    load("b.svg");
    EXPECT_TRUE(of_class("wall") && of_class("shadow") && !of_class("route"));
}

}  // namespace
}  // namespace wend::testing
