#include <wend/base/result.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "base/names.hpp"

namespace wend {
namespace {

using Digits = std::array<char, 32>;

template <class... Format>
std::string_view spell(Digits& digits, Format... number) {
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number...).ptr};
}

std::string_view spell_real(Digits& digits, double number) {
#ifdef __EMSCRIPTEN__  // The tables of to_chars would add 100 KB to a download. No locale has a comma there.
    return {digits.data(),
            static_cast<std::size_t>(std::snprintf(digits.data(), digits.size(), "%.7g", number))};
#else
    return spell(digits, number, std::chars_format::general, 7);
#endif
}

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U; }

}  // namespace

std::string_view to_string(ErrorCode code) {
    return detail::name_of(
        code, {"bad_argument", "bad_data", "unsupported", "over_limit", "no_ground", "off_map", "stale",
               "cancelled", "file", "not_resident", "unreachable", "budget_spent"});
}

void Error::abort() const {
    static_cast<void>(std::fprintf(stderr, "wend: %s\n", text_.data()));
    std::abort();
}

void Error::append(std::string_view text) {
    const std::size_t room = text_.size() - 1;
    const std::size_t total = size_ + text.size();
    if (total <= room) {
        std::ranges::copy(text, text_.begin() + size_);
        size_ = static_cast<std::uint16_t>(total);
        return;
    }
    // The start names the file and the end gives the cause, so the middle goes.
    constexpr std::size_t head = 150;
    const auto before = text_;
    for (std::size_t i = 0; i < room; ++i) {
        const std::size_t source = i < head ? i : total - (room - i);
        text_[i] = source < size_ ? before[source] : text[source - size_];
    }
    // The dots cover whole characters.
    std::size_t first = head;
    std::size_t end = head + 3;
    while (first > head - 4 && continues_character(first < size_ ? before[first] : text[first - size_]))
        --first;
    while (end < head + 6 && continues_character(text_[end])) ++end;
    std::ranges::fill(text_.begin() + first, text_.begin() + end, '.');
    size_ = static_cast<std::uint16_t>(room);
}

void Error::append(double number) {
    Digits digits{};
    append(std::isnan(number) ? "NaN" : spell_real(digits, number));
}

void Error::append(Vec3 point) {
    append("(");
    append(point.x);
    append(", ");
    append(point.y);
    append(", ");
    append(point.z);
    append(")");
}

void Error::append_integer(std::int64_t number) {
    Digits digits{};
    append(spell(digits, number));
}

void Error::append_integer(std::uint64_t number) {
    Digits digits{};
    append(spell(digits, number));
}

}  // namespace wend
