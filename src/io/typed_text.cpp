#include "io/typed_text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace wend::io::detail {

std::string_view trim(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\xc2\xa0", "\xef\xbb\xbf"}) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

std::optional<double> parse_number(std::string_view text) {
    text = trim(text);
    double sign = 1;
    for (const std::string_view mark : {"+", "-", "\xe2\x88\x92"}) {  // The last is a typeset minus.
        if (!text.starts_with(mark)) continue;
        text.remove_prefix(mark.size());
        sign = mark == "+" ? 1 : -1;
        break;
    }
    if (text.empty() || text.front() == '-') return std::nullopt;
    double value = 0;
    const char* first = text.data();
    const char* end = first + text.size();
    const auto [stop, failure] = std::from_chars(first, end, value);
    if (failure != std::errc{} || stop != end || !std::isfinite(value)) return std::nullopt;
    return sign * value;
}

std::optional<std::int64_t> parse_whole(std::string_view text, std::int64_t low, std::int64_t high) {
    const std::optional<double> value = parse_number(text);
    if (!value || *value != std::floor(*value)) return std::nullopt;
    if (*value < static_cast<double>(low) || *value > static_cast<double>(high)) return std::nullopt;
    return static_cast<std::int64_t>(*value);
}

std::string_view take_word(std::string_view& text, std::string_view separators) {
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(word.size());
    return word;
}

bool is_among(std::string_view words, std::string_view word) {
    if (word.empty() || word.find(' ') != std::string_view::npos) return false;
    for (std::size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
        if (words[at - 1] == ' ' && words[at + word.size()] == ' ') return true;
    }
    return false;
}

bool FilledLines::next(std::string_view& line) {
    while (!rest_.empty()) {
        const auto ends_line = [](char letter) { return letter == '\n' || letter == '\r'; };
        line = rest_.substr(0, std::ranges::find_if(rest_, ends_line) - rest_.begin());
        rest_.remove_prefix(line.size());
        if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
        ++number_;
        line = trim(line);
        if (!line.empty()) return true;
    }
    return false;
}

}  // namespace wend::io::detail
