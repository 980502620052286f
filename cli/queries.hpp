#pragma once

#include <wend/grid/tiles.hpp>

#include <filesystem>

#include "cli/table.hpp"

namespace wend::cli {

/// A file of rows, which an error calls `noun`. Errors and warnings start with its name.
Result<Table> read_table(const std::filesystem::path& file, const std::vector<Column>& columns,
                         std::string_view noun, std::size_t max_rows = SIZE_MAX);

/// Columns for a start and a goal, with the many headings that people give them. Each end has a column for
/// each of `parts`, which lists the names of that part.
std::vector<Column> end_columns(const std::vector<std::vector<std::string>>& parts);
/// The same, with a part for each letter.
std::vector<Column> query_columns(std::string_view axes);

/// Rows of from then to. A table gives each end a number for each letter of `axes`; a Moving AI scenario
/// always gives two, and a warning if it was made for a map of another size than `grid`.
Result<Table> read_queries(const std::filesystem::path& file, std::string_view axes,
                           const std::optional<TileRange>& grid = {});

}  // namespace wend::cli
