#include "cli/option_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "cli/text.hpp"

namespace wend::cli {

void refuse(Text flag, Text value, std::string_view wanted) {
    throw BadValue(flag, fmt::format("{} is not {}", in_quotes(value), wanted));
}

double number(Text flag, Text value) {
    const std::optional<double> read = parse_number(value);
    if (!read) refuse(flag, value, "a number, such as 0.5");
    return *read;
}

double positive(Text flag, Text value) {
    if (number(flag, value) <= 0) refuse(flag, value, "above 0");
    return number(flag, value);
}

double whole_number(Text flag, Text value, double low, double high) {
    const std::optional<double> read = parse_number(value);
    if (!read || *read < low || *read > high || *read != std::floor(*read)) {
        refuse(flag, value, fmt::format("a whole number from {:.0f} to {:.0f}", low, high));
    }
    return *read;
}

std::uint16_t bit_mask(Text flag, Text value, std::uint16_t low) {
    const std::string text = lower_case(trim(value));
    int base = 10;
    if (text.starts_with("0x")) base = 16;
    if (text.starts_with("0b")) base = 2;
    const char* const end = text.data() + text.size();
    std::uint16_t mask = 0;
    const auto [stop, failure] = std::from_chars(text.data() + (base == 10 ? 0 : 2), end, mask, base);
    if (failure != std::errc{} || stop != end || mask < low)
        refuse(flag, value, fmt::format("a mask from {} to 65535, such as 5, 0x10 or 0b101", low));
    return mask;
}

std::vector<double> numbers(Text flag, Text value, std::size_t count) {
    std::vector<double> read = parse_numbers(value);
    if (read.size() != count) refuse(flag, value, fmt::format("{} numbers with commas between", count));
    return read;
}

std::vector<double> positives(Text flag, Text value, std::size_t most) {
    std::vector<double> read = parse_numbers(value);
    if (read.empty() || read.size() > most || !std::ranges::all_of(read, [](double one) { return one > 0; }))
        refuse(flag, value, fmt::format("1 to {} numbers above 0 with commas between", most));
    return read;
}

std::pair<std::string, std::string> halves(Text flag, Text value, std::string_view form) {
    const std::size_t at = value.rfind('=');
    if (at == std::string::npos || at == 0) refuse(flag, value, form);
    return {value.substr(0, at), value.substr(at + 1)};
}

TileRange tile_range(Text flag, Text value, char axis) {
    const std::vector<double> read = numbers(flag, value, 4);
    const auto is_tile = [](double number) {
        return number == std::floor(number) && std::abs(number) <= INT32_MAX;
    };
    if (!std::ranges::all_of(read, is_tile) || read[2] <= read[0] || read[3] <= read[1])
        refuse(flag, value,
               fmt::format("four whole numbers, with X0 less than X1 and {0}0 less than {0}1", axis));
    const auto at = [&](std::size_t i) { return static_cast<std::int32_t>(read[i]); };
    return {at(0), at(1), at(2), at(3)};
}

}  // namespace wend::cli
