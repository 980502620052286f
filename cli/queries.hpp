#pragma once

#include <filesystem>

#include "cli/table.hpp"

namespace wend::cli {

/// Rows of from then to. A table gives each end a number for each letter of `axes`; a Moving AI scenario
/// always gives two.
Result<Table> read_queries(const std::filesystem::path& file, std::string_view axes);

}  // namespace wend::cli
