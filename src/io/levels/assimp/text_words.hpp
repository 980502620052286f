#pragma once

#include <utility>

#include "io/decimal.hpp"
#include "io/refusal.hpp"
#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io::detail {

/// The words of a PLY or STL text, with the line of each for messages. Keywords may be in either case.
class TextWords {
public:
    /// `lines_before` counts those of the file that come before the text.
    explicit TextWords(std::string_view text, std::size_t lines_before = 0)
        : lines_(text), lines_before_(lines_before) {}

    bool at_end() { return (line_ = trim(line_)).empty() && !lines_.next(line_); }
    [[nodiscard]] bool at_line_end() const { return trim(line_).empty(); }
    [[nodiscard]] std::size_t line_number() const { return lines_before_ + lines_.number(); }

    std::string_view next() {
        if (at_end()) reject("it is cut short");
        return take_word(line_, blanks);
    }

    std::string_view rest_of_line() { return trim(std::exchange(line_, {})); }

    /// Passes the next word only if it is the keyword.
    bool take(std::string_view keyword) {
        if (at_end()) reject("it is cut short");
        std::string_view rest = line_;
        if (lower_case(take_word(rest, blanks)) != keyword) return false;
        line_ = rest;
        return true;
    }

    void expect(std::string_view keyword) {
        if (!take(keyword)) reject(in_quotes(next()), " is where ", in_quotes(keyword), " should be");
    }

    double number() {
        const std::string_view word = next();
        const std::optional<double> value = parse_number(word);
        if (!value) reject(in_quotes(word), " is not a finite number");
        return *value;
    }

    template <class... Parts>
    [[noreturn]] void reject(const Parts&... parts) const {
        refuse(ErrorCode::bad_data, "line ", line_number(), ": ", parts...);
    }

private:
    FilledLines lines_;
    std::size_t lines_before_;
    std::string_view line_;  ///< What is left of the current one.
};

}  // namespace wend::io::detail
