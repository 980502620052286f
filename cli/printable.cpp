#include "cli/printable.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>

namespace wend::cli {
namespace {

bool steers_terminal(std::uint32_t code) {
    // C0; DEL and C1; and Unicode's Bidi_Control, with the line and paragraph separators at 2028 and 2029.
    constexpr std::array<std::pair<std::uint32_t, std::uint32_t>, 6> ranges{
        {{0, 0x1f}, {0x7f, 0x9f}, {0x61c, 0x61c}, {0x200e, 0x200f}, {0x2028, 0x202e}, {0x2066, 0x2069}}};
    return std::ranges::any_of(ranges,
                               [&](auto range) { return code >= range.first && code <= range.second; });
}

}  // namespace

std::string printable(std::string_view text) {
    std::string shown;
    for (auto next = text.begin(); next != text.end();) {
        for (const auto invalid = utf8::find_invalid(next, text.end()); next != invalid;) {
            const auto first = next;
            const std::uint32_t code = utf8::unchecked::next(next);
            if (!steers_terminal(code)) {
                shown.append(first, next);
            } else {
                shown += code < 0x80 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
            }
        }
        if (next != text.end()) shown += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(*next++));
    }
    return shown;
}

}  // namespace wend::cli
