// Reading what people type.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::cli {

using io::detail::in_quotes;
using io::detail::lower_case;
using io::detail::parse_number;
using io::detail::trim;

/// Numbers with commas between, in brackets or not. Empty if any is not a number.
std::vector<double> parse_numbers(std::string_view text);

}  // namespace wend::cli
