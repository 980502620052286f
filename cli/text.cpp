#include "cli/text.hpp"

namespace wend::cli {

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
