#include "bench/grid/rows.hpp"

namespace wend::bench {

std::vector<Row> grid_rows(const Options& /*options*/) { return {}; }

}  // namespace wend::bench
