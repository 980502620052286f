// Bodies of many sizes on one navmesh.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "cli/workspace.hpp"

namespace wend::testing {
namespace {

constexpr std::string_view across = "path doors.wend --from 8,0,4 --to 32,0,4 ";

class SizesCommand : public Workspace {
protected:
    /// A wall across x = 20, with doors of 1, 2 and 4 m about z = 8, 16 and 28.
    void SetUp() override {
        Workspace::SetUp();
        scenes::Level level;
        level.add_floor({0, 0}, {40, 40}, 0);
        for (const auto& [from, to] : {std::pair{0.0, 7.5}, {8.5, 15.0}, {17.0, 26.0}, {30.0, 40.0}})
            level.add_box({19.8, 0, from}, {20.2, 6, to});
        write_level("doors.obj", level);
        succeed("bake doors.obj -o doors.wend --radius 0.3");
    }

    /// The same, with a beam 2.2 m up over the first two doors.
    void bake_with_a_beam() const {
        write("doors.obj", read("doors.obj") +
                               "v 19.8 2.2 0\nv 19.8 2.2 20\nv 20.2 2.2 20\nv 20.2 2.2 0\nf -1 -2 -3 -4\n");
        succeed("bake doors.obj -o doors.wend --radius 0.3 --more-heights 3");
    }

    [[nodiscard]] Outcome go_across(std::string_view flags) const {
        return wend(fmt::format("{}{}", across, flags));
    }

    /// The z at which the path passes the wall.
    [[nodiscard]] double door_taken(std::string_view flags) const {
        const auto points =
            nlohmann::json::parse(succeed(fmt::format("{}--json {}", across, flags))).at("points");
        for (const auto& point : points) {
            if (point.at(0) >= 20) return point.at(2);
        }
        return NAN;
    }
};

TEST_F(SizesCommand, EachRadiusTakesTheFirstDoorThatItFits) {
    for (const std::string exact : {"", " --exact"}) {
        EXPECT_NEAR(door_taken("--radius 0.3" + exact), 8, 0.5);
        EXPECT_NEAR(door_taken("--radius 0.8" + exact), 16, 1);
        EXPECT_NEAR(door_taken("--radius 1.5" + exact), 28, 2);
        const Outcome shut = go_across("--radius 2.1" + exact);
        EXPECT_EQ(shut.exit, 1);
        EXPECT_TRUE(contains(shut.out, "partial"));
        EXPECT_TRUE(contains(shut.out, "the body does not fit through any way to the goal"));
    }
}

TEST_F(SizesCommand, ExactSaysWhatWasProven) {
    for (const std::string size : {"--radius 0.3", "--radius 0.8", "--room 1"}) {
        const bool exact = nlohmann::json::parse(go_across("--exact --json " + size).out).at("exact");
        EXPECT_TRUE(contains(go_across("--exact " + size).out, exact ? "; proven" : "; not proven")) << size;
        if (size == "--room 1") {
            EXPECT_FALSE(exact) << "a path that keeps room is longer than the shortest";
        }
    }
}

TEST_F(SizesCommand, RoomKeepsAPathOffTheWallsButChangesNoDoor) {
    EXPECT_NEAR(door_taken("--room 1.5"), 8, 0.5);
    EXPECT_GT(door_taken("--radius 1.2 --room 1.9"), door_taken("--radius 1.2") + 0.4);
}

TEST_F(SizesCommand, APartialPathBlamesTheBodyOnlyWhenItIsTheCause) {
    const Outcome in_a_corner = wend("path doors.wend --from 8,0,4 --to 0.5,0,0.5 --radius 1");
    EXPECT_EQ(in_a_corner.exit, 1);
    EXPECT_TRUE(contains(in_a_corner.out, "the body does not fit at the goal"));
    write("doors.obj", read("doors.obj") + "v 50 0 0\nv 50 0 9\nv 59 0 9\nv 59 0 0\nf -4 -3 -2 -1\n");
    succeed("bake doors.obj -o doors.wend");
    EXPECT_TRUE(contains(wend("path doors.wend --from 8,0,4 --to 55,0,4 --radius 1").out,
                         "the goal cannot be reached"));
}

TEST_F(SizesCommand, ATallBodyGoesRoundALowBeam) {
    bake_with_a_beam();
    EXPECT_NEAR(door_taken(""), 8, 0.5);
    EXPECT_NEAR(door_taken("--height 3"), 28, 2);
    EXPECT_NEAR(door_taken("--height 2.5 --radius 0.8"), 28, 2);
    EXPECT_TRUE(contains(wend("path doors.wend --from 8,0,4 --to 20,0,16 --height 3").out,
                         "does not fit at the goal"));
}

TEST_F(SizesCommand, ABadSizeIsRefusedByItsFlagBeforeAnyOutput) {
    write("trips.csv", "8,0,4,32,0,4\n");
    for (const std::string_view command : {across, std::string_view("path doors.wend --queries trips.csv "),
                                           std::string_view("export doors.wend -o out.png ")}) {
        for (const auto& [flags, words] : {std::pair{"--radius nan", "--radius: \"nan\" is not a number"},
                                           {"--radius -1", "--radius: radius -1"},
                                           {"--radius 1e9", "--radius: radius"},
                                           {"--height -1", "--height: height -1"},
                                           {"--height 3", "--height: height 3 m is above the tallest"},
                                           {"--height 3", "--more-heights"}})
            expect_refusal(fmt::format("{}{}", command, flags), words);
    }
    for (const std::string room : {"nan", "-1", "1e9"})
        expect_refusal("path doors.wend --queries trips.csv --room " + room, "--room: ");
    EXPECT_FALSE(exists(file("out.png")));
    for (const std::string flag : {"--radius", "--height", "--room"})
        expect_refusal("path town.map --from 0,0 --to 1,1 " + flag + " 1", flag + " is for a navmesh");
    expect_refusal("export doors.wend -o out.obj --radius 1", "for .png and .svg only");
}

TEST_F(SizesCommand, ARadiusBelowTheMeshsIsNotRoundedSilently) {
    const Outcome outcome = go_across("--radius 0.1");
    EXPECT_EQ(outcome.exit, 0);
    EXPECT_TRUE(contains(outcome.err, "baked for a radius of 0.3 m"));
    EXPECT_EQ(go_across("--radius 0.3").err, "");
}

TEST_F(SizesCommand, PicturesShowWhereTheBodyDoesNotFit) {
    succeed(fmt::format("{}--radius 1.5 --picture wide.svg", across));
    succeed(fmt::format("{}--picture plain.svg", across));
    succeed("export doors.wend -o map.svg --radius 1.5");
    for (const char* name : {"wide.svg", "map.svg"}) {
        EXPECT_TRUE(contains(read(name), "class=\"cramped\""));
        EXPECT_TRUE(contains(read(name), "too tight"));
        EXPECT_TRUE(contains(read(name), "body: radius 1.5 m, height 1.8 m"));
    }
    EXPECT_FALSE(contains(read("plain.svg"), "too tight"));
}

TEST_F(SizesCommand, AnAgentDoesNotSqueezeThroughADoorThatIsTooNarrow) {
    scenes::Level level;
    level.add_floor({0, 0}, {20, 10}, 0);
    level.add_box({9.8, 0, 0}, {10.2, 3, 4.5});
    level.add_box({9.8, 0, 5.5}, {10.2, 3, 10});
    write_level("door.obj", level);
    succeed("bake door.obj -o door.wend");
    write("agents.csv", "x,y,z,goal_x,goal_y,goal_z,radius\n3,0,5,17,0,5,1.5\n");
    const Outcome outcome = wend("crowd door.wend --agents agents.csv");
    EXPECT_TRUE(contains(outcome.out, "0 of 1 agent arrived"));
    EXPECT_EQ(outcome.err, "");
}

TEST_F(SizesCommand, AgentsTakeTheirHeightsFromTheFileOrTheFlag) {
    bake_with_a_beam();
    const auto walk = [&](std::string_view rows, const std::string& flags) {
        write("agents.csv", rows);
        return nlohmann::json::parse(succeed("crowd doors.wend --agents agents.csv --json " + flags));
    };
    EXPECT_LT(walk("8,0,4,32,0,4\n", "").at("seconds"), 20);
    const nlohmann::json tall = walk("8,0,4,32,0,4\n", "--height 3");
    EXPECT_EQ(tall.at("arrived"), 1);
    EXPECT_GT(tall.at("seconds"), 30);
    EXPECT_TRUE(tall.at("warnings").empty());
    EXPECT_EQ(walk("x,y,z,goal_x,goal_y,goal_z,Height (m)\n8,0,4,32,0,4,3\n", "").at("hash"),
              tall.at("hash"));
    EXPECT_EQ(walk("8,0,4,32,0,4,0.3,1.4,0,3\n", "").at("hash"), tall.at("hash"));

    const nlohmann::json giants = walk("8,0,4,32,0,4\n8,0,6,32,0,6\n", "--height 5");
    EXPECT_EQ(giants.at("arrived"), 2);
    ASSERT_EQ(giants.at("warnings").size(), 1U);
    EXPECT_TRUE(contains(giants.at("warnings").dump(), "2 agents"));
    write("agents.csv", "x,y,z,goal_x,goal_y,goal_z,height_cm\n8,0,4,32,0,4,180\n");
    expect_refusal("crowd doors.wend --agents agents.csv", "seems to give the height");
}

}  // namespace
}  // namespace wend::testing
