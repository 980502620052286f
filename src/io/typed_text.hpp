// Lines, words and numbers as people type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace wend::io::detail {

/// What parts words, as `take_word` wants it. The last two bytes are a no-break space.
inline constexpr std::string_view blanks = " \t\xc2\xa0";

/// Without the spaces at its ends, no-break ones included.
std::string_view trim(std::string_view text);

/// A finite number with a decimal point, whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// A whole number from `low` to `high`, which are within 2^53 of 0. `3.0` is one.
std::optional<std::int64_t> parse_whole(std::string_view text, std::int64_t low, std::int64_t high);

/// Removes the first word from `text`, and the separators before it. Empty when there is none.
std::string_view take_word(std::string_view& text, std::string_view separators);

/// Whether a list, whose words each have a space on both sides, has the word.
bool is_among(std::string_view words, std::string_view word);

/// The lines of a text that are not blank, trimmed, with any line ending.
class FilledLines {
public:
    explicit FilledLines(std::string_view text) : rest_(text) {}

    /// False at the end of the text.
    bool next(std::string_view& line);
    /// Of the last line given, from 1.
    [[nodiscard]] std::size_t number() const { return number_; }

private:
    std::string_view rest_;
    std::size_t number_ = 0;
};

}  // namespace wend::io::detail
