#include "iso/radix_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace wend::detail {
namespace {

constexpr int max_digit_bits = 11;
constexpr std::size_t few_entries = 24;

}  // namespace

void RadixSort::reserve(std::size_t count) {
    grow_to(entries_, count);
    grow_to(spare_, count);
}

/// A stable sort on two digits of each value's place in the range. False if the range cannot be divided.
bool RadixSort::sort_coarsely(std::span<const double> values, std::span<Entry> part) {
    double low = values[part[0].index];
    double high = low;
    for (const Entry entry : part) {
        low = std::min(low, values[entry.index]);
        high = std::max(high, values[entry.index]);
    }
    const int bits = std::min(static_cast<int>(std::bit_width(part.size())) / 2 + 3, max_digit_bits);
    const std::uint32_t digits = 1U << bits;
    const double range = high - low;
    if (range < 1e-290 || !std::isfinite(range)) return false;
    const double scale = (digits * digits - 1) / range;

    std::array<std::uint32_t, 1U << max_digit_bits> lower;
    std::array<std::uint32_t, 1U << max_digit_bits> upper;
    std::fill_n(lower.begin(), digits, 0);
    std::fill_n(upper.begin(), digits, 0);
    for (Entry& entry : part) {
        entry.key = static_cast<std::uint32_t>((values[entry.index] - low) * scale);
        ++lower[entry.key & (digits - 1)];
        ++upper[entry.key >> bits];
    }
    std::uint32_t lower_sum = 0;
    std::uint32_t upper_sum = 0;
    for (std::uint32_t digit = 0; digit < digits; ++digit) {
        lower_sum += std::exchange(lower[digit], lower_sum);
        upper_sum += std::exchange(upper[digit], upper_sum);
    }
    const std::span<Entry> spare(spare_.data(), part.size());
    for (const Entry entry : part) spare[lower[entry.key & (digits - 1)]++] = entry;
    for (const Entry entry : spare) part[upper[entry.key >> bits]++] = entry;
    return true;
}

template <int Rounds>
void RadixSort::sort_part(std::span<const double> values, std::span<Entry> part) {
    const auto before = [values](Entry a, Entry b) {
        return values[a.index] < values[b.index] || (values[a.index] == values[b.index] && a.index < b.index);
    };
    if (std::ranges::is_sorted(part, before)) return;
    if constexpr (Rounds > 0) {
        if (part.size() > few_entries && sort_coarsely(values, part)) {
            for (std::size_t first = 0, end = 1; first < part.size(); first = end++) {
                while (end < part.size() && part[end].key == part[first].key) ++end;
                if (end - first > 1) sort_part<Rounds - 1>(values, part.subspan(first, end - first));
            }
            return;
        }
    }
    std::ranges::sort(part, before);
}

void RadixSort::sort(std::span<const double> values, std::span<std::uint32_t> order) {
    for (std::uint32_t i = 0; i < values.size(); ++i) entries_[i].index = i;
    sort_part<3>(values, {entries_.data(), values.size()});
    for (std::size_t i = 0; i < values.size(); ++i) order[i] = entries_[i].index;
}

}  // namespace wend::detail
