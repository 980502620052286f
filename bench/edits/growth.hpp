// The rows that time one edit in a small case and in a large one.
#pragma once

#include <array>

#include "bench/row.hpp"

namespace wend::bench {

/// From the seconds that an edit takes in the small case and in the large.
inline Entry growth_entry(std::string name, std::array<double, 2> seconds) {
    return {std::move(name),
            {{"ratio", seconds[1] / seconds[0]},
             {"small_micros", seconds[0] * 1e6},
             {"large_micros", seconds[1] * 1e6}}};
}

/// Judged by the entry that grows most.
inline Outcome worst_growth(const std::vector<Entry>& entries) {
    const auto ratio = [](const Entry& entry) { return entry.figures.front().value; };
    const Entry worst = std::ranges::max(entries, {}, ratio);
    return {.ratio = ratio(worst), .against = worst.name, .entries = entries};
}

Outcome measure_edit_scaling(const Options& options);
Outcome measure_edit_density(const Options& options);

}  // namespace wend::bench
