#include "bench/graph/rows.hpp"

namespace wend::bench {

std::vector<Row> graph_rows(const Options& /*options*/) { return {}; }

}  // namespace wend::bench
