#pragma once

#include <wend/grid/tiles.hpp>

#include <filesystem>

#include "cli/table.hpp"

namespace wend::cli {

/// Rows of from then to. A table gives each end a number for each letter of `axes`; a Moving AI scenario
/// always gives two, and a warning if it was made for a map of another size than `grid`.
Result<Table> read_queries(const std::filesystem::path& file, std::string_view axes,
                           const std::optional<TileRange>& grid = {});

}  // namespace wend::cli
