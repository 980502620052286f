#pragma once

#include "bench/row.hpp"

namespace wend::bench {

#ifdef WEND_ASSIMP
std::vector<Row> format_rows(const Options& options);
#else
inline std::vector<Row> format_rows(const Options& /*options*/) { return {}; }
#endif

}  // namespace wend::bench
