// bake, path and info, and the example program.
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <wend/io.hpp>

#include <nlohmann/json.hpp>
#include <numbers>

#include "cli/workspace.hpp"
#include "support/public_data.hpp"

namespace wend::testing {
namespace {

using nlohmann::json;

Vec3 point(const json& triple) { return {triple.at(0), triple.at(1), triple.at(2)}; }

std::string typed(const json& triple) {
    const Vec3 at = point(triple);
    return fmt::format("{},{},{}", at.x, at.y, at.z);
}

/// A field from x -10 to 30 with mud (area 3) at x 5 to 15, z -5 to 5, and an island beyond x 34. Along
/// z 12 stand a low roof, a steep ramp, a block, a pool (area 9) and a small table.
scenes::Level field() {
    scenes::Level level;
    const auto area = [](double x, double z) {
        if (x > 16 && x < 20 && z > 10 && z < 14) return 9;
        return x > 5 && x < 15 && std::abs(z) < 5 ? 3 : 1;
    };
    level.add_terrain({{-10, -15}, {30, 15}, 1, [](double, double) { return 0.0; }, area});
    level.add_floor({34, -5}, {40, 5}, 0);
    level.add_box({-8, 1.2, 10}, {-4, 1.4, 14});
    level.add_ramp({0, 10}, {2, 14}, 0, 2 * std::numbers::sqrt3);
    level.add_box({8, -1, 10}, {12, 9, 14});
    level.add_box({24, 0, 11}, {25.4, 1, 12.4});
    return level;
}

class Commands : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        write_level("field.obj", field());
        baked_ = ask("bake field.obj -o field.wend --label paint3=3 --label paint9=0");
    }

    [[nodiscard]] json ask(const std::string& arguments, int exit = 0) const {
        const Outcome outcome = wend(arguments + " --json");
        EXPECT_EQ(outcome.exit, exit) << arguments;
        EXPECT_EQ(outcome.err, "") << arguments;
        return json::parse(outcome.out);
    }

    [[nodiscard]] NavMesh mesh(const char* name = "field.wend") const {
        return io::load_mesh(file(name)).value();
    }

    [[nodiscard]] MeshSettings settings_from(const std::string& options) const {
        succeed("bake field.obj -o other.wend " + options);
        return mesh("other.wend").settings();
    }

    json baked_;
};

TEST_F(Commands, PathIsExactWhenAskedAndStopsAtABudget) {
    const std::string round_the_block = "path field.wend --from 6,0,12 --to 14,0,12";
    const json exact = ask(round_the_block + " --exact");
    EXPECT_EQ(exact["exact"], true);
    EXPECT_GT(exact["length"], 2 * std::hypot(2, 2) + 4);
    EXPECT_LE(exact["length"], ask(round_the_block)["length"].get<double>() + 1e-9);
    EXPECT_TRUE(contains(succeed("path field.wend --from 0,0,0 --to 20,0,0 --exact --cost 3=5"),
                         "not proven shortest"));
    EXPECT_EQ(ask(round_the_block + " --budget 1", 1)["status"], "budget_spent");
}

TEST_F(Commands, BakeReportsTheFileThatItWrote) {
    EXPECT_EQ(baked_.at("tiles"), mesh().tile_count());
    EXPECT_EQ(baked_.at("polygons"), mesh().polygon_count());
    EXPECT_EQ(baked_.at("bytes"), read("field.wend").size());
    EXPECT_EQ(baked_.at("narrowest_door"), narrowest_door(mesh()));
    EXPECT_GT(baked_.at("bake_seconds"), 0);
    EXPECT_EQ(baked_.at("warnings"), json::array());
    succeed("bake --threads 1 --label paint9=0 --label paint3=3 field.obj -o one.WEND");
    EXPECT_EQ(read("one.WEND"), read("field.wend"));
}

TEST_F(Commands, EverySettingReachesTheMesh) {
    const MeshSettings expected{{0.4, 2, 0.3, 30}, 0.2, 0.02, 0.05, 10, 3, 0, 0, 1, {-4, -6}, 100, 5000};
    EXPECT_EQ(settings_from("--radius 0.4 --height 2 --climb .3 --slope 30 --cell 0.2 --cell-height 0.02 "
                            "--height-error 0.05 --tile 10 --min-island 3 --origin -4,-6 --max-tiles 100 "
                            "--max-tile-polygons 5000"),
              expected);
}

TEST_F(Commands, APresetYieldsToOtherOptionsAndTheCellFollowsTheRadius) {
    EXPECT_EQ(settings_from("--walker large").walker, Walker::large_creature());
    EXPECT_EQ(settings_from("--radius 0.2").cell, 0.1);
    EXPECT_EQ(settings_from("--walker small").cell, 0.075);
    const MeshSettings small = settings_from("--radius 0.3 --walker small");
    EXPECT_EQ(small.walker, (Walker{0.3, 0.5, 0.3, 55}));
    EXPECT_EQ(small.cell, 0.25);
    EXPECT_EQ(settings_from("--cell 0.5 --walker small").tile_size, 64);
}

TEST_F(Commands, ALevelOnItsSideOrInCentimetresNeedsItsFlag) {
    write("side.obj", "v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nf 1 2 3 4\n");
    expect_refusal("bake side.obj -o a.wend", "give --up z, or --up y");
    succeed("bake side.obj -o a.wend --up z");
    scenes::Level rooms;
    rooms.add_floor({0, 0}, {500, 400}, 0);
    rooms.add_box({200, 0, 0}, {215, 250, 300});
    write_level("cm.obj", rooms);
    expect_refusal("bake cm.obj -o a.wend --cell 2", "give --scale 0.01, or --scale 1");
    succeed("bake cm.obj -o a.wend --cell 2 --scale 1");
}

TEST_F(Commands, ReadingOptionsReachTheLevel) {
    write("cm.obj",
          "o floor\nv 0 0 200\nv 900 0 200\nv 0 900 200\nf 1 2 3\n"
          "o roof\nv 0 0 700\nv 900 0 700\nv 0 900 700\nf 4 5 6\n");
    succeed("bake cm.obj -o cm.wend --scale 0.01 --up z --exclude roof");
    EXPECT_NEAR(mesh("cm.wend").bounds().max.y, 2, 0.05);
    EXPECT_NEAR(mesh("cm.wend").bounds().min.z, -8.2, 0.5);
    write("hill.raw", std::string(std::size_t{2} * 8 * 4, '\1'));
    succeed("bake hill.raw -o hill.wend --columns 8 --spacing 3 --height-scale 0.1");
    EXPECT_LT(distance(mesh("hill.wend").bounds().max, {20.65, 25.7, 8.65}), 0.3);
}

TEST_F(Commands, WarningsOfReaderAndBakeGoInTheJsonAndToStandardError) {
    write("cm.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\nsph\xe8re 1\n");
    const json warnings = json::parse(succeed("bake cm.obj -o cm.wend --cell 0.5 --json")).at("warnings");
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_TRUE(contains(warnings[0].get<std::string>(), "line 5"));
    EXPECT_TRUE(contains(warnings[1].get<std::string>(), "door"));
    EXPECT_TRUE(contains(read(".err"), "line 5"));
    EXPECT_TRUE(contains(read(".err"), warnings[1].get<std::string>()));
}

TEST_F(Commands, PathPrintsTheLibrarysOwnBits) {
    const json answer = ask("path field.wend --from -5.1,0,-.7 --to 14.3,0,12.1");
    const NavMesh loaded = mesh();
    Route route;
    ASSERT_EQ(MeshQuery(loaded).find_path({-5.1, 0, -0.7}, {14.3, 0, 12.1}, route), PathStatus::complete);
    EXPECT_EQ(answer.at("status"), "complete");
    EXPECT_EQ(answer.at("length"), route.length());
    EXPECT_EQ(answer.at("cost"), route.cost());
    EXPECT_GT(answer.at("micros"), 0);
    ASSERT_EQ(answer.at("points").size(), route.size());
    for (std::size_t i = 0; i < route.size(); ++i)
        EXPECT_EQ(point(answer["points"][i]), route.points()[i].position);
}

TEST_F(Commands, CostsAndBansSendThePathRoundTheMud) {
    const std::string across = " field.wend --from 0,0,0 --to 20,0,0";
    EXPECT_NEAR(ask("path" + across).at("length"), 20, 1e-6);
    EXPECT_NEAR(ask("path --cost 3=1.1" + across).at("cost"), 21, 0.1);
    for (const std::string option :
         {"--cost 3=10", "--cost 3=inf", "--cost 3=ban --cost 2=4", "--ban 3 --cost 3=1"}) {
        EXPECT_NEAR(ask(fmt::format("path {}{}", option, across)).at("length"), 24.14, 0.4) << option;
    }
}

TEST_F(Commands, ASingleQueryThatIsNotCompleteExitsOne) {
    const json partial = ask("path field.wend --from 0,0,0 --to 37,0,0", 1);
    EXPECT_EQ(partial.at("status"), "partial");
    EXPECT_NEAR(point(partial.at("points").back()).x, 29.65, 0.2);
    const json off = ask("path field.wend --from -15,0,0 --to 0,0,0", 1);
    EXPECT_EQ(off.at("status"), "off_map");
    EXPECT_EQ(off.at("points"), json::array());
    EXPECT_EQ(ask("path field.wend --from 1e30,0,0 --to 0,0,0 --picture a.svg", 1).at("status"), "off_map");
    EXPECT_TRUE(contains(off.at("message").get<std::string>(), "start"));
    EXPECT_EQ(ask("path field.wend --from -15,0,0 --to 0,0,0 --reach 6").at("status"), "complete");
    EXPECT_EQ(ask("path field.wend --from 0,3,0 --to 1,0,0 --reach 2,1", 1).at("status"), "off_map");
    const json full = ask("path field.wend --from 0,0,0 --to 20,0,0 --ban 3 --max-points 2", 1);
    EXPECT_EQ(full.at("status"), "buffer_full");
    EXPECT_EQ(full.at("points").size(), 2U);
}

TEST_F(Commands, FollowingTheGroundAddsTheCrest) {
    scenes::Level roof;
    roof.add_ramp({0, 0}, {10, 5}, 0, 4);
    roof.add_ramp({10, 0}, {20, 5}, 4, 0);
    write_level("roof.obj", roof);
    succeed("bake roof.obj -o roof.wend");
    const std::string over = "path roof.wend --from 2,1,2 --to 18,1,2";
    EXPECT_NEAR(ask(over).at("length"), 16, 0.01);
    EXPECT_NEAR(ask(over + " --follow-ground").at("length"), 2 * std::hypot(8, 3.2), 0.15);
}

TEST_F(Commands, InfoDescribesTheMeshAndOffersAPath) {
    const json info = ask("info field.wend");
    EXPECT_EQ(info.at("kind"), "navmesh");
    EXPECT_EQ(info.at("settings").at("radius"), 0.35);
    EXPECT_EQ(info.at("polygons"), baked_.at("polygons"));
    EXPECT_EQ(info.at("islands"), mesh().island_count());
    EXPECT_NEAR(info.at("areas").at("3"), 100, 1);
    EXPECT_NEAR(point(info.at("bounds").at("max")).x, 39.65, 0.2);
    const json& ends = info.at("example_path");
    EXPECT_GT(
        ask(fmt::format("path field.wend --from {} --to {}", typed(ends.at("from")), typed(ends.at("to"))))
            .at("length"),
        45);
    io::save_mesh(NavMesh::create({}).value(), file("empty.wend")).value();
    EXPECT_TRUE(ask("info empty.wend").at("example_path").is_null());
}

TEST_F(Commands, InfoSaysWhatIsAtAPoint) {
    const json mud = ask("info field.wend --at 10,0.5,-4");
    EXPECT_EQ(mud.at("walkable"), true);
    EXPECT_EQ(mud.at("area"), 3);
    EXPECT_EQ(mud.at("tile"), json({0, -1}));
    EXPECT_NEAR(mud.at("height"), 0, 0.01);
    EXPECT_NEAR(mud.at("wall_distance"), 10.65, 0.2);
    const json outside = ask("info field.wend --at -20,0,0");
    EXPECT_EQ(outside.at("walkable"), false);
    EXPECT_LT(distance(point(outside.at("nearest")), {-9.65, 0, 0}), 0.2);
    EXPECT_TRUE(contains(succeed("info field.wend --at -20,0,0"), "--source"));
}

TEST_F(Commands, InfoSaysWhyGroundWasDropped) {
    const std::vector<std::array<std::string, 3>> cases{
        {"0,0,0", "walkable", "suits"},
        {"-20,0,0", "no_ground", "no surface"},
        {"-6.3,0,12.6", "headroom", "1.2 m clear above it, and the walker needs 1.8 m"},
        {"1.5,2.6,12", "slope", "60.0 degrees, and the walker's limit is 45"},
        {"10,0,12", "inside_solid", "closed shape"},
        {"7.9,0,12", "wall", "0.35 m"},
        {"18,0,12", "blocked", "area 0"},
        {"24.7,1,11.7", "island", "1 square metres"}};
    for (const auto& [at, reason, words] : cases) {
        const std::string question = "info field.wend --source field.obj --label paint9=0 --at " + at;
        EXPECT_EQ(ask(question).at("reason"), reason);
        EXPECT_EQ(ask(question).at("walkable"), reason == "walkable");
        EXPECT_TRUE(contains(succeed(question), words));
    }
}

TEST_F(Commands, InfoNoticesASourceThatDoesNotMatch) {
    const std::string out = succeed("info field.wend --at 25,0,-9 --source field.obj --scale 0.1");
    EXPECT_TRUE(contains(out, "is walkable"));
    EXPECT_TRUE(contains(out, "was the mesh baked from this level"));
}

TEST_F(Commands, ProgressShowsOnATerminal) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0)
        GTEST_SKIP() << "no terminals here";
    succeed(fmt::format("bake field.obj -o other.wend 2>{}", ptsname(terminal)));
    std::string shown(1000, '\0');
    EXPECT_GT(::read(terminal, shown.data(), shown.size()), 0);
    EXPECT_TRUE(contains(shown, " tiles ("));
    close(terminal);
}

TEST_F(Commands, MistakesExitTwoAndChangeNothing) {
    const std::string before = read("field.wend");
    write("cut.wend", before.substr(0, before.size() / 2));
    create_symlink(file("field.wend"), file("link.png"));
    const std::string bake = "bake field.obj -o field.wend ";
    const std::string path = "path field.wend --json --from 0,0,0 --to 1,0,1 ";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "name a command"},
        {"cook", "\"cook\" is not a command"},
        {"bake field.obj", "--output is required"},
        {"bake gone.obj -o field.wend", "gone.obj"},
        {"bake gone.obj -o out.obj", "out.obj: the output's name must end in .wend"},
        {"bake gone.obj -o nowhere/out.wend", "there is no folder nowhere"},
        {"bake field.obj -o ./field.obj", "would replace an input"},
        {"export field.wend -o link.png", "would replace an input"},
        {"export field.wend -o out.fbx", ".obj or .glb or .png or .svg"},
        {"export field.wend -o out.obj --view oblique", "for .png and .svg only"},
        {"export field.wend -o out.png --below -5", "inside the crop"},
        {"export field.wend -o out.png --crop 5,0,5,9", "opposite corners"},
        {bake + "--cell 0", "--cell: \"0\" is not above 0"},
        {bake + "--tile 0", "--tile: \"0\" is not above 0"},
        {bake + "--cell 0.3 --tile 64", "63.9"},
        {bake + "--radius -1", "radius -1"},
        {bake + "--radius nan", "is not a number"},
        {bake + "--radius 0,4", "is not a number"},
        {bake + "--raduis 1", "\"--raduis\" was not expected"},
        {bake + "--walker horse", "person|large|small"},
        {bake + "--threads -1", "whole number"},
        {bake + "--label paint3=63", "0 to 62"},
        {bake + "--max-cells 100", "field.obj: "},
        {"path field.wend", "--from P and --to P"},
        {"path field.wend --from 0,0,0", "--to"},
        {"path field.wend --from 0,0 --to 1,0,1", "--from: \"0,0\" is not a point"},
        {"path field.obj --from 0,0,0 --to 1,0,1", "wend bake"},
        {path + "--queries q.csv", "excludes"},
        {path + "--cost 3", "AREA=COST"},
        {path + "--cost 3=-1", "--cost: cost -1"},
        {path + "--reach -1", "--reach"},
        {path + "--picture out.gif", ".png or .svg"},
        {path + "--view oblique", "--picture"},
        {path + "--picture out.png --crop 90,90,99,99", "inside the crop"},
        {"info cut.wend --json", "cut.wend: "},
        {"info field.wend --source field.obj", "--at"},
        {"info field.wend >&-", "standard output"}};
    for (const auto& [arguments, words] : cases) expect_refusal(arguments, words);
    EXPECT_EQ(read("field.wend"), before);
}

TEST_F(Commands, PrintsItsVersionAndHelp) {
    EXPECT_EQ(succeed("--version"), "wend " WEND_VERSION "\n");
    EXPECT_TRUE(contains(succeed("bake --help"), "--walker person|large|small"));
}

TEST_F(Commands, TheExampleGoesFromAFileToAPath) {
    const Outcome outcome = run(FIRST_PATH_PROGRAM, "field.obj -5 0 2 20 0 3");
    EXPECT_EQ(outcome.exit, 0);
    EXPECT_EQ(outcome.out, "-5.00 0.00 2.00\n20.00 0.00 3.00\n");
    EXPECT_EQ(run(FIRST_PATH_PROGRAM, "field.obj 0 0 0 37 0 0").exit, 1);
}

TEST_F(Commands, TheOfferedPathCrossesEachPublicLevel) {
    SKIP_WITHOUT_PUBLIC_DATA();
    for (const char* level :
         {"nav_test.obj'", "dungeon.obj'", "undulating.obj'", "proto-level.glb'", "zdm2.glb'",
          "dutility.obj' --scale 0.05", "tower-big.glb' --scale 4 --exclude navmesh"}) {
        succeed(fmt::format("bake -o level.wend '{}/levels/{}", public_data().string(), level));
        const json ends = ask("info level.wend").at("example_path");
        const json found =
            ask(fmt::format("path level.wend --from {} --to {}", typed(ends["from"]), typed(ends["to"])));
        EXPECT_GT(found.at("length"), 10) << level;
    }
}

}  // namespace
}  // namespace wend::testing
