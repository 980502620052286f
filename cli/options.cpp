#include "cli/options.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/printable.hpp"

namespace wend::cli {
namespace {

std::string mistake(const CLI::App* app, const CLI::Error& error) {
    const std::vector<CLI::App*> commands = app->get_subcommands();
    const std::vector<std::string> unknown = app->remaining(true);
    if (commands.empty()) {
        const std::string cause =
            unknown.empty() ? "" : fmt::format("{} is not a command\n", printable(in_quotes(unknown[0])));
        return fmt::format("wend: {}{}", cause.empty() ? "name a command\n" : cause, app->help());
    }
    // A misspelt option is the likely reason for whatever else is missing.
    const std::string cause =
        unknown.empty() ? error.what() : fmt::format("{} was not expected", in_quotes(unknown[0]));
    return fmt::format("wend: {}\nSee wend {} --help.\n", printable(cause), commands[0]->get_name());
}

}  // namespace

Option Option::required() { return Option(option_->required()); }
Option Option::needs(Option other) { return Option(option_->needs(other.option_)); }
Option Option::excludes(Option other) { return Option(option_->excludes(other.option_)); }
Option Option::greedy() { return Option(option_->expected(-1)->allow_extra_args()); }

Options Options::under(Text heading) const {
    Options options = *this;
    options.heading_ = heading;
    return options;
}

Options Options::only(const std::vector<MapKind>& kinds, MapOptions& opening) const {
    Options options = *this;
    options.note_use_ = [kinds, &opening](Text flag) { opening.limited.push_back({flag, kinds}); };
    return options;
}

CLI::Option* Options::add(Text flag, Text form, Text help, const Read& read) {
    const auto each = [flag, read, note_use = note_use_](const CLI::results_t& values) {
        note_use(flag);
        for (Text one : values) read(flag, one);
        return true;
    };
    return command_->add_option(flag, each, help)->type_name(form)->group(heading_);
}

Option Options::value(Text flag, Text form, Text help, const Read& read) {
    return Option(add(flag, form, help, read));
}

Option Options::repeated(Text flag, Text form, Text help, const Read& read) {
    return Option(add(flag, form, help + " (repeatable)", read)->take_all());
}

void Options::budget(Text help, Budget& target) {
    value("--budget", "N", help,
          [&target](Text name, Text typed) { target = whole<std::uint64_t>(name, typed, 1, 1e15); });
}

Option Options::flag(Text name, Text help, bool& target, bool value) {
    const auto set = [name, &target, value, note_use = note_use_] {
        note_use(name);
        target = value;
    };
    return Option(command_->add_flag_callback(name, set, help)->group(heading_));
}

void Options::need(Option needed) {
    for (CLI::Option* option : command_->get_options()) {
        if (option->get_group() == heading_) Option(option).needs(needed);
    }
}

void Options::exclude(Option rival) {
    for (CLI::Option* option : command_->get_options()) {
        if (option->get_group() == heading_) Option(option).excludes(rival);
    }
}

void Options::finally(std::function<void()> check) { command_->callback(std::move(check)); }

CommandLine::CommandLine(Text description) : app_(std::make_unique<CLI::App>(description, "wend")) {
    app_->set_version_flag("--version", "wend " + std::string(library_version()));
    app_->require_subcommand(1)->failure_message(mistake);
    app_->get_formatter()->column_width(34);
}

CommandLine::~CommandLine() = default;

Options CommandLine::add_command(Text name, Text help, bool& json) {
    Options options(app_->add_subcommand(name, help), "Options");
    options.flag("--json", "Print JSON alone on standard output", json);
    return options;
}

std::optional<Exit> CommandLine::parse(int count, const char* const* words) try {
    app_->parse(count, words);
    return std::nullopt;
} catch (const BadValue& bad) {
    app_->exit(CLI::ValidationError(bad.what()));
    return Exit::bad_input;
} catch (const CLI::ParseError& error) {
    return app_->exit(error) == 0 ? Exit::done : Exit::bad_input;
}

bool CommandLine::got_command(Text name) const { return app_->got_subcommand(name); }

}  // namespace wend::cli
