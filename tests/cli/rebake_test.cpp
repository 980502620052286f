// wend rebake
#include <nlohmann/json.hpp>

#include "cli/workspace.hpp"

namespace wend::testing {
namespace {

using nlohmann::json;

/// Two banks with 4 m between them, and a plank that spans them once it is moved by (0, 0, 6).
class Gorge : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        scenes::Level level;
        level.add_floor({-30, -20}, {-2, 20}, 0);
        level.add_floor({2, -20}, {30, 20}, 0);
        write_level("gorge.obj", level);
        level.add_box({-3, -0.2, 5}, {3, 0.1, 7});
        write_level("bridged.obj", level);
        scenes::Level plank;
        plank.add_box({-3, -0.2, -1}, {3, 0.1, 1});
        write_level("plank.obj", plank);
        succeed("bake gorge.obj --tile 8 -o gorge.wend");
    }

    [[nodiscard]] json ask(const std::string& arguments) const {
        return json::parse(succeed(arguments + " --json"));
    }
};

TEST_F(Gorge, AnAddedPieceGivesThePathsOfAFreshBake) {
    const json rebaked = ask("rebake gorge.obj gorge.wend --add plank.obj=0,0,6 -o rebaked.wend");
    const json fresh = ask("bake bridged.obj --tile 8 -o fresh.wend");
    EXPECT_EQ(rebaked.at("polygons"), fresh.at("polygons"));
    EXPECT_GE(rebaked.at("rebaked_tiles"), 2);
    EXPECT_LE(rebaked.at("rebaked_tiles"), 4);
    const std::string across = " --from -10,0,0 --to 10,0,0";
    EXPECT_EQ(ask("path rebaked.wend" + across).at("points"), ask("path fresh.wend" + across).at("points"));
}

TEST_F(Gorge, MistakesInARebakeAreNamed) {
    const std::string command = "rebake gorge.obj gorge.wend -o out.wend --add ";
    expect_refusal(command + "plank.obj", "FILE=X,Y,Z");
    expect_refusal(command + "plank.obj=1,2", "--add");
    expect_refusal(command + "beam.obj=0,0,0", "beam.obj");
    expect_refusal(command + "plank.obj=1e9,0,0", "plank.obj");
    succeed("bake gorge.obj --polygons -o faces.wend");
    expect_refusal("rebake gorge.obj faces.wend -o out.wend --add plank.obj=0,0,6", "faces.wend");
}

}  // namespace
}  // namespace wend::testing
