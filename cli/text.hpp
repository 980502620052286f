// Reading what people type.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/source_text.hpp"

namespace wend::cli {

using io::detail::in_quotes;
using io::detail::lower_case;

/// Without the spaces at its ends, no-break ones included.
std::string_view trim(std::string_view text);

/// A finite number with a decimal point, whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// Numbers with commas between, in brackets or not. Empty if any is not a number.
std::vector<double> parse_numbers(std::string_view text);

}  // namespace wend::cli
