// Numbers as text, whatever the locale.
#pragma once

#include <array>
#include <charconv>
#include <string>

namespace wend::io {

/// Rounded to at most `places` decimals, without trailing zeros or an exponent. For sizes under 1e30.
inline std::string decimal(double value, int places) {
    std::array<char, 64> digits{};
    const auto written =
        std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::fixed, places);
    std::string_view text(digits.data(), written.ptr);
    if (places > 0) text = text.substr(0, text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.remove_suffix(1);
    return std::string(text == "-0" ? "0" : text);
}

/// The shortest text that reads back as the same double.
inline std::string exact_decimal(double value) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

}  // namespace wend::io
