#include <png.h>
#include <zlib.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "cli/workspace.hpp"

namespace wend::testing {
namespace {

class CrowdCommand : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        scenes::Level level;
        level.add_floor({-10, -10}, {10, 10}, 0);
        level.add_floor({14, -10}, {20, 10}, 0);
        write_level("yard.obj", level);
        succeed("bake yard.obj -o yard.wend");
        write("two.csv", "x,y,z,goal_x,goal_y,goal_z\n-5,0,0,5,0,0\n5,0,0,-5,0,0\n");
    }

    [[nodiscard]] nlohmann::json report(const std::string& arguments) const {
        return nlohmann::json::parse(succeed("crowd yard.wend --json " + arguments));
    }
    [[nodiscard]] nlohmann::json report_on(std::string_view agents) const {
        write("agents.csv", agents);
        return report("--agents agents.csv");
    }
};

TEST_F(CrowdCommand, CountsWhereAgentsEnd) {
    scenes::Level level;
    level.add_floor({-8, -0.5}, {8, 0.5}, 0);
    write_level("passage.obj", level);
    succeed("bake passage.obj -o yard.wend");
    write("agents.csv", "-7,0,0,-6,0,0\n7,0,0,-7.5,0,0\n");
    EXPECT_EQ(report("--agents agents.csv --seconds 3").at("arrived"), 1);
    EXPECT_EQ(report("--agents agents.csv --seconds 9.6").at("arrived"), 0)
        << "the first has been pushed off";
}

TEST_F(CrowdCommand, TwoSwapAndTheTraceShowsThemApartAtEveryTick) {
    const nlohmann::json run = report("--agents two.csv --hz 20 --trace trace.csv");
    EXPECT_EQ(run.at("agents"), 2);
    EXPECT_EQ(run.at("arrived"), 2);
    EXPECT_NEAR(run.at("seconds"), 10 / 1.4, 1);
    EXPECT_GT(run.at("step_micros"), 0);
    EXPECT_EQ(run.at("hash"), report("--agents two.csv --hz 20 --threads 3").at("hash"));

    std::string text = read("trace.csv");
    ASSERT_TRUE(text.starts_with("tick,agent,x,y,z\n0,0,-5.000000,0.000000,0.000000\n0,1,5."));
    std::ranges::replace(text, ',', ' ');
    std::istringstream rows(text.substr(text.find('\n')));
    std::array<double, 10> pair{};
    for (int tick = 0; tick <= run.at("ticks"); ++tick) {
        for (double& cell : pair) ASSERT_TRUE(rows >> cell);
        ASSERT_EQ(pair[5], tick);
        ASSERT_GE(std::hypot(pair[2] - pair[7], pair[4] - pair[9]), 0.699);
    }
    EXPECT_NEAR(pair[2], 5, 0.2);
    EXPECT_TRUE(contains(succeed("crowd yard.wend --agents two.csv"), "2 of 2 agents arrived in 7."));
}

TEST_F(CrowdCommand, ARunEndsAtItsLimitOrWhenNobodyCanGoOn) {
    const nlohmann::json cut_short = report("--agents two.csv --seconds 2");
    EXPECT_EQ(cut_short.at("arrived"), 0);
    EXPECT_EQ(cut_short.at("ticks"), 60);
    const nlohmann::json cut_off = report_on("5,0,0,17,0,0\n");
    EXPECT_EQ(cut_off.at("arrived"), 0);
    EXPECT_EQ(cut_off.at("unreachable"), 1);
    EXPECT_EQ(cut_off.at("blocked"), 1);
    EXPECT_LT(cut_off.at("seconds"), 6);
}

TEST_F(CrowdCommand, AgentsReadAlikeHoweverTheyWereSaved) {
    const nlohmann::json plain = report_on("-5,0,0,5,0,0,0.3,2.5,1\n5,0,0,-5,0,0\n");
    EXPECT_LT(report_on("-5,0,0,5,0,0,0.3,2.5,1\n").at("seconds"), 5);
    for (const char* saved : {"\xef\xbb\xbfX;Y;Z;Goal X;Goal Y;Goal "
                              "Z;Radius;Speed;Priority\r\n-5;0;0;5;0;0;0,3;2,5;1\r\n\r\n5;0;0;-5;0;0;;;\r\n",
                              "The "
                              "cast\nname,speed,goal_x,goal_y,goal_z,x,y,z,priority,radius\nAl,2.5,5,0,0,-5,"
                              "0,0,1,0.3\nBo,,-5,0,0,5,0,0,,\n"})
        EXPECT_EQ(report_on(saved).at("hash"), plain.at("hash")) << saved;
}

TEST_F(CrowdCommand, AHeadingIsReadRefusedOrNamed) {
    const auto under = [](const std::string& heading, const std::string& value) {
        return "x,y,z,goal_x,goal_y,goal_z," + heading + "\n-5,0,0,5,0,0," + value + "\n";
    };
    const nlohmann::json fast = report_on(under("speed", "4"));
    for (const char* heading : {"agent_speed", "Walk Speed (m/s)", "maxVelocity"}) {
        const nlohmann::json run = report_on(under(heading, "4"));
        EXPECT_EQ(run.at("hash"), fast.at("hash")) << heading;
        EXPECT_TRUE(run.at("warnings").empty());
    }
    for (const std::string heading :
         {"speed (km/h)", "sped", "diameter", "agent_radius_cm", "priority_level"}) {
        write("bad.csv", under(heading, "4"));
        expect_refusal("crowd yard.wend --agents bad.csv",
                       "line 1: the column \"" + heading + "\" is not known");
    }
    write("bad.csv", under("speed\nm,m,m,m,m,m,km/h", "4"));
    expect_refusal("crowd yard.wend --agents bad.csv", "speed is in \"km/h\"");
    write("kmh.csv", under("speed_kmh", "9"));
    EXPECT_EQ(report("--agents kmh.csv --speed 4").at("hash"), fast.at("hash"));
    EXPECT_TRUE(contains(
        report_on(under("size,sight_radius,speed_class", "1,9,slow")).at("warnings").dump(),
        R"(\"speed_class\" are not known, and not used; in every row, radius is 0.35, speed is 1.4)"));
    write("bad.csv", "px,py,pz,qx,qy,qz,team\n-5,0,0,5,0,0,2\n");
    expect_refusal("crowd yard.wend --agents bad.csv", "\"team\"");
}

TEST_F(CrowdCommand, TooManyAgentsAreRefusedInLittleMemory) {
    std::string rows;
    for (int i = 0; i <= 4'194'304; ++i) rows += "0,0,0,1,0,0\n";
    write("many.csv", rows);
    // In kilobytes. Under a sanitizer the program cannot even start in that, and runs with no limit.
    write("many.sh",
          "(ulimit -d 150000; \"$1\" --version) && ulimit -d 150000\n\"$1\" crowd yard.wend --agents "
          "many.csv\n");
    const Outcome outcome = run("sh", "many.sh '" WEND_PROGRAM "'");
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_TRUE(contains(outcome.err, "many.csv: it has more rows than the limit of 4194304"));
}

TEST_F(CrowdCommand, MistakesAreRefusedWithTheirPlaceAndLeaveNoOutput) {
    for (const auto& [rows, words] : {std::pair{"0,0,0,1,0,0\n90,0,0,1,0,0\n", "bad.csv: agent 1"},
                                      {"0,0,0,90,0,0\n", "the target"},
                                      {"0,0,0,1,0,0,-1\n", "radius -1"},
                                      {"0,0,0,1,0,0,0.3,1,0.5\n", "priority 0.5"},
                                      {"0,0,0,1,0,0\n0,0,0,1\n", "line 2"},
                                      {"", "bad.csv"}}) {
        write("bad.csv", rows);
        expect_refusal("crowd yard.wend --agents bad.csv --trace out.csv", words);
        EXPECT_FALSE(exists(file("out.csv")));
    }
    expect_refusal("crowd yard.wend", "--agents");
    expect_refusal("crowd town.map --agents two.csv", "a crowd walks on a navmesh");
    expect_refusal("crowd yard.wend --agents two.csv --trace two.csv", "two.csv");
    expect_refusal("crowd yard.wend --agents two.csv --hz 0", "--hz");
    expect_refusal("crowd yard.wend --agents two.csv --seconds 1e30", "limit");
    expect_refusal("crowd yard.wend --agents two.csv --picture run.gif", "run.gif");
}

TEST_F(CrowdCommand, TheSvgMovesEachAgentFromItsStartToItsGoal) {
    succeed("crowd yard.wend --agents two.csv --picture run.svg");
    pugi::xml_document page;
    ASSERT_TRUE(page.load_file(file("run.svg").c_str()));
    std::vector<std::pair<double, double>> ends;
    for (const auto& found : page.select_nodes("//circle[@class='figure']/animate[@attributeName='cx']")) {
        const std::string values = found.node().attribute("values").value();
        ends.emplace_back(std::stod(values), std::stod(values.substr(values.rfind(';') + 1)));
        EXPECT_NEAR(found.node().attribute("dur").as_double(), 8.5, 1);
    }
    ASSERT_EQ(ends.size(), 2U);
    EXPECT_GT(ends[0].second, ends[0].first + 300);
    EXPECT_NEAR(ends[0].first, ends[1].second, 10);
}

TEST_F(CrowdCommand, ThePngIsAnOrdinaryOneWithWellFormedFramesAdded) {
    succeed("crowd yard.wend --agents two.csv --picture run.png --size 200");
    const std::string bytes = read("run.png");
    png_image image{.version = PNG_IMAGE_VERSION};
    ASSERT_NE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()), 0);
    std::vector<Bytef> pixels(std::size_t{4} * image.width * image.height);
    ASSERT_NE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr), 0);

    const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
    const auto word = [&](std::size_t at) { return png_get_uint_32(data + at); };
    std::size_t frames = 0;
    std::size_t sequence = 0;
    std::size_t frame_bytes = 0;
    for (std::size_t at = 8; at < bytes.size(); at += 12 + word(at)) {
        const std::string type = bytes.substr(at + 4, 4);
        ASSERT_EQ(crc32(0, data + at + 4, word(at) + 4), word(at + 8 + word(at))) << type;
        if (type == "acTL") frames = word(at + 8);
        if (type != "fcTL" && type != "fdAT") continue;
        ASSERT_EQ(word(at + 8), sequence++);
        if (type == "fcTL") {
            ASSERT_TRUE(word(at + 12) + word(at + 20) <= image.width &&
                        word(at + 16) + word(at + 24) <= image.height);
            frame_bytes = std::size_t{3 * word(at + 12) + 1} * word(at + 16);
            continue;
        }
        uLongf size = pixels.size();
        ASSERT_EQ(uncompress(pixels.data(), &size, data + at + 12, word(at) - 4), Z_OK);
        ASSERT_EQ(size, frame_bytes);
    }
    EXPECT_GT(frames, 100U);
    EXPECT_EQ(sequence, 2 * frames);
}

}  // namespace
}  // namespace wend::testing
