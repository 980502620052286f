// Runs the open world example as a user would, on a smaller world.
#include "cli/workspace.hpp"

namespace wend::testing {
namespace {

using OpenWorld = Workspace;

TEST_F(OpenWorld, ACrowdCrossesItAndSomeTakeTheLadder) {
    const Outcome outcome = run(OPEN_WORLD_PROGRAM, ". 1024");
    EXPECT_EQ(outcome.exit, 0) << outcome.err;
    EXPECT_TRUE(contains(outcome.out, "The gate closes"));
    EXPECT_TRUE(contains(outcome.out, "48 of 48 arrived"));
    EXPECT_FALSE(contains(outcome.out, " 0 took the ladder"));
    EXPECT_FALSE(contains(outcome.out, "256 of 256 tiles"));
    EXPECT_FALSE(read("gate.png").empty());
}

}  // namespace
}  // namespace wend::testing
