#include "bench/crowd/rows.hpp"

namespace wend::bench {

std::vector<Row> crowd_rows(const Options& /*options*/) { return {}; }

}  // namespace wend::bench
