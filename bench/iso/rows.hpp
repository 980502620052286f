#pragma once

#include "bench/row.hpp"

namespace wend::bench {

std::vector<Row> iso_rows(const Options& options);

}  // namespace wend::bench
