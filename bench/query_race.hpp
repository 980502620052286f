// How every row of queries is timed.
#pragma once

#include <span>

#include "bench/row.hpp"

namespace wend::bench {

struct Contender {
    std::string name;
    std::function<void(std::size_t query)> ask;
};

enum class Statistic : std::uint8_t { mean, median, p99 };

/// Times queries 0 to `count` - 1 on each contender, of which the first is Wend. They take turns at whole
/// passes, so no query is asked again until every side has been through them all.
///
/// The outcome has an entry for each, with `mean_micros`, `median_micros` and `p99_micros`. Each statistic
/// is set against the peer that is best at it: `judged` gives the ratio, and the others give figures.
Outcome race_queries(std::span<const Contender> contenders, std::size_t count, int rounds,
                     Statistic judged = Statistic::mean);

/// A race's outcome with its ratios worked out again from its entries, for another statistic or fewer peers.
Outcome judged_by(Outcome raced, Statistic judged);

}  // namespace wend::bench
