#include <wend/base/result.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace wend {
namespace {

using Digits = std::array<char, 32>;

template <class... Format>
std::string_view spell(Digits& digits, Format... number) {
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number...).ptr};
}

}  // namespace

void Error::abort() const {
    static_cast<void>(std::fprintf(stderr, "wend: %.*s\n", static_cast<int>(size_), text_.data()));
    std::abort();
}

void Error::append(std::string_view text) {
    if (text.size() <= text_.size() - size_) {
        std::ranges::copy(text, text_.begin() + size_);
        size_ = static_cast<std::uint16_t>(size_ + text.size());
        return;
    }
    // The start names the file and the end gives the cause, so the middle goes.
    constexpr std::string_view gap = "...";
    constexpr std::size_t head = 150;
    const auto before = text_;
    const std::size_t total = size_ + text.size();
    for (std::size_t i = 0; i < text_.size(); ++i) {
        const std::size_t source = i < head ? i : total - (text_.size() - i);
        text_[i] = source < size_ ? before[source] : text[source - size_];
    }
    std::ranges::copy(gap, text_.begin() + head);
    size_ = static_cast<std::uint16_t>(text_.size());
}

void Error::append(double number) {
    Digits digits{};
    append(std::isnan(number) ? "NaN" : spell(digits, number, std::chars_format::general, 7));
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
