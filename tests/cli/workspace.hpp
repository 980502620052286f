#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "scenes/level.hpp"

namespace wend::testing {

struct Outcome {
    int exit = -1;
    std::string out;
    std::string err;
};

/// A test with an empty folder of its own, in which it runs the real programs.
class Workspace : public ::testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    [[nodiscard]] std::filesystem::path file(std::string_view name) const { return folder_ / name; }
    void write(std::string_view name, std::string_view content) const;
    [[nodiscard]] std::string read(std::string_view name) const;
    /// As OBJ, with the materials `paint1`, `paint2` and so on for its areas.
    void write_level(std::string_view name, const scenes::Level& level) const;

    /// `arguments` are as a shell would read them.
    [[nodiscard]] Outcome run(std::string_view program, std::string_view arguments) const;
    [[nodiscard]] Outcome wend(std::string_view arguments) const;
    /// The standard output of a command that must succeed.
    std::string succeed(std::string_view arguments) const;  // NOLINT(modernize-use-nodiscard)
    /// The command must exit 2 with nothing on standard output, and `words` in its message.
    void expect_refusal(std::string_view arguments, std::string_view words) const;

private:
    std::filesystem::path folder_;
};

inline ::testing::AssertionResult contains(std::string_view text, std::string_view part) {
    if (text.find(part) != std::string_view::npos) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "'" << part << "' is not in: " << text;
}

}  // namespace wend::testing
