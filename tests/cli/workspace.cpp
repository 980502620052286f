#include "cli/workspace.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <wend/io/files.hpp>

#include <cstdlib>

namespace wend::testing {

void Workspace::SetUp() {
    std::string name = (std::filesystem::temp_directory_path() / "wend-cli-XXXXXX").string();
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder_ = name;
}

void Workspace::TearDown() {
    if (!folder_.empty()) std::filesystem::remove_all(folder_);
}

void Workspace::write(std::string_view name, std::string_view content) const {
    io::write_file(file(name), content).value();
}

std::string Workspace::read(std::string_view name) const {
    const Result<std::string> content = io::read_file(file(name));
    EXPECT_TRUE(content.ok()) << name;
    return content ? *content : "";
}

void Workspace::write_level(std::string_view name, const scenes::Level& level) const {
    std::string text;
    for (std::size_t triangle = 0; triangle < level.triangle_count(); ++triangle) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 at = level.corner(triangle, i);
            text += fmt::format("v {} {} {}\n", at.x, at.y, at.z);
        }
        text += fmt::format("usemtl paint{}\nf -3 -2 -1\n", level.areas[triangle]);
    }
    write(name, text);
}

Outcome Workspace::run(std::string_view program, std::string_view arguments) const {
    const std::string command =
        fmt::format("cd '{}' && '{}' >.out 2>.err {}", folder_.string(), program, arguments);
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

Outcome Workspace::wend(std::string_view arguments) const { return run(WEND_PROGRAM, arguments); }

std::string Workspace::succeed(std::string_view arguments) const {
    const Outcome outcome = wend(arguments);
    EXPECT_EQ(outcome.exit, 0) << arguments << '\n' << outcome.err << outcome.out;
    return outcome.out;
}

void Workspace::expect_refusal(std::string_view arguments, std::string_view words) const {
    const Outcome outcome = wend(arguments);
    EXPECT_EQ(outcome.exit, 2) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    EXPECT_TRUE(contains(outcome.err, words)) << arguments;
}

}  // namespace wend::testing
