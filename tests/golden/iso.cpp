#include "tests/golden/cases.hpp"

namespace wend::golden {

std::vector<Case> iso_cases() { return {}; }

}  // namespace wend::golden
