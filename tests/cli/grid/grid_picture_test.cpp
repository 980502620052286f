#include <wend/grid.hpp>

#include <cmath>
#include <random>

#include "cli/pictures.hpp"
#include "io/base64.hpp"

namespace wend::testing {
namespace {

using GridPictures = Pictures;
using io::Orientation;

struct Projection {
    GridLayout layout;
    io::GridLook look;
    Spot step;  ///< The map's own pixels from tile -1,-1 to tile 2,0.
};

// Tile -1,-1 is in an odd row and an odd column, and 2,0 in even ones.
const std::vector<Projection> projections{
    {{}, {Orientation::orthogonal, 32, 16}, {96, 16}},
    {{}, {Orientation::isometric, 64, 32}, {64, 64}},
    {{GridLayout::Shape::staggered}, {Orientation::staggered, 64, 32}, {160, 16}},
    {{GridLayout::Shape::hexagonal, false, true}, {Orientation::hexagonal, 14, 12, 6}, {49, 9}},
    {{GridLayout::Shape::hexagonal, true}, {Orientation::hexagonal, 32, 28, 16}, {72, 14}}};

TileGrid open_grid(int side, const GridLayout& layout = {}) {
    return TileGrid::create(
               {.width = side, .height = side, .origin = {-2, -2}, .initial = 1, .layout = layout})
        .value();
}

TEST_F(GridPictures, TilesLieWhereTheirProjectionPutsThem) {
    for (const auto& [layout, look, step] : projections) {
        SCOPED_TRACE(step.x);
        TileGrid grid = open_grid(6, layout);
        grid.set({-1, -1}, 0).value();
        grid.set({2, 0}, 5).value();
        io::Picture picture({.size = 500});
        picture.show_grid(grid, look);
        picture.point(layout.position({-1, -1}), {Feature::start});
        picture.point(layout.position({2, 0}), {Feature::end});
        const Image image = save(picture);
        // Just below the centres, which are level with the corners of diamonds.
        const Spot start{centre("start").x, centre("start").y + 1};
        const Spot end{centre("end").x, centre("end").y + 1};
        EXPECT_NEAR(std::atan2(end.y - start.y, end.x - start.x), std::atan2(step.y, step.x), 0.002);
        EXPECT_TRUE(encloses(of_class("blocked"), start));
        EXPECT_TRUE(encloses(of_class("ground").next_sibling(), end));
        EXPECT_FALSE(encloses(of_class("ground"), start) || encloses(of_class("ground"), end));
        EXPECT_LT(brightness(image.at({start.x + 15, start.y})), 250);
        EXPECT_GT(image.at({end.x + 15, end.y}).red, image.at({end.x + 15, end.y}).green);
        EXPECT_FALSE(label("weight 5").empty());
    }
}

TEST_F(GridPictures, EveryArrowOnOpenGroundLeadsNearerTheGoal) {
    for (const int side : {8, 1024}) {
        const TileGrid grid = open_grid(side);
        FlowField field = FlowField::create(grid.range()).value();
        field.add_goal({side / 2, 1});
        field.build(grid).value();
        io::Picture picture;
        picture.show_grid(grid);
        picture.show_field(field);
        picture.save(file("a.svg")).value();
        load("a.svg");
        const auto away = [goal = centre("goal")](Spot at) {
            return std::hypot(at.x - goal.x, at.y - goal.y);
        };
        const std::vector<Outline> strokes = outlines(of_class("flow"));
        EXPECT_GE(strokes.size(), 2U * (side == 8 ? 63 : 1000));
        for (std::size_t i = 0; i < strokes.size(); i += 2) {
            const Outline& shaft = strokes[i];
            ASSERT_LT(away(shaft.back()), away(shaft.front()) - 8);
            ASSERT_NEAR(away(strokes[i + 1].at(1)), away(shaft.back()), 0.2);
        }
    }
}

TEST_F(GridPictures, ALargeNoisyMapIsEmbeddedInASmallSvg) {
    TileGrid grid = open_grid(1024);
    std::mt19937 random(1);
    grid.fill_from([&](int /*x*/, int /*y*/) { return random() % 200; }).value();
    io::Picture picture;
    picture.show_grid(grid);
    const Image page = save(picture);
    EXPECT_LT(read("a.svg").size(), 2'000'000U);
    const pugi::xml_node tiles = of_class("tiles");
    const std::string_view link = tiles.attribute("xlink:href").value();
    std::string bytes;
    ASSERT_TRUE(io::detail::decode_base64(link.substr(link.find(',') + 1), bytes));
    const Image embedded(bytes);
    const Spot corner{tiles.attribute("x").as_double(), tiles.attribute("y").as_double()};
    for (int i = 5; i < 1020; ++i)
        ASSERT_EQ(embedded.at({1.0 * i, 1.0 * i}), page.at({corner.x + i, corner.y + i}));
    EXPECT_FALSE(label("128 to 199").empty());
}

TEST_F(GridPictures, ACropShowsOnlyItsTiles) {
    TileGrid grid = open_grid(50);
    grid.set({4, 5}, 0).value();
    grid.set({9, 9}, 3).value();
    io::Picture picture({.size = 200, .crop = Box{{5, -1, 5}, {9, 1, 9}}});
    picture.show_grid(grid);
    save(picture);
    EXPECT_TRUE(of_class("blocked").empty());
    EXPECT_FALSE(label("weight 3").empty());
}

TEST_F(GridPictures, WhatCannotBeDrawnIsRefused) {
    const TileGrid grid = open_grid(4);
    const auto refusal = [&](const io::PictureSettings& options, const io::GridLook& look) {
        io::Picture picture(options);
        picture.show_grid(grid, look);
        return std::string(picture.save(file("a.png")).error().message());
    };
    EXPECT_TRUE(contains(refusal({.view = io::View::oblique}, {}), "its own projection"));
    EXPECT_TRUE(contains(refusal({.crop = Box{{7, 0, 7}, {9, 0, 9}}}, {}), "no tile lies inside the crop"));
    EXPECT_TRUE(contains(refusal({}, {.tile_width = 0}), "0 by 1 pixels"));
    const FlowField field = FlowField::create(grid.range()).value();
    io::Picture picture;
    picture.show_field(field);
    EXPECT_TRUE(contains(picture.save(file("a.png")).error().message(), "show_grid"));
}

}  // namespace
}  // namespace wend::testing
