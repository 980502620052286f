#include "cli/table.hpp"

#include <algorithm>

#include "cli/records.hpp"
#include "cli/text.hpp"
#include "io/decimal_marks.hpp"

namespace wend::cli {
namespace {

using io::detail::DecimalMarks;
using Columns = std::vector<Column>;

constexpr std::size_t absent = SIZE_MAX;

template <class... Parts>
Error at_line(std::size_t line, const Parts&... parts) {
    return Error(ErrorCode::bad_data, "line ", line, ": ", parts...);
}

/// A `#` after a space starts a remark.
std::string_view without_remark(std::string_view cell) { return trim(cell.substr(0, cell.find(" #"))); }

/// With either decimal mark.
std::optional<double> cell_number(std::string_view cell) {
    std::string text(without_remark(cell));
    std::ranges::replace(text, ',', '.');
    return parse_number(text);
}

std::size_t count_numbers(const Record& record) {
    return std::ranges::count_if(record.cells,
                                 [](const std::string& cell) { return cell_number(cell).has_value(); });
}

std::size_t count_required(const Columns& columns) {
    return std::ranges::count_if(columns, [](const Column& column) { return !column.fallback; });
}

std::string list_names(const Columns& columns) {
    std::string names;
    for (const Column& column : columns) names.append(names.empty() ? "" : ", ").append(column.name);
    return names;
}

/// The one that makes the most full rows of numbers near the top, or failing that the most numbers.
char find_separator(std::string_view text, std::size_t required) {
    constexpr std::size_t rows_to_judge = 200;
    char best = ',';
    std::pair<std::size_t, std::size_t> best_score;
    for (const char separator : {'\t', ';', ',', '|', ' '}) {
        std::pair<std::size_t, std::size_t> score;
        RecordReader reader(text, separator);
        Record record;
        for (std::size_t row = 0; row < rows_to_judge && reader.next(record);) {
            if (record.comment) continue;
            ++row;
            const std::size_t numbers = std::min(count_numbers(record), required);
            score = {score.first + (numbers == required ? 1 : 0), score.second + numbers};
        }
        if (score > best_score) best = separator;
        best_score = std::max(best_score, score);
    }
    return best;
}

/// Lower-case letters and digits, without a unit of metres.
std::string heading_key(std::string_view heading) {
    std::string key = lower_case(heading);
    for (const std::string_view unit : {"(m)", "[m]", "_m", " m", "(metres)", "(meters)"}) {
        if (key.ends_with(unit)) key.resize(key.size() - unit.size());
    }
    std::erase_if(
        key, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
    return key;
}

/// Which cell of a row holds each column.
struct Layout {
    std::vector<std::size_t> cells;
    std::size_t width = 0;   ///< The most cells that a row may have.
    std::size_t indent = 0;  ///< Empty columns to the left of a table that goes by position.
    std::size_t named = 0;   ///< Columns that the header names.
    Record header;
};

/// The first of the headings to match the column, which is then struck out.
std::size_t claim(const Column& column, std::vector<std::string>& keys) {
    auto found = std::ranges::find(keys, heading_key(column.name));
    for (const std::string& alias : column.aliases) {
        if (found == keys.end()) found = std::ranges::find(keys, heading_key(alias));
    }
    if (found == keys.end()) return absent;
    found->clear();
    return static_cast<std::size_t>(found - keys.begin());
}

Layout as_header(const Record& record, const Columns& columns) {
    Layout layout{.width = record.cells.size(), .header = record};
    std::vector<std::string> keys(record.cells.size());
    std::ranges::transform(record.cells, keys.begin(), heading_key);
    for (const Column& column : columns) layout.cells.push_back(claim(column, keys));
    layout.named = columns.size() - std::ranges::count(layout.cells, absent);
    return layout;
}

Result<> check_repeats(const Layout& layout) {
    const std::vector<std::string>& headings = layout.header.cells;
    for (std::size_t spare = 0; spare < headings.size(); ++spare) {
        if (std::ranges::find(layout.cells, spare) != layout.cells.end()) continue;
        for (const std::size_t used : layout.cells) {
            if (used == absent || heading_key(headings[used]) != heading_key(headings[spare])) continue;
            return at_line(layout.header.line, "more than one column is headed ", in_quotes(headings[used]));
        }
    }
    return {};
}

std::size_t leading_blanks(const Record& record) {
    return std::ranges::find_if_not(record.cells, &std::string::empty) - record.cells.begin();
}

/// Follows the header if it names all that is required. Otherwise columns go by position, unless a
/// heading contradicts that.
Result<Layout> settle(Layout layout, const Record& first_row, const Columns& columns, Table& table) {
    const std::size_t required = count_required(columns);
    layout.cells.resize(columns.size(), absent);
    const auto missing =
        static_cast<std::size_t>(std::ranges::find(layout.cells, absent) - layout.cells.begin());
    if (missing >= required) {
        if (auto repeats = check_repeats(layout); !repeats) return repeats.error();
        return layout;
    }
    const bool headed = layout.header.cells.size() >= required || layout.named > 1;
    const std::size_t indent =
        std::min(leading_blanks(first_row), std::max(first_row.cells.size(), required) - required);
    layout.indent = indent;
    layout.width = columns.size() + indent;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (headed && layout.cells[i] != absent && layout.cells[i] != i + indent) {
            return at_line(layout.header.line, "no column is headed ", columns[missing].name,
                           "; the headings needed are ", list_names(columns));
        }
        layout.cells[i] = i + indent;
    }
    if (headed) {
        table.warnings.emplace_back(at_line(layout.header.line,
                                            "not every heading is known, so the columns are read as ",
                                            list_names(columns))
                                        .message());
    }
    return layout;
}

/// A remark at the end of a row may hold separators.
bool is_too_wide(const Record& record, std::size_t width) {
    if (record.cells.size() <= width) return false;
    return !record.cells[width].starts_with('#') &&
           without_remark(record.cells[width - 1]) == record.cells[width - 1];
}

Result<> read_row(const Record& record, const Layout& layout, const Columns& columns, DecimalMarks& marks,
                  Table& table) {
    if (leading_blanks(record) < layout.indent) {
        return at_line(record.line, "this row starts further left than the first one does");
    }
    if (is_too_wide(record, layout.width)) {
        return at_line(record.line, record.cells.size(), " columns where ", layout.width,
                       " were expected; other columns need a header that names ", list_names(columns));
    }
    for (std::size_t i = 0; i < columns.size(); ++i) {
        std::string_view cell;
        if (layout.cells[i] < record.cells.size()) cell = record.cells[layout.cells[i]];
        const std::optional<double> value =
            cell.empty() ? columns[i].fallback : marks.number(without_remark(cell), record.line);
        if (!value && cell.empty()) {
            return at_line(record.line, columns[i].name, " is missing; a row holds ", list_names(columns));
        }
        if (!value)
            return at_line(record.line, columns[i].name, " is ", in_quotes(cell),
                           ", which is not a plain number such as -1234.5");
        table.values.push_back(*value);
    }
    return {};
}

/// Generous, so that a damaged first row is reported and not skipped as a title.
bool looks_like_data(const Record& record, std::size_t required) {
    const std::size_t numbers = count_numbers(record);
    return 2 * numbers >= required ||
           (cell_number(record.cells.front()) && 2 * numbers > record.cells.size());
}

/// Reads on to the first row of data, which is left in `record`, and gives the likeliest header above it.
Result<Layout> read_preamble(RecordReader& reader, Record& record, const Columns& columns) {
    constexpr std::size_t most_rows = 1000;
    const std::size_t required = count_required(columns);
    Layout best;
    for (std::size_t row = 0; reader.next(record);) {
        if (!record.comment && !record.fault.empty()) return at_line(record.line, record.fault);
        const bool under_header = best.named >= required && count_numbers(record) > 0;
        if (!record.comment && (under_header || looks_like_data(record, required))) return best;
        if (record.comment && record.cells.size() < required) continue;
        if (!record.comment && ++row > most_rows) break;
        Layout layout = as_header(record, columns);
        if (layout.named >= (record.comment ? required : best.named)) best = std::move(layout);
    }
    return Error(ErrorCode::bad_data, "no rows of numbers were found; a row holds ", list_names(columns));
}

}  // namespace

Result<Table> parse_table(std::string_view text, const Columns& columns) {
    const char separator = find_separator(text, count_required(columns));
    RecordReader reader(text, separator);
    Record record;
    const Result<Layout> header = read_preamble(reader, record, columns);
    if (!header) return header.error();
    Table table{.width = columns.size()};
    const Result<Layout> layout = settle(*header, record, columns, table);
    if (!layout) return layout.error();

    DecimalMarks marks;
    do {
        if (record.comment) continue;
        if (!record.fault.empty()) return at_line(record.line, record.fault);
        if (record.cells == layout->header.cells) continue;  // Files joined end to end repeat it.
        if (auto read = read_row(record, *layout, columns, marks, table); !read) return read.error();
    } while (reader.next(record));
    if (auto checked = marks.check(separator == ';'); !checked) return checked.error();
    return table;
}

}  // namespace wend::cli
