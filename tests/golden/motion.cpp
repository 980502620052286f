#include "tests/golden/cases.hpp"

namespace wend::golden {

std::vector<Case> motion_cases() { return {}; }

}  // namespace wend::golden
