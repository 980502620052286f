// Declaring commands and their options. CLI11 is slow to compile, so only options.cpp includes it.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>

#include "cli/arguments.hpp"
#include "cli/option_values.hpp"
#include "cli/text.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace wend::cli {

/// One that has been declared.
class Option {
public:
    explicit Option(CLI::Option* option) : option_(option) {}

    Option required();
    Option needs(Option other);
    Option excludes(Option other);
    /// It takes every word after it, up to the next option.
    Option greedy();

private:
    CLI::Option* option_;
};

/// Adds a command's options, under one heading of its help. They are read in the order that they are added.
class Options {
public:
    /// Is given the option's name and its value.
    using Read = std::function<void(Text, Text)>;

    Options(CLI::App* command, std::string heading) : command_(command), heading_(std::move(heading)) {}

    [[nodiscard]] Options under(Text heading) const;
    /// What is added through the result is refused on other kinds of map.
    [[nodiscard]] Options only(const std::vector<MapKind>& kinds, MapOptions& opening) const;

    Option value(Text flag, Text form, Text help, const Read& read);
    Option repeated(Text flag, Text form, Text help, const Read& read);

    template <class Target>
    Option text(Text flag, Text form, Text help, Target& target) {
        return value(flag, form, help, [&target](Text name, Text typed) {
            if (typed.empty()) throw BadValue(name, "it is empty");
            target = typed;
        });
    }

    template <class Target>
    void real(Text flag, Text form, Text help, Target& target, double (*read)(Text, Text) = number) {
        value(flag, form, help, [&target, read](Text name, Text typed) { target = read(name, typed); });
    }

    template <class Integer>
    void count(Text flag, Text help, Integer& target, double low, double high) {
        value(flag, "N", help, [&target, low, high](Text name, Text typed) {
            target = whole<Integer>(name, typed, low, high);
        });
    }

    void budget(Text help, Budget& target);

    template <class Target>
    void choice(Text flag, Text help, Target& target, std::vector<std::pair<std::string, Target>> choices) {
        std::string form;
        for (const auto& entry : choices) form.append(form.empty() ? "" : "|").append(entry.first);
        value(flag, form, help, [&target, choices = std::move(choices), form](Text name, Text typed) {
            const auto found =
                std::ranges::find(choices, lower_case(typed), &std::pair<std::string, Target>::first);
            if (found == choices.end()) refuse(name, typed, "one of " + form);
            target = found->second;
        });
    }

    Option flag(Text name, Text help, bool& target, bool value = true);
    /// Makes all that is under this heading a mistake without `needed`.
    void need(Option needed);
    /// Makes all that is under this heading a mistake with `rival`.
    void exclude(Option rival);
    /// Runs once all of the command's options have been read.
    void finally(std::function<void()> check);

private:
    CLI::Option* add(Text flag, Text form, Text help, const Read& read);

    CLI::App* command_;
    std::string heading_;
    std::function<void(Text)> note_use_ = [](Text /*flag*/) {};
};

class CommandLine {
public:
    explicit CommandLine(Text description);
    ~CommandLine();

    /// Every command has `--json`.
    Options add_command(Text name, Text help, bool& json);
    /// Reads the words into the options' targets. Gives an exit if it has printed help or a mistake.
    std::optional<Exit> parse(int count, const char* const* words);
    [[nodiscard]] bool got_command(Text name) const;

private:
    std::unique_ptr<CLI::App> app_;
};

}  // namespace wend::cli
