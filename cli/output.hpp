// What the commands share in talking to the user and writing files.
#pragma once

#include <chrono>

#include "cli/arguments.hpp"
#include "io/output.hpp"

namespace wend::cli {

/// Refuses, before any long work, an output of another extension, one that cannot be written, and one
/// that is among the inputs. A device or a pipe needs no extension where there is only one format.
Result<> check_output(const Path& output, const std::vector<std::string_view>& extensions,
                      const std::vector<Path>& inputs);

using io::about;

// Text from a file or its name must reach the user through these two, `report_row`, `Json` or an `Error`.
// Each of those makes it `printable`.

/// On standard error.
void print_warnings(const std::vector<std::string>& warnings);
/// On standard output. The text may open with the name of `subject`, in which a line break ends no line.
void print_report(std::string_view text, const Path& subject);

/// Lines that scroll by there show progress well enough.
bool output_is_terminal();

/// To the millimetre, without trailing zeros.
std::string rounded(double metres);
/// The same, as it would be typed: `X,Y,Z`.
std::string rounded(Vec3 point);
/// As `1 tile` or `2 tiles`.
std::string counted(std::size_t count, std::string_view noun);

/// An indented line of a report, with the text in a column of its own.
std::string report_row(std::string_view name, std::string_view text);

class Stopwatch {
public:
    [[nodiscard]] double seconds() const {
        return std::chrono::duration<double>(Clock::now() - start_).count();
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point start_ = Clock::now();
};

/// A line on standard error that rewrites itself and is wiped at the end. Silent unless that is a terminal.
class Progress {
public:
    explicit Progress(std::string_view noun);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { wipe(); }

    void show(std::size_t done, std::size_t total);
    void wipe();

private:
    std::string_view noun_;
    bool on_terminal_;
    std::size_t percent_ = 0;
    int width_ = 0;  ///< Of what is showing.
};

}  // namespace wend::cli
