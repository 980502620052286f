#include "cli/queries.hpp"

#include <fmt/core.h>

#include "cli/headings.hpp"
#include "cli/output.hpp"
#include "io/output.hpp"
#include "io/refusal.hpp"

namespace wend::cli {
namespace {

constexpr std::uintmax_t max_bytes = 256 << 20;

Result<Table> read_scenario(const Path& file, const std::optional<TileRange>& grid) {
    const Result<std::vector<io::Scenario>> scenarios = io::load_scenarios(file);
    if (!scenarios) return scenarios.error();
    Table table{.width = 4};
    for (const io::Scenario& row : *scenarios) {
        table.values.insert(table.values.end(),
                            {row.exact_start.x, row.exact_start.z, row.exact_goal.x, row.exact_goal.z});
        if (!grid || !table.warnings.empty()) continue;
        if (row.map_width == grid->width() && row.map_height == grid->height()) continue;
        table.warnings.push_back(
            fmt::format("{}: it was made for a map of {} by {}, and this one is {} by {}", file.string(),
                        row.map_width, row.map_height, grid->width(), grid->height()));
    }
    return table;
}

}  // namespace

// In x0 and x1 the 1 is the goal, and in x1 and x2 it is the start: each end tries its surer digit first.
std::vector<Column> end_columns(const std::vector<std::vector<std::string>>& parts) {
    const std::array<std::vector<std::string>, 2> ends{
        {{"from", "start", "source", "src", "origin", "begin", "s", "u", "a", "0", "1", ""},
         {"to", "goal", "end", "target", "destination", "dest", "dst", "g", "e", "t", "v", "b", "2", "1",
          ""}}};
    std::vector<Column> columns;
    for (const std::vector<std::string>& words : ends) {
        for (const std::vector<std::string>& names : parts) {
            Column column{names.front().empty() ? words.front() : words.front() + '_' + names.front()};
            for (const std::string& word : words) {
                for (const std::string& name : names)
                    column.aliases.insert(column.aliases.end(),
                                          {heading_key(word + name), heading_key(name + word)});
            }
            std::erase(column.aliases, "");
            columns.push_back(column);
        }
    }
    return columns;
}

std::vector<Column> query_columns(std::string_view axes) {
    std::vector<std::vector<std::string>> parts;
    for (const char axis : axes) parts.push_back({std::string(1, axis)});
    return end_columns(parts);
}

Result<Table> read_queries(const Path& file, std::string_view axes, const std::optional<TileRange>& grid) {
    if (io::format_extension(file) == ".scen") return read_scenario(file, grid);
    return read_table(file, query_columns(axes), "queries");
}

Result<Table> read_table(const Path& file, const std::vector<Column>& columns, std::string_view noun,
                         std::size_t max_rows) {
    std::error_code unreadable;
    if (file_size(file, unreadable) > max_bytes && !unreadable) {
        return Error(ErrorCode::over_limit, file.string(), ": a file of ", noun,
                     " may be 256 MiB at most; split it");
    }
    const Result<std::string> text =
        io::detail::guarded(file, [&] { return io::detail::as_utf8(io::detail::read_source(file)); });
    if (!text) return text.error();
    Result<Table> table = parse_table(*text, columns, max_rows);
    if (!table) return about(file, table.error());
    for (std::string& warning : table->warnings) warning.insert(0, file.string() + ": ");
    return table;
}

}  // namespace wend::cli
