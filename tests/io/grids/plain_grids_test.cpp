// Moving AI files and PNG masks.
#include "io/grids/grid_files.hpp"
#include "io/png_builder.hpp"

namespace wend::testing {
namespace {

const std::string map_header = "type octile\nheight 2\nwidth 4\nmap\n";

TEST_F(GridFiles, AMovingAiMapReadsHoweverItWasSaved) {
    for (const std::string& text :
         {map_header + ".G@O\nTWS.\n", map_header + ".G@O\nTWS.",
          std::string("\xEF\xBB\xBFTYPE Octile\r\nWidth\t4\r\nheight 2 \r\n\r\nMAP\r\n.g@o \r\ntws.\r\n\r\n"),
          std::string("# mine\rheight 2\rwidth 4\rmap\r..@@\r@@..\r")}) {
        const io::GridFile read = grid_of("a.MAP", text);
        EXPECT_EQ(rows_of(read.weights), "11##/##11") << text;
        EXPECT_EQ(read.weights.settings().bits, 8);
        EXPECT_TRUE(warnings.empty());
    }
}

TEST_F(GridFiles, ABadMovingAiMapIsRefusedAtItsLine) {
    EXPECT_TRUE(says(refusal("a.map", map_header + "....\n...\n"),
                     "line 6: the row has 3 tiles, but the width is 4"));
    EXPECT_TRUE(says(refusal("a.map", map_header + "....\n..x.\n"), "line 6: tile 2,1 starts \"x.\""));
    EXPECT_TRUE(says(refusal("a.map", map_header + "....\n"), "cut short: 1 row of the 2"));
    EXPECT_TRUE(says(refusal("a.map", map_header + "....\n....\n....\n"), "line 7: there are more rows"));
    EXPECT_TRUE(says(refusal("a.map", "height 2\nmap\n"), "no width"));
    EXPECT_TRUE(says(refusal("a.map", "height -2\n"), "line 1: the height is \"-2\""));
    EXPECT_TRUE(says(refusal("a.map", "type hex\n"), "only octile"));
    EXPECT_TRUE(says(refusal("a.map", "{\n\"classname\" \"worldspawn\"\n"), "Moving AI map's header"));
    EXPECT_TRUE(says(refusal("a.map", "height 30000\nwidth 30000\nmap\n"), "over the limit"));
    EXPECT_TRUE(says(refusal("a.txt", map_header), "is not that of a grid"));
    reading.blocked = {"walls"};
    EXPECT_TRUE(says(refusal("a.map", map_header + "....\n....\n"), "only Tiled and LDtk maps have layers"));
}

TEST_F(GridFiles, AMapThatIsAllOpenOrAllBlockedIsWarnedOf) {
    grid_of("a.map", map_header + "....\n....\n");
    expect_warning("nothing marks any tile as blocked");
    grid_of("a.map", map_header + "@@@@\n@@@@\n");
    expect_warning("every tile is blocked");
}

TEST_F(GridFiles, AScenarioGivesItsEndsAndLength) {
    const auto read =
        io::load_scenarios(
            put("a.scen",
                "version 1.0\r\n\r\n3\tmy map.map\t9\t8\t1\t2\t3\t4\t5.25\r\n0 a 9 8 -1.5 2 3 4.75 6"))
            .value();
    ASSERT_EQ(read.size(), 2U);
    EXPECT_EQ(read[0].start, (TilePos{1, 2}));
    EXPECT_EQ(read[0].goal, (TilePos{3, 4}));
    EXPECT_EQ(read[0].length, 5.25);
    EXPECT_EQ(std::pair(read[0].map_width, read[0].map_height), std::pair(9, 8));
    EXPECT_EQ(read[1].start, (TilePos{-2, 2}));
    EXPECT_EQ(read[1].exact_goal, (VecXZ{3, 4.75}));
    EXPECT_TRUE(says(io::load_scenarios(put("a.scen", "version 1\n0 a 9 9 1 x 3 4 5\n")).error().message(),
                     "line 2: \"x\" is not a number"));
    EXPECT_TRUE(says(io::load_scenarios(put("a.scen", "0 a 9 9 1 1e30 3 4 5\n")).error().message(),
                     "more than 2^30"));
    EXPECT_TRUE(says(io::load_scenarios(put("a.scen", "version 1\n")).error().message(), "no rows"));
}

TEST_F(GridFiles, AMaskIsPassableWhereLightInEveryKindOfPng) {
    const std::vector<png_color> palette{{0, 0, 0}, {255, 255, 255}, {250, 250, 250}};
    const std::vector<Png> images{
        {.pixels = {255, 127, 128, 0, 200, 1}},
        {.interlace = PNG_INTERLACE_ADAM7, .pixels = {255, 127, 128, 0, 200, 1}},
        {.bits = 1, .pixels = {0b1010'0000, 0b0100'0000}},
        {.bits = 2, .pixels = {0b1101'1000, 0b0010'0100}},
        {.bits = 4, .pixels = {0xF7, 0x80, 0x09, 0x10}},
        {.bits = 16, .pixels = {255, 255, 127, 255, 128, 0, 0, 255, 200, 0, 0, 0}},
        {.colour = PNG_COLOR_TYPE_GRAY_ALPHA,
         .pixels = {255, 255, 255, 127, 255, 128, 0, 255, 200, 255, 0, 0}},
        {.colour = PNG_COLOR_TYPE_RGB,
         .pixels = {0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 255, 128, 128, 128, 0, 0, 0}},
        {.colour = PNG_COLOR_TYPE_PALETTE, .palette = palette, .pixels = {1, 0, 2, 0, 1, 0}},
        {.colour = PNG_COLOR_TYPE_PALETTE,
         .palette = palette,
         .pixels = {1, 2, 1, 0, 1, 2},
         .palette_alpha = {255, 255, 0}}};
    for (const Png& image : images)
        EXPECT_EQ(rows("a.png", encoded(image)), "1#1/#1#") << &image - images.data();
    EXPECT_EQ(
        rows("a.png", encoded({.columns = 2,
                               .rows = 1,
                               .bits = 16,
                               .colour = PNG_COLOR_TYPE_RGBA,
                               .pixels = {255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 255, 0, 255, 0, 255, 0}})),
        "#1");
}

TEST_F(GridFiles, WallsOnAClearBackgroundLeaveItPassable) {
    EXPECT_EQ(rows("a.png", encoded({.colour = PNG_COLOR_TYPE_GRAY_ALPHA,
                                     .pixels = {0, 0, 0, 255, 0, 0, 9, 255, 255, 0, 0, 255}})),
              "1#1/#1#");
}

TEST_F(GridFiles, WhatARosMapCallsUnknownIsNotWalkable) {
    const Png ros{.pixels = {254, 205, 0, 254, 254, 205}};
    EXPECT_EQ(rows("a.png", encoded(ros)), "1##/11#");
    EXPECT_EQ(rows("a.png", encoded({.colour = PNG_COLOR_TYPE_PALETTE,
                                     .palette = {{254, 254, 254}, {205, 205, 205}},
                                     .pixels = {0, 1, 1, 0, 0, 1}})),
              "1##/11#");
    EXPECT_EQ(rows("a.png", encoded({.pixels = {255, 205, 0, 254, 254, 205}})), "11#/111");
    EXPECT_EQ(rows("a.png", encoded({.pixels = {205, 205, 0, 0, 205, 205}})), "11#/#11");
    reading.empty = io::EmptyTiles::open;
    EXPECT_EQ(rows("a.png", encoded(ros)), "11#/111");
}

TEST_F(GridFiles, ABadMaskIsRefusedBeforeItsPixelsAreAllocated) {
    EXPECT_TRUE(says(refusal("a.png", "GIF89a and more"), "not a readable PNG"));
    EXPECT_TRUE(says(refusal("a.png", encoded({.columns = 40'000, .rows = 1})), "over the limit"));
    EXPECT_TRUE(says(refusal("a.png", encoded({.columns = 8000, .rows = 8000})), "cut short"));
}

}  // namespace
}  // namespace wend::testing
