#include "cli/queries.hpp"

#include "cli/output.hpp"
#include "cli/records.hpp"
#include "cli/text.hpp"
#include "io/output.hpp"
#include "io/refusal.hpp"

namespace wend::cli {
namespace {

constexpr std::uintmax_t max_bytes = 256 << 20;

// In x0 and x1 the 1 is the goal, and in x1 and x2 it is the start: each end tries its surer digit first.
std::vector<Column> query_columns(std::string_view axes) {
    const std::array<std::vector<std::string>, 2> ends{
        {{"from", "start", "source", "src", "origin", "begin", "s", "a", "0", "1", ""},
         {"to", "goal", "end", "target", "destination", "dest", "dst", "g", "e", "t", "b", "2", "1", ""}}};
    std::vector<Column> columns;
    for (const std::vector<std::string>& words : ends) {
        for (const char axis : axes) {
            Column column{words.front() + '_' + axis};
            for (const std::string& word : words)
                column.aliases.insert(column.aliases.end(), {word + axis, axis + word});
            columns.push_back(column);
        }
    }
    return columns;
}

/// Bucket, map, width, height, start x and y, goal x and y, length. The map's name may hold spaces, so
/// the numbers are counted from the end.
Result<> read_scenario_row(const Record& record, Table& table) {
    if (record.cells.size() < 9 || !record.fault.empty()) {
        return Error(ErrorCode::bad_data, "line ", record.line,
                     ": a scenario's row has 9 columns: bucket, map, ",
                     "width, height, start x, start y, goal x, goal y, length");
    }
    for (const std::string& cell : std::span(record.cells).last(5).first(4)) {
        const std::optional<double> value = parse_number(cell);
        if (!value)
            return Error(ErrorCode::bad_data, "line ", record.line, ": ", in_quotes(cell),
                         " is not a number");
        table.values.push_back(*value);
    }
    return {};
}

bool is_version(const Record& record) {
    return record.cells.size() == 2 && lower_case(record.cells[0]) == "version" &&
           parse_number(record.cells[1]);
}

Result<Table> parse_scenario(std::string_view text) {
    Table table{.width = 4};
    RecordReader reader(text, ' ');
    for (Record record; reader.next(record);) {
        if (record.comment || is_version(record)) continue;
        if (auto read = read_scenario_row(record, table); !read) return read.error();
    }
    if (table.values.empty()) return Error(ErrorCode::bad_data, "the scenario has no rows");
    return table;
}

}  // namespace

Result<Table> read_queries(const Path& file, std::string_view axes) {
    std::error_code unreadable;
    if (file_size(file, unreadable) > max_bytes && !unreadable) {
        return Error(ErrorCode::over_limit, file.string(),
                     ": a file of queries may be 256 MiB at most; split it");
    }
    const Result<std::string> text =
        io::detail::guarded(file, [&] { return io::detail::as_utf8(io::detail::read_source(file)); });
    if (!text) return text.error();
    Result<Table> table = io::format_extension(file) == ".scen" ? parse_scenario(*text)
                                                                : parse_table(*text, query_columns(axes));
    if (!table) return about(file, table.error());
    for (std::string& warning : table->warnings) warning.insert(0, file.string() + ": ");
    return table;
}

}  // namespace wend::cli
