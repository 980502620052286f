#include "cli/text.hpp"

#include <charconv>
#include <cmath>

namespace wend::cli {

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

std::vector<double> parse_numbers(std::string_view text) {
    text = trim(text);
    if ((text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'))) {
        text = text.substr(1, text.size() - 2);
    }
    std::vector<double> numbers;
    while (true) {
        const std::size_t comma = text.find(',');
        const std::optional<double> number = parse_number(text.substr(0, comma));
        if (!number) return {};
        numbers.push_back(*number);
        if (comma == std::string_view::npos) return numbers;
        text.remove_prefix(comma + 1);
    }
}

}  // namespace wend::cli
