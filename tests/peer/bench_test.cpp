// Runs wend-bench and wend-demo-level as a user would. No timing is asserted.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <nlohmann/json.hpp>
#include <wend/io/ground_file.hpp>
#include <wend/wend.hpp>

#include <cstdio>
#include <fstream>

#include "scenes/crowds.hpp"
#include "scenes/demo.hpp"

namespace wend {
namespace {

using Json = nlohmann::json;

struct Ending {
    int code = -1;
    std::string output;  ///< Standard output and standard error together.
};

Ending run(const std::string& program, const std::string& arguments) {
    Ending ending;
    std::FILE* pipe = popen(("WEND_DATA= '" + program + "' " + arguments + " 2>&1").c_str(), "r");
    if (pipe == nullptr) return ending;
    for (int byte = std::fgetc(pipe); byte != EOF; byte = std::fgetc(pipe)) {
        ending.output += static_cast<char>(byte);
    }
    const int status = pclose(pipe);
    if (WIFEXITED(status)) ending.code = WEXITSTATUS(status);
    return ending;
}

Json bench_rows(const std::string& arguments) {
    const Ending ending = run(WEND_BENCH_PROGRAM, "--quick --json " + arguments);
    EXPECT_EQ(ending.code, 0) << ending.output;
    const Json report = Json::parse(ending.output);
    Json by_name;
    for (const Json& row : report.at("rows")) by_name[row.at("name").get<std::string>()] = row;
    return by_name;
}

void expect_judged_by_the_mean(const Json& row) {
    std::vector<double> means;
    for (const Json& side : row.at("entries")) {
        means.push_back(side.at("mean_micros"));
        EXPECT_LE(side.at("median_micros"), side.at("p99_micros")) << row;
    }
    EXPECT_DOUBLE_EQ(row.at("ratio"), *std::min_element(means.begin() + 1, means.end()) / means[0]) << row;
}

TEST(Bench, MeasuresEveryRowAndBothSidesAgreeOnTheAnswers) {
    const Json rows = bench_rows("--peer-tile 32,64 --peer-cell-height 0.2");
    EXPECT_EQ(rows.at("bake-levels").at("verdict"), "skipped");
    for (const char* name : {"bake", "file-size", "nearest", "straight", "short-paths", "long-paths",
                             "unreachable", "scaling-time", "scaling-memory"}) {
        EXPECT_GT(rows.at(name).at("ratio"), 0) << name;
    }
    for (const auto& [name, answer] : {std::pair{"straight", "fraction"}, {"long-paths", "length"}}) {
        const Json& sides = rows.at(name).at("entries");
        EXPECT_NEAR(sides.at(0).at(answer).get<double>() / sides.at(1).at(answer).get<double>(), 1, 0.1)
            << name;
    }
    const Json& bakes = rows.at("bake").at("entries");
    const double quickest = std::min(bakes.at(1).at("millis"), bakes.at(2).at("millis"));
    EXPECT_NEAR(rows.at("bake").at("ratio"), quickest / bakes.at(0).at("millis").get<double>(), 1e-9);
    for (const char* name :
         {"nearest", "straight", "short-paths", "long-paths", "exact-paths", "unreachable"})
        expect_judged_by_the_mean(rows.at(name));
}

TEST(Bench, TimesBothCrowdsToTheirLastArrival) {
    const Json sides = bench_rows("--only crowd-20").at("crowd-20").at("entries");
    for (const Json& side : sides) {
        EXPECT_EQ(side.at("arrived"), 20) << side;
        EXPECT_GT(side.at("journey_seconds"), 15 / 3.5) << "the shortest trip is 15 m";
        EXPECT_LT(side.at("journey_seconds"), 20) << side;
        EXPECT_TRUE(side.contains("worst_micros") && side.contains("orders_micros")) << side;
    }
}

TEST(Bench, AMixedCrowdArrivesAsAUniformOneDoes) {
    const Json row = bench_rows("--only crowd-mixed").at("crowd-mixed");
    EXPECT_GT(row.at("ratio"), 0);
    for (const Json& side : row.at("entries")) EXPECT_EQ(side.at("arrived"), 20) << side;
}

TEST(Bench, BothSidesBuildTheSameBaseInTime) {
    const Json rows = bench_rows("--only build-frames,build-frames-spike");
    const Json& sides = rows.at("build-frames").at("entries");
    ASSERT_EQ(sides.size(), 4U);
    const Json& wend = sides.at(0);
    double rival = HUGE_VAL;
    for (const Json& side : sides) {
        if (side != wend) rival = std::min(rival, side.at("worst_millis").get<double>());
        EXPECT_LE(side.at("path_wait_seconds"), 2) << side;
        EXPECT_LE(side.at("edit_wait_seconds"), 0.5) << side;
        EXPECT_NEAR(side.at("walked_metres").get<double>() / wend.at("walked_metres").get<double>(), 1, 0.15);
        EXPECT_EQ(side.at("walls_solid"), 7) << side;
        EXPECT_EQ(side.at("slabs_walkable"), 1) << side;
    }
    EXPECT_DOUBLE_EQ(rows.at("build-frames").at("ratio"), rival / wend.at("worst_millis").get<double>());
    EXPECT_EQ(rows.at("build-frames-spike").at("entries").at(0), wend) << "both rows are of one run";
}

TEST(Bench, JudgesEditsByTheOneThatGrowsMost) {
    const Json rows = bench_rows("--only edit");
    EXPECT_EQ(rows.size(), 2U);
    for (const Json& row : rows) {
        double worst = 0;
        for (const Json& edit : row.at("entries"))
            worst = std::max(worst,
                             edit.at("large_micros").get<double>() / edit.at("small_micros").get<double>());
        EXPECT_NEAR(row.at("ratio"), worst, 1e-9) << row;
    }
}

TEST(Bench, ListsEveryCrowdScene) {
    const Ending ending = run(WEND_BENCH_PROGRAM, "--list --only scene");
    EXPECT_EQ(std::ranges::count(ending.output, '\n'), std::ssize(scenes::crowd_scene_names()))
        << ending.output;
}

/// Nine rooms of 9 tiles a side, joined by doors of one tile, which Recast's usual radius would close.
void write_rooms(const std::filesystem::path& file) {
    std::filesystem::create_directories(file.parent_path());
    std::ofstream map(file);
    map << "type octile\nheight 29\nwidth 29\nmap\n";
    for (int y = 0; y < 29; ++y) {
        for (int x = 0; x < 29; ++x)
            map << ((x % 10 == 9 && y % 10 != 2) || (y % 10 == 9 && x % 10 != 6) ? '@' : '.');
        map << '\n';
    }
}

TEST(Bench, BothSidesDoTheSameWorkOnAGameMap) {
    const std::string folder = ::testing::TempDir() + "wend-maps-" + std::to_string(getpid());
    write_rooms(folder + "/grids/den520d.map");
    const Json rows = bench_rows("--only game-maps --data '" + folder + "'");
    std::filesystem::remove_all(folder);
    EXPECT_EQ(rows.size(), 5U);
    for (const Json& row : rows) EXPECT_EQ(row.at("condition").at("holds"), true) << row;
    // A room is 13.5 m a side, less the radius all round; the doors add a little.
    EXPECT_NEAR(rows.at("game-maps-bake").at("entries").at(1).at("walkable_area"), 9 * 12.8 * 12.8 + 20, 20);
    for (const char* name : {"game-maps-paths", "game-maps-exact"}) {
        const Json& map = rows.at(name).at("entries").at(0);
        EXPECT_EQ(map.at("timed"), 50) << name;
        EXPECT_EQ(map.at("dropped"), 0) << name;
    }
    EXPECT_DOUBLE_EQ(rows.at("game-maps-tail").at("ratio"), rows.at("game-maps-paths").at("p99_ratio"));
    EXPECT_DOUBLE_EQ(rows.at("game-maps-exact-tail").at("mean_ratio"),
                     rows.at("game-maps-exact").at("ratio"));
}

TEST(Bench, BothSidesPayTheSameTolls) {
    const std::string folder = ::testing::TempDir() + "wend-toll-maps-" + std::to_string(getpid());
    write_rooms(folder + "/grids/den520d.map");
    const Json rows = bench_rows("--only costs --data '" + folder + "'");
    std::filesystem::remove_all(folder);
    EXPECT_EQ(rows.size(), 3U);
    for (const Json& row : rows) EXPECT_EQ(row.at("condition").at("holds"), true) << row;
    for (const std::size_t side : {1U, 2U}) {
        const auto cost = [&](const char* row) { return rows.at(row).at("entries").at(side).at("cost"); };
        EXPECT_LT(cost("costs-teleporters"), cost("costs-roads"));
        EXPECT_LT(cost("costs-roads"), cost("costs-mud"));
    }
}

TEST(Bench, AnEditedMeshGivesThePathsOfAFreshOne) {
    const Json row = bench_rows("--only edited-paths").at("edited-paths");
    EXPECT_EQ(row.at("condition").at("holds"), true) << row;
    const Json& sides = row.at("entries");
    EXPECT_NEAR(row.at("ratio"),
                sides.at(1).at("mean_micros").get<double>() / sides.at(2).at("mean_micros").get<double>(),
                1e-9);
}

TEST(Bench, BothSidesShutTheSameDoorsToAWideBody) {
    const std::string folder = ::testing::TempDir() + "wend-wide-maps-" + std::to_string(getpid());
    write_rooms(folder + "/grids/den520d.map");
    const Json rows = bench_rows("--only wide-paths,size-memory --data '" + folder + "'");
    std::filesystem::remove_all(folder);
    const Json& wide = rows.at("wide-paths");
    EXPECT_NEAR(wide.at("length_ratio"), 1, 1e-3) << "within a room, paths are all but straight";
    EXPECT_EQ(wide.at("entries").at(0).at("timed"), 50);
    EXPECT_EQ(wide.at("entries").at(0).at("dropped"), 0);
    EXPECT_GT(wide.at("entries").at(0).at("worst_cold_micros"), 0);
    EXPECT_LT(wide.at("entries").at(1).at("length"), 13.5) << "every path stays in its room";
    const Json& memory = rows.at("size-memory");
    const Json& sides = memory.at("entries");
    EXPECT_GT(memory.at("ratio"), 1);
    EXPECT_NEAR(memory.at("ratio"),
                sides.at(1).at("bytes").get<double>() / sides.at(2).at("bytes").get<double>(), 1e-9);
}

// These rows read no clock. A file of one square is mostly header, so it misses the floor on size.
TEST(Bench, CheckPassesOnlyWhenEveryRowIsMeasuredAndMeetsItsFloor) {
    const std::string square = ::testing::TempDir() + "wend-square-" + std::to_string(getpid()) + ".obj";
    std::ofstream(square) << "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4\n";
    for (const auto& [arguments, code, text] :
         {std::tuple<std::string, int, std::string>{"--check --only scene-swap", 0, "floor"},
          {"--check --only scene-swap,file-size --level '" + square + "'", 1, "wend-bench: missed file-size"},
          {"--check --only scene-swap,roads", 2, "wend-bench: skipped roads"},
          {"--only scene-swap,roads", 0, "skipped"}}) {
        const Ending ending = run(WEND_BENCH_PROGRAM, arguments);
        EXPECT_EQ(ending.code, code) << arguments;
        EXPECT_NE(ending.output.find(text), std::string::npos) << ending.output;
    }
    std::remove(square.c_str());
}

TEST(Bench, RefusesBadUsageWithTheCause) {
    for (const auto& [arguments, cause] : {std::pair{"--only bakes", "no row is called 'bakes'"},
                                           {"--level missing.obj", "missing.obj"},
                                           {"--data missing --only bake-levels", "nav_test.obj"},
                                           {"--data missing --only game-maps --check", "den520d.map"},
                                           {"--peer-tile 0", "--peer-tile"},
                                           {"--scale 2", "--level"}}) {
        const Ending ending = run(WEND_BENCH_PROGRAM, arguments);
        EXPECT_EQ(ending.code, 2) << arguments;
        EXPECT_NE(ending.output.find(cause), std::string::npos) << ending.output;
    }
}

TEST(DemoLevel, WritesTheSceneThatTheLibraryMakesAndTheBenchCanUseItsHills) {
    const std::string folder = ::testing::TempDir() + "wend-demo-" + std::to_string(getpid());
    const Ending ending = run(WEND_DEMO_PROGRAM, "'" + folder + "'");
    ASSERT_EQ(ending.code, 0) << ending.output;
    const scenes::Demo demo = scenes::demo();
    EXPECT_EQ(ending.output, fmt::format("from 7.00,{:.2f},9.00\nto 73.00,8.00,13.00\n", demo.from.y));

    const NavMesh written = bake(io::load_ground(folder + "/demo.json").value()).value();
    const NavMesh made = bake(demo.ground()).value();
    for (int area = scenes::Demo::grass; area <= scenes::Demo::timber; ++area) {
        EXPECT_GT(made.walkable_area(area), 20) << area;
        EXPECT_NEAR(written.walkable_area(area), made.walkable_area(area), 1) << area;
    }
    const Json rows = bench_rows("--level '" + folder + "/hills.obj' --scale 0.5 --only bake,scaling-time");
    EXPECT_EQ(rows.size(), 2U);
    EXPECT_GT(rows.at("bake").at("ratio"), 0);
    EXPECT_EQ(rows.at("scaling-time").at("verdict"), "skipped");
    std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace wend
