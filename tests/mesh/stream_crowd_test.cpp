#include <wend/crowd.hpp>

#include "mesh/streamed.hpp"

namespace wend::testing {
namespace {

TEST(StreamedCrowd, AWalkerParksWhileItsTileIsEvictedAndThenArrives) {
    Pack pack(plain(40));
    NavMesh mesh = pack.open();
    const Vec3 start{3, 0, 4};
    const Vec3 goal{37, 0, 36};
    keep_round(mesh, start, 6, 10);
    Crowd crowd = Crowd::create(mesh).value();
    const AgentId walker = crowd.add(start).value();
    crowd.set_target(walker, goal).value();
    const auto status = [&] { return crowd.status(walker).value(); };
    crowd.step(2).value();
    const Vec3 left_at = status().position;
    ASSERT_GT(distance(left_at, start), 1);

    keep_round(mesh, goal, 6, 10);
    crowd.step(5).value();
    EXPECT_EQ(status().state, AgentState::parked);
    EXPECT_EQ(status().position, left_at);

    for (int step = 0; step < 500 && status().state != AgentState::arrived; ++step) {
        const Vec3 before = status().position;
        keep_round(mesh, before, 6, 10);
        crowd.step(0.1).value();
        ASSERT_LT(distance(status().position, before), 0.15);
    }
    EXPECT_EQ(status().state, AgentState::arrived);
    EXPECT_LT(distance(status().position, goal), 0.25);
}

}  // namespace
}  // namespace wend::testing
