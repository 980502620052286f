// What an output does to whatever has its name already.
#include <fmt/core.h>
#include <sys/stat.h>

#include <set>

#include "cli/workspace.hpp"
#include "io/output.hpp"

namespace wend::testing {
namespace {

class Saving : public Workspace {
protected:
    void SetUp() override {
        Workspace::SetUp();
        write("f.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n");
        write("a.csv", "1,0,1,3,0,3\n");
        succeed("bake f.obj -o f.wend");
    }

    [[nodiscard]] std::set<std::filesystem::path> listing() const {
        return {std::filesystem::recursive_directory_iterator(file("")), {}};
    }

    /// Each command that writes, but for its output's name, and that name.
    static constexpr std::array<std::pair<const char*, const char*>, 7> writers{
        {{"bake f.obj -o ", "out.wend"},
         {"merge f.wend -o ", "merged.wend"},
         {"export f.wend -o ", "out.glb"},
         {"export f.wend -o ", "out.obj"},
         {"path f.wend --from 1,0,1 --to 3,0,3 --size 200 --picture ", "out.png"},
         {"crowd f.wend --agents a.csv --size 200 --picture ", "out.svg"},
         {"crowd f.wend --agents a.csv --trace ", "out.csv"}}};
};

TEST_F(Saving, GoesThroughAChainOfLinksAndKeepsPermissions) {
    create_directory(file("deep"));
    for (const auto& [command, output] : writers) {
        const std::string name = output;
        std::filesystem::create_symlink("deep/" + name, file(name));
        std::filesystem::create_symlink("../real-" + name, file("deep/" + name));
        succeed(command + name);
        const std::string made = read("real-" + name);
        write("real-" + name, "old");
        permissions(file("real-" + name), std::filesystem::perms{0640});
        succeed(command + name);
        EXPECT_EQ(read("real-" + name), made);
        EXPECT_EQ(status(file("real-" + name)).permissions(), std::filesystem::perms{0640});
        EXPECT_TRUE(is_symlink(file(name)) && is_symlink(file("deep/" + name)));
    }
}

TEST_F(Saving, RefusesAReadOnlyFile) {
    for (const auto& [command, output] : writers) {
        write(output, "old");
        permissions(file(output), std::filesystem::perms{0444});
        expect_refusal(std::string(command) + output, "it is read-only");
        EXPECT_FALSE(io::write_file(file(output), "new").ok());
        EXPECT_EQ(read(output), "old");
    }
}

TEST_F(Saving, RefusesALinkThatLeadsNowhere) {
    std::filesystem::create_symlink("loop.wend", file("loop.wend"));
    std::filesystem::create_symlink("gone/a.wend", file("lost.wend"));
    const auto before = listing();
    expect_refusal("bake f.obj -o loop.wend", "loop.wend: cannot write");
    expect_refusal("bake f.obj -o lost.wend", "there is no folder gone");
    EXPECT_EQ(listing(), before);
}

TEST_F(Saving, WritesIntoAPipe) {
    ASSERT_EQ(mkfifo(file("pipe").c_str(), 0600), 0);
    std::filesystem::create_symlink("pipe", file("pipe.obj"));
    const auto piped = [&](std::string_view command) {
        write("pipe.sh", fmt::format("timeout 20 cat pipe >got &\n'{}' {} && wait\n", WEND_PROGRAM, command));
        EXPECT_EQ(run("sh", "pipe.sh").exit, 0);
        return read("got");
    };
    EXPECT_EQ(piped("bake f.obj -o pipe"), read("f.wend"));
    EXPECT_TRUE(contains(piped("export f.wend -o pipe.obj"), "usemtl area_1"));
    EXPECT_TRUE(is_fifo(file("pipe")));
    expect_refusal("bake f.obj -o /dev/stdout", "that is standard output");
    EXPECT_FALSE(exists(file("wend_areas.mtl")));
}

TEST_F(Saving, KeepsMaterialsThatAreThere) {
    write("wend_areas.mtl", "mine");
    succeed("export f.wend -o e.obj");
    EXPECT_EQ(read("wend_areas.mtl"), "mine");
    remove(file("wend_areas.mtl"));
    std::filesystem::create_symlink("elsewhere", file("wend_areas.mtl"));
    succeed("export f.wend -o e.obj");
    EXPECT_FALSE(exists(file("elsewhere")));
}

TEST_F(Saving, TakesTheLongestName) {
    const std::string name = std::string(250, 'n') + ".wend";
    succeed("bake f.obj -o " + name);
    EXPECT_EQ(read(name), read("f.wend"));
}

TEST_F(Saving, LeavesNothingBehindWhenItsContentFails) {
    const auto before = listing();
    const io::NextPart failing = []() -> std::string_view { throw std::bad_alloc(); };
    EXPECT_THROW(std::ignore = io::write_in_parts(file("a.csv"), failing), std::bad_alloc);
    EXPECT_EQ(listing(), before);
    EXPECT_EQ(read("a.csv"), "1,0,1,3,0,3\n");
}

}  // namespace
}  // namespace wend::testing
