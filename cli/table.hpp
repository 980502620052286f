// Tables of numbers, as people and spreadsheets save them.
#pragma once

#include <wend/base/result.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wend::cli {

struct Column {
    std::string name;
    /// Other headings for it, best first. They are in lower-case letters and digits alone.
    std::vector<std::string> aliases;
    /// For when the column or its cell is missing. Columns that have one come last.
    std::optional<double> fallback;
    /// Where no heading is the column's, an unknown one that starts with any of these is refused with the
    /// advice.
    std::vector<std::string> hints{};
    std::string advice{};
};

struct Table {
    std::size_t width = 0;
    std::vector<double> values;  ///< Row by row, in the order of the columns that were asked for.
    std::vector<std::string> warnings;
    bool guessed = false;  ///< It has a header, but the columns had to be taken by position.

    [[nodiscard]] std::size_t row_count() const { return values.size() / width; }
    [[nodiscard]] std::span<const double> row(std::size_t index) const {
        return std::span(values).subspan(index * width, width);
    }
};

/// Finds the separator and the decimal mark, and skips blank rows, comments, titles and totals. A header
/// may order the columns and add others; without one they are in the order given. Errors name the line.
Result<Table> parse_table(std::string_view text, const std::vector<Column>& columns,
                          std::size_t max_rows = SIZE_MAX);

}  // namespace wend::cli
