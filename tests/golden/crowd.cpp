#include "tests/golden/cases.hpp"

namespace wend::golden {

std::vector<Case> crowd_cases() { return {}; }

}  // namespace wend::golden
