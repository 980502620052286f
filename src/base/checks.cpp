#include "base/checks.hpp"

#include <cmath>

namespace wend::detail {

Result<> check_ranges(std::initializer_list<Ranged> settings) {
    for (const Ranged& setting : settings) {
        if (setting.value >= setting.low && setting.value <= setting.high) continue;
        return Error(ErrorCode::bad_argument, setting.name, " ", setting.value, " is not from ", setting.low,
                     " to ", setting.high, setting.unit);
    }
    return {};
}

bool is_positive(double value) { return value > 0 && std::isfinite(value); }

Result<> check_positive(std::string_view name, double value) {
    if (is_positive(value)) return {};
    return Error(ErrorCode::bad_argument, name, " is ", value, "; it must be finite and above 0");
}

Result<> check_not_negative(std::string_view name, double value) {
    if (value == 0 || is_positive(value)) return {};
    return Error(ErrorCode::bad_argument, name, " is ", value, "; it must be finite and 0 or more");
}

}  // namespace wend::detail
