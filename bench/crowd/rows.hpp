#pragma once

#include "bench/row.hpp"

namespace wend::bench {

std::vector<Row> crowd_rows(const Options& options);

}  // namespace wend::bench
