#pragma once

#include "bench/row.hpp"

namespace wend::bench {

std::vector<Row> graph_rows(const Options& options);

}  // namespace wend::bench
