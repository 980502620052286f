#pragma once

#include "bench/row.hpp"

namespace wend::bench {

/// Cutting obstacles at run time, against DetourTileCache.
std::vector<Row> obstacle_rows(const Options& options);

}  // namespace wend::bench
