// Runs the base building example as a user would.
#include "cli/workspace.hpp"

namespace wend::testing {
namespace {

using BaseBuilding = Workspace;

TEST_F(BaseBuilding, AllThatItSaysComesTrue) {
    const Outcome outcome = run(BASE_BUILDING_PROGRAM, ".");
    EXPECT_EQ(outcome.exit, 0) << outcome.out << outcome.err;
    for (const char* text : {"parked", "displaced", "still locked", "the same hashes"})
        EXPECT_TRUE(contains(outcome.out, text)) << text;
    EXPECT_FALSE(read("base.png").empty());
}

}  // namespace
}  // namespace wend::testing
