#include "cli/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/printable.hpp"
#include "io/decimal.hpp"
#include "io/output.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace wend::cli {
namespace {

/// A device, such as /dev/null, can take both.
bool is_standard_output([[maybe_unused]] const Path& file) {
#ifdef _WIN32
    return false;
#else
    struct stat named{};
    struct stat standard{};
    return stat(file.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
           !S_ISCHR(named.st_mode) && named.st_dev == standard.st_dev && named.st_ino == standard.st_ino;
#endif
}

}  // namespace

Result<> check_output(const Path& output, const std::vector<std::string_view>& extensions,
                      const std::vector<Path>& inputs) {
    const auto refuse = [&](const auto&... cause) {
        return Error(ErrorCode::bad_argument, output.string(), ": ", cause...);
    };
    std::error_code ignored;
    for (const Path& input : inputs) {
        if (equivalent(output, input, ignored))
            return refuse("the output would replace an input; choose another name");
    }
    if (is_standard_output(output))
        return refuse("that is standard output, where the report goes; name a file or another pipe");
    const bool needs_extension = extensions.size() > 1 || !io::is_stream(output);
    if (needs_extension && std::ranges::find(extensions, io::format_extension(output)) == extensions.end()) {
        return refuse(fmt::format("the output's name must end in {}", fmt::join(extensions, " or ")));
    }
    return io::check_writable(output);
}

void print_warnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) fmt::print(stderr, "wend: warning: {}\n", printable(warning));
}

void print_report(std::string_view text, const Path& subject) {
    const std::string name = subject.string();
    std::size_t past_name = text.starts_with(name) ? name.size() : 0;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n', std::exchange(past_name, 0)));
        fmt::print("{}\n", printable(line));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
}

bool output_is_terminal() { return isatty(fileno(stdout)) != 0; }

std::string rounded(double metres) {
    return std::abs(metres) < 1e15 ? io::decimal(metres, 3) : fmt::format("{:g}", metres);
}

std::string rounded(Vec3 point) {
    return fmt::format("{},{},{}", rounded(point.x), rounded(point.y), rounded(point.z));
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string report_row(std::string_view name, std::string_view text) {
    return fmt::format("  {:<16}{}\n", printable(name), printable(text));
}

Progress::Progress(std::string_view noun) : noun_(noun), on_terminal_(isatty(fileno(stderr)) != 0) {}

void Progress::show(std::size_t done, std::size_t total) {
    const std::size_t percent = 100 * done / std::max<std::size_t>(total, 1);
    if (!on_terminal_ || (width_ > 0 && percent == percent_)) return;
    percent_ = percent;
    const std::string line = fmt::format("\r{} of {} {} ({}%)", done, total, noun_, percent);
    static_cast<void>(std::fputs(line.c_str(), stderr));
    width_ = static_cast<int>(line.size());
}

void Progress::wipe() {
    if (width_ > 0) static_cast<void>(std::fprintf(stderr, "\r%*s\r", width_, ""));
    width_ = 0;
}

}  // namespace wend::cli
