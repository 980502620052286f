#include "cli/workspace.hpp"

namespace wend::testing {
namespace {

class PolygonCommands : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        // An L, whose inner corner is at (4, 4).
        write("a.mesh", "mesh 3 6 2  0 0  8 0  8 4  4 4  4 8  0 8  1 4 1 2 3 4 2 0 0 0  1 4 1 4 5 6 0 1 0 0");
    }
};

TEST_F(PolygonCommands, TakeAMeshFileAsAMap) {
    EXPECT_TRUE(contains(succeed("path a.mesh --from 8,1 --to 1,8 --json"), "\"length\":10"));
    write("a.scen", "version 1\n0\ta.mesh\t8\t8\t8\t1\t1\t8\t10\n");
    write("flat.csv", "from_x,from_y,to_x,to_y\n8,1,1,8\n");
    write("whole.csv", "8,0,1,1,0,8\n");
    for (const std::string queries : {"a.scen", "flat.csv", "whole.csv"})
        EXPECT_TRUE(contains(succeed("path a.mesh --json --queries " + queries), "\"length\":10"));
    EXPECT_TRUE(contains(succeed("info a.mesh"), "made from polygons"));
    EXPECT_TRUE(contains(succeed("info a.mesh --at 500,6"), "not walkable"));
    succeed("export a.mesh -o a.obj");
    EXPECT_TRUE(contains(read("a.obj"), "v 4 0 8"));
    write("agents.csv", "7,0,1,1,0,7\n1,0,6,6,0,1\n");
    EXPECT_TRUE(contains(succeed("crowd a.mesh --agents agents.csv --json"), "\"arrived\":2"));
    expect_refusal("path a.mesh --from 8 --to 1,8", "X,Z or X,Y,Z");
}

TEST_F(PolygonCommands, ConvertANavmesh) {
    succeed("bake a.mesh -o a.wend");
    EXPECT_EQ(succeed("info a.wend --json"), succeed("info a.mesh --json"));
    expect_refusal("bake a.mesh -o b.wend --radius 1", "converted as it is");
    write("tiles.bin", "TESM");
    expect_refusal("bake tiles.bin -o b.wend", "tiles.bin: it is cut short");
    expect_refusal("merge a.wend -o b.wend", "made from polygons");
}

TEST_F(PolygonCommands, TakeALevelsFacesAsTheMesh) {
    write("a.obj",
          "v 0 0 0\nv 0 0 4\nv 4 1 4\nv 4 1 0\nv 9 0 9\no level\nf 1 2 5\no navmesh\nf 1 2 3 4\nf 1 2 3\n");
    const std::string report = succeed("bake a.obj --polygons --only navmesh -o a.wend --json");
    EXPECT_TRUE(contains(report, "\"polygons\":1,"));
    EXPECT_TRUE(contains(report, "repeats an earlier face"));
    EXPECT_TRUE(contains(succeed("bake a.obj --polygons --only navmesh --no-merge -o a.wend"), "2 polygons"));
    EXPECT_TRUE(contains(succeed("info a.wend --at 2,0,2"), "floor at y 0.5"));
    expect_refusal("path a.wend --from 1,1 --to 2,2", "three numbers");
    expect_refusal("bake a.obj --polygons --cell 0.1 -o a.wend", "--cell");
    expect_refusal("bake a.obj --polygons --tiles 0,0,1,1 -o a.wend", "--tiles");
    expect_refusal("bake a.obj --weld 0.1 -o a.wend", "--polygons");
}

}  // namespace
}  // namespace wend::testing
