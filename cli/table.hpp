// Tables of numbers, as people and spreadsheets save them.
#pragma once

#include <wend/base/result.hpp>

#include <span>
#include <string>
#include <vector>

namespace wend::cli {

struct Column {
    std::string name;
    /// Other headings for it, best first. Case, punctuation and a unit of metres are ignored.
    std::vector<std::string> aliases;
    /// For when the column or its cell is missing. Columns that have one come last.
    std::optional<double> fallback;
};

struct Table {
    std::size_t width = 0;
    std::vector<double> values;  ///< Row by row, in the order of the columns that were asked for.
    std::vector<std::string> warnings;

    [[nodiscard]] std::size_t row_count() const { return values.size() / width; }
    [[nodiscard]] std::span<const double> row(std::size_t index) const {
        return std::span(values).subspan(index * width, width);
    }
};

/// Finds the separator and the decimal mark, and skips blank rows, comments and rows of title. A header
/// may order the columns and add others; without one they are in the order given. Errors name the line.
Result<Table> parse_table(std::string_view text, const std::vector<Column>& columns);

}  // namespace wend::cli
