// Reading the value of one option. A bad one throws `BadValue`.
#pragma once

#include <wend/grid/tiles.hpp>

#include <stdexcept>
#include <string>
#include <vector>

namespace wend::cli {

using Text = const std::string&;

/// Its text starts with the option's name.
struct BadValue : std::runtime_error {
    using runtime_error::runtime_error;
    BadValue(Text flag, Text cause) : std::runtime_error(flag + ": " + cause) {}
};

/// Says that the value is not what was `wanted`.
[[noreturn]] void refuse(Text flag, Text value, std::string_view wanted);

double number(Text flag, Text value);
double positive(Text flag, Text value);
double whole_number(Text flag, Text value, double low, double high);
template <class Integer>
Integer whole(Text flag, Text value, double low, double high) {
    return static_cast<Integer>(whole_number(flag, value, low, high));
}
/// Sixteen bits, in decimal or after `0x` or `0b`, and at least `low`.
std::uint16_t bit_mask(Text flag, Text value, std::uint16_t low);
std::vector<double> numbers(Text flag, Text value, std::size_t count);
/// From one to `most`, each above 0.
std::vector<double> positives(Text flag, Text value, std::size_t most);
/// At the last `=`, as a name may hold others.
std::pair<std::string, std::string> halves(Text flag, Text value, std::string_view form);
/// `axis` is what the second coordinate is called.
TileRange tile_range(Text flag, Text value, char axis = 'Y');

}  // namespace wend::cli
