#include <cstdio>
#include <exception>

#include "cli/arguments.hpp"
#include "cli/printable.hpp"

namespace {

using wend::cli::Exit;

Exit fail(std::string_view message) {
    static_cast<void>(std::fprintf(stderr, "wend: %s\n", wend::cli::printable(message).c_str()));
    return Exit::bad_input;
}

Exit run_command(int count, const char* const* words) try {
    const wend::Result<Exit> result =
        std::visit([](const auto& arguments) { return wend::cli::run(arguments); },
                   wend::cli::parse_arguments(count, words));
    if (!result) return fail(result.error().message());
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) return fail("cannot write to standard output");
    return *result;
} catch (const std::bad_alloc&) {
    return fail("out of memory");
} catch (const std::exception& error) {
    return fail(error.what());
}

}  // namespace

int main(int count, char** words) { return static_cast<int>(run_command(count, words)); }
