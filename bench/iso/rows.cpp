#include "bench/iso/rows.hpp"

namespace wend::bench {

std::vector<Row> iso_rows(const Options& /*options*/) { return {}; }

}  // namespace wend::bench
