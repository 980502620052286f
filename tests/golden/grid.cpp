#include "tests/golden/cases.hpp"

namespace wend::golden {

std::vector<Case> grid_cases() { return {}; }

}  // namespace wend::golden
