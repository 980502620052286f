// Links, parts and discarding, from the command line.
#include <nlohmann/json.hpp>

#include "cli/workspace.hpp"

namespace wend::testing {
namespace {

using nlohmann::json;

/// A yard with a 2 m terrace that has a ladder, and a 6 m roof that has none.
class Yard : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        scenes::Level level;
        level.add_floor({-20, -20}, {20, 20}, 0);
        level.add_box({-15, 0, -5}, {-5, 2, 5});
        level.add_box({5, 0, -5}, {15, 6, 5});
        write_level("yard.obj", level);
        write("yard.json", R"({"geometry": [{"file": "yard.obj"}], "links": [
            {"from": [-16, 0, 0], "to": [-14, 2, 0], "two_way": false, "id": 77}]})");
    }

    [[nodiscard]] json ask(const std::string& arguments) const {
        return json::parse(succeed(arguments + " --json"));
    }
    void bake(const std::string& arguments) const {
        succeed("bake yard.json --tile 8 --max-drop 2.5 " + arguments);
    }
};

TEST_F(Yard, MoreHeightsAndLinkSizesAreShown) {
    EXPECT_TRUE(
        contains(succeed("bake yard.json -o a.wend --max-drop 2.5 --more-heights 4,2.5"), "2.5 m, 4 m"));
    EXPECT_TRUE(contains(succeed("info a.wend"), "link radius"));
    EXPECT_EQ(ask("info a.wend").at("settings").at("more_heights"), json::array({2.5, 4}));
    EXPECT_EQ(ask("bake yard.obj -o a.wend --polygons --more-heights 3").at("more_heights"),
              json::array({3}));
    expect_refusal("bake yard.json -o a.wend --more-heights 1.5", "more_heights");
    for (const std::string bad : {"tall", "0", "2,3,4,5,6,7,8,9"})
        expect_refusal("bake yard.json -o a.wend --more-heights " + bad, "--more-heights");
}

TEST_F(Yard, APathNamesItsLinks) {
    bake("-o a.wend --max-jump 2 --link-area 5");
    const std::string up = "path a.wend --from -19,0,9 --to -10,2,0";
    EXPECT_TRUE(contains(succeed(up), "-16,0,0 then link 77\n"));
    const json link = ask(up).at("links").at(0);
    EXPECT_EQ(link.at("id"), 77);
    EXPECT_EQ(link.at("to"), json::array({-14, 2, 0}));
    const std::string down = "path a.wend --from -10,2,0 --to 0,0,0";
    const json drop = ask(down).at("links").at(0);
    EXPECT_EQ(drop.at("generated"), true);
    EXPECT_EQ(drop.at("id_text"), std::to_string(drop.at("id").get<std::uint64_t>()));
    EXPECT_EQ(wend(down + " --ban 5").exit, 1);

    const json info = ask("info a.wend");
    EXPECT_GT(info.at("generated_links"), 8);
    EXPECT_EQ(info.at("links"), info.at("generated_links").get<int>() + 1);
    EXPECT_EQ(info.at("settings").at("max_jump"), 2);
    succeed("export a.wend -o a.svg");
    EXPECT_TRUE(contains(read("a.svg"), ">link<"));
}

TEST_F(Yard, PartsMergeToTheBytesOfOneBake) {
    bake("-o west.wend --tiles -9,-9,-2,9");
    bake("-o east.wend --tiles -2,-9,9,9");
    bake("-o sea.wend --tiles 50,50,60,60");
    for (const std::string keep : {"", " --reachable-from -1,0,0"}) {
        bake("-o whole.wend" + keep);
        const json merged = ask("merge east.wend sea.wend west.wend -o merged.wend" + keep);
        EXPECT_EQ(read("merged.wend"), read("whole.wend"));
        EXPECT_TRUE(merged.at("warnings").empty());
        EXPECT_EQ(merged.at("discarded_polygons") == 0, keep.empty());
        EXPECT_EQ(ask("info merged.wend").at("islands"), keep.empty() ? 3 : 2);
    }
    bake("-o whole.wend --reachable-from -1,0,0 --reachable-from 10,6,0");
    EXPECT_EQ(ask("info whole.wend").at("islands"), 3);
}

TEST_F(Yard, AMissingPartIsRefusedUnlessAPartialWorldIsWanted) {
    bake("-o west.wend --tiles -9,-9,-2,9");
    bake("-o east.wend --tiles 1,-9,9,9");
    expect_refusal("merge west.wend east.wend -o world.wend", "--tiles -2,-3,1,3");
    EXPECT_FALSE(exists(file("world.wend")));
    EXPECT_EQ(ask("merge west.wend east.wend -o world.wend --partial").at("tiles"), 18);
}

TEST_F(Yard, MistakesAreRefusedByName) {
    bake("-o a.wend --tiles 0,0,2,2");
    bake("-o wide.wend --tiles 2,0,4,2 --radius 0.5");
    bake("-o moved.wend --tiles 0,0,2,2 --scale 1.1");
    expect_refusal("merge a.wend wide.wend -o b.wend", "radius is 0.35 in a.wend and 0.5 in wide.wend");
    expect_refusal("merge a.wend moved.wend -o b.wend", "a.wend and moved.wend both hold tile (0, 0)");
    expect_refusal("merge a.wend yard.obj -o b.wend", "yard.obj: not a .wend file");
    expect_refusal("merge a.wend gone.wend -o b.wend", "gone.wend");
    expect_refusal("merge a.wend -o a.wend", "would replace an input");
    expect_refusal("merge -o b.wend", "PART");
    expect_refusal("merge a.wend -o b.wend --partial --reachable-from 90,0,0", "--reachable-from: no ground");
    expect_refusal("bake yard.json -o b.wend --tiles 0,0,2,2 --reachable-from 0,0,0", "wend merge");
    expect_refusal("bake yard.json -o b.wend --tiles 2,0,2,2", "X0 less than X1 and Z0 less than Z1");
    expect_refusal("bake yard.json -o b.wend --max-drop -1", "max_drop");
    EXPECT_FALSE(exists(file("b.wend")));
}

}  // namespace
}  // namespace wend::testing
