#include "tests/golden/cases.hpp"

namespace wend::golden {

std::vector<Case> graph_cases() { return {}; }

}  // namespace wend::golden
