// The differential test is only as good as its judges, so they are shown to say no.
#include "peer/oracles.hpp"

#include <gtest/gtest.h>
#include <wend/wend.hpp>

namespace wend::testing {
namespace {

TEST(InsideSolid, TellsABoxFromARoomARoofAndOpenAir) {
    scenes::Level level;
    level.add_floor({-50, -50}, {50, 50}, 0);
    level.add_box({0, -1, 0}, {6, 4, 6});
    level.add_box({1, 2, 1}, {3, 3, 3});  // Its faces hide the outer box's from below.
    level.add_room({10, 0, 0}, {16, 4, 6});
    level.add_floor({20, 0}, {40, 20}, 3);
    EXPECT_TRUE(inside_solid(level, {2.1, 1, 2.3}));
    EXPECT_FALSE(inside_solid(level, {2.1, 5, 2.3}));
    EXPECT_FALSE(inside_solid(level, {12.1, 1, 2.3}));
    EXPECT_FALSE(inside_solid(level, {30.1, 1, 9.3}));
    EXPECT_FALSE(inside_solid(level, {-5, 1, 3}));
}

TEST(LeavesMesh, CatchesACutCornerAndAChangeOfStorey) {
    scenes::Level level;
    level.add_floor({0, 0}, {20, 20}, 0);
    level.add_box({8, -1, 8}, {12, 3, 12});
    level.add_floor({0, 0}, {6, 20}, 5);
    const NavMesh mesh = bake(level.ground()).value();
    const MeshQuery query(mesh);
    const auto judge = [&](const std::vector<Vec3>& corners) {
        return leaves_mesh(mesh, corners, query.nearest(corners.front())->polygon,
                           query.nearest(corners.back())->polygon);
    };
    EXPECT_FALSE(judge({{2, 0, 10}, {7, 0, 7}, {13, 0, 7}, {18, 0, 10}}));
    EXPECT_NEAR(judge({{2, 0, 10}, {18, 0, 10}}).value_or(Vec3{}).x, 8 - 0.35, 0.3);
    EXPECT_TRUE(judge({{2, 0, 2}, {2, 5, 18}}));
}

}  // namespace
}  // namespace wend::testing
