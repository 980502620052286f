#pragma once

#include "bench/row.hpp"

namespace wend::bench {

/// Paths and flow fields on the public grids, against the Boost Graph Library.
std::vector<Row> grid_rows(const Options& options);

}  // namespace wend::bench
