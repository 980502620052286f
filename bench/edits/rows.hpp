#pragma once

#include "bench/row.hpp"

namespace wend::bench {

/// Worlds that change in play: the worst frame of a game, and what the cost of one edit grows with.
std::vector<Row> edit_rows(const Options& options);

}  // namespace wend::bench
