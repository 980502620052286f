#pragma once

#include "bench/row.hpp"

namespace wend::bench {

std::vector<Row> grid_rows(const Options& options);

}  // namespace wend::bench
