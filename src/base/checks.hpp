#pragma once

#include <wend/base/result.hpp>

#include <initializer_list>

namespace wend::detail {

/// A setting, and the values that it may have.
struct Ranged {
    std::string_view name;
    double value;
    double low;
    double high;
    std::string_view unit{};  ///< With the space before it.
};

/// Refuses the first that is NaN or outside its range, as in "speed -1 is not from 0 to 1000 m/s".
Result<> check_ranges(std::initializer_list<Ranged> settings);

/// Finite and above 0.
bool is_positive(double value);
Result<> check_positive(std::string_view name, double value);
Result<> check_not_negative(std::string_view name, double value);

}  // namespace wend::detail
