// A limit on the size of files stands in for a full disk. Unless its signal is ignored, it kills the program.
#include <fmt/core.h>

#include <csignal>
#include <tuple>

#include "cli/workspace.hpp"
#include "support/worlds.hpp"

namespace wend::testing {
namespace {

class FailedWrite : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        write_level("meadow.obj", meadow());
        succeed("bake meadow.obj -o out.wend");
        old_ = read("out.wend");
    }

    /// Bakes a file of many kilobytes over the old one, with room for one at most.
    [[nodiscard]] Outcome bake_without_room(std::string_view setup) const {
        write(
            "bake.sh",
            fmt::format("{}\nulimit -c 0\nulimit -f 1\n'{}' bake meadow.obj -o out.wend --tile 2\nexit $?\n",
                        setup, WEND_PROGRAM));
        return run("sh", "bake.sh");
    }

    [[nodiscard]] std::ptrdiff_t parts_left() const {
        return std::ranges::count_if(std::filesystem::directory_iterator(file("")),
                                     [](const auto& entry) { return entry.path().extension() == ".part"; });
    }

    [[nodiscard]] bool old_is_whole() const { return read("out.wend") == old_; }

private:
    std::string old_;
};

TEST_F(FailedWrite, AFullDiskIsReportedAndLeavesOnlyTheOldOutput) {
    const Outcome outcome = bake_without_room("trap '' XFSZ");
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_TRUE(contains(outcome.err, "out.wend: cannot write: "));
    EXPECT_TRUE(old_is_whole());
    EXPECT_EQ(parts_left(), 0);
}

TEST_F(FailedWrite, ABakeThatIsKilledAsItWritesLeavesTheOldOutput) {
    std::ignore = std::signal(SIGXFSZ, SIG_DFL);  // Whatever runs the tests may ignore it.
    EXPECT_EQ(bake_without_room("").exit, 128 + SIGXFSZ);
    EXPECT_TRUE(old_is_whole());
    EXPECT_EQ(parts_left(), 1);
    succeed("bake meadow.obj -o out.wend --tile 2");
    EXPECT_FALSE(old_is_whole());
}

}  // namespace
}  // namespace wend::testing
