// The maps and scenarios of Sturtevant's benchmarks (movingai.com/benchmarks/formats.html).
#include <algorithm>

#include "base/counted.hpp"
#include "base/geometry.hpp"
#include "io/decimal_marks.hpp"
#include "io/grids/grid_source.hpp"
#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io {
namespace {

using namespace io::detail;

constexpr std::uintmax_t max_scenario_bytes = 256 << 20;
/// The comma comes first, so that it can be left out where it marks decimals.
constexpr std::string_view spreadsheet_separators = ",;\" \t\xc2\xa0";
constexpr std::int64_t farthest_tile = std::int64_t{1} << 30;

template <class... Parts>
[[noreturn]] void refuse_line(const FilledLines& lines, const Parts&... parts) {
    refuse(ErrorCode::bad_data, "line ", lines.number(), ": ", parts...);
}

bool is_remark(std::string_view line) { return line.starts_with('#') || line.starts_with("//"); }

/// Reads up to and including the line `map`.
TileRange read_map_header(FilledLines& lines) {
    std::optional<std::int64_t> width;
    std::optional<std::int64_t> height;
    for (std::string_view line; lines.next(line);) {
        if (is_remark(line)) continue;
        const std::string_view whole_line = line;
        const std::string key = lower_case(take_word(line, blanks));
        if (key == "map") break;
        if (key == "type") {
            if (lower_case(trim(line)) == "octile") continue;
            refuse_line(lines, "the type is ", in_quotes(trim(line)), "; only octile is known");
        }
        if (key != "width" && key != "height") {
            refuse_line(lines, in_quotes(whole_line),
                        " is not part of a Moving AI map's header, whose lines are: type octile, height N, "
                        "width N, map");
        }
        std::optional<std::int64_t>& side = key == "width" ? width : height;
        if (side) refuse_line(lines, "the ", key, " is given twice");
        side = parse_whole(line, 1, INT32_MAX);
        if (!side)
            refuse_line(lines, "the ", key, " is ", in_quotes(trim(line)), ", not a whole number above 0");
    }
    if (!width || !height) refuse(ErrorCode::bad_data, "its header gives no ", width ? "height" : "width");
    check_grid_size(*width, *height);
    return {0, 0, static_cast<std::int32_t>(*width), static_cast<std::int32_t>(*height)};
}

/// Swamp is ordinary ground, and water cannot be entered from it.
std::optional<std::uint32_t> letter_weight(char letter) {
    switch (letter) {
        case '.':
        case 'G':
        case 'g':
        case 'S':
        case 's':
            return 1;
        case '@':
        case 'O':
        case 'o':
        case 'T':
        case 't':
        case 'W':
        case 'w':
            return 0;
        default:
            return std::nullopt;
    }
}

/// Checks them against the size, so that nothing is allocated for tiles that the file does not hold.
void check_map_rows(FilledLines lines, const TileRange& range) {
    std::int32_t rows = 0;
    for (std::string_view row; lines.next(row); ++rows) {
        if (rows == range.y1) refuse_line(lines, "there are more rows than the height, ", range.y1);
        const auto column = static_cast<std::size_t>(
            std::ranges::find_if(row, [](char letter) { return !letter_weight(letter); }) - row.begin());
        if (column < row.size()) {
            refuse_line(lines, "tile ", column, ",", rows, " starts ", in_quotes(row.substr(column)),
                        "; the letters are . G S (passable) and @ O T W (blocked)");
        }
        if (std::ssize(row) != range.x1)
            refuse_line(lines, "the row has ", wend::detail::Counted(row.size(), "tile"),
                        ", but the width is ", range.x1);
    }
    if (rows < range.y1)
        refuse(ErrorCode::bad_data, "it is cut short: ", wend::detail::Counted(rows, "row"), " of the ",
               range.y1, " in its header");
}

/// Bucket, map, width, height, start x and y, goal x and y, length. The map's name may hold spaces, so
/// the numbers are counted from the end.
Scenario read_scenario_row(std::string_view row, const FilledLines& lines, DecimalMarks& marks) {
    const bool by_commas = std::ranges::count(row, ',') >= 8;  // Fewer can only be decimal marks.
    const std::string_view separators = by_commas ? ",\"" : spreadsheet_separators.substr(1);
    std::array<std::string_view, 7> cells;
    std::size_t count = 0;
    for (std::string_view cell; !(cell = take_word(row, separators)).empty(); ++count) {
        std::ranges::rotate(cells, cells.begin() + 1);
        cells.back() = cell;
    }
    if (count < 9 || (by_commas && count > 9)) {
        refuse_line(lines,
                    "a scenario's row has 9 columns: bucket, map, width, height, start x, start y, goal x, "
                    "goal y, length, with tabs or spaces between");
    }
    std::array<double, 7> numbers{};
    std::ranges::transform(cells, numbers.begin(), [&](std::string_view cell) {
        const std::optional<double> value = marks.number(cell, lines.number());
        if (!value) refuse_line(lines, in_quotes(cell), " is not a number");
        if (std::abs(*value) > farthest_tile)
            refuse_line(lines, in_quotes(cell), " is more than 2^30 from 0");
        return *value;
    });
    const auto whole = [&](std::size_t i) { return wend::detail::floor_to_int(numbers[i]); };
    return {.start = {whole(2), whole(3)},
            .goal = {whole(4), whole(5)},
            .length = numbers[6],
            .exact_start = {numbers[2], numbers[3]},
            .exact_goal = {numbers[4], numbers[5]},
            .map_width = whole(0),
            .map_height = whole(1)};
}

bool is_version_line(std::string_view line) {
    return lower_case(take_word(line, spreadsheet_separators)) == "version" &&
           parse_number(take_word(line, spreadsheet_separators));
}

/// A remark, the version, the columns' headings, or nothing but separators.
bool holds_no_scenario(std::string_view line) {
    if (is_remark(line) || is_version_line(line)) return true;
    const std::string first = lower_case(take_word(line, spreadsheet_separators));
    return first.empty() || first == "bucket";
}

/// Passes over any rows of title, which are those above the version unless one starts with a number.
FilledLines below_title(std::string_view text) {
    FilledLines lines(text);
    for (std::string_view line; lines.next(line);) {
        if (is_version_line(line)) return lines;
        if (parse_number(take_word(line, spreadsheet_separators))) break;
    }
    return FilledLines(text);
}

std::vector<Scenario> read_scenarios(const std::filesystem::path& file) {
    std::error_code unreadable;
    if (file_size(file, unreadable) > max_scenario_bytes && !unreadable)
        refuse(ErrorCode::over_limit, "a scenario may be 256 MiB at most; split it");
    const std::string text = as_utf8(read_source(file));
    std::vector<Scenario> scenarios;
    DecimalMarks marks;
    FilledLines lines = below_title(text);
    for (std::string_view line; lines.next(line);) {
        if (!holds_no_scenario(line)) scenarios.push_back(read_scenario_row(line, lines, marks));
    }
    require(marks.check());
    if (scenarios.empty()) refuse(ErrorCode::bad_data, "the scenario has no rows");
    return scenarios;
}

}  // namespace

GridFile detail::read_moving_ai_map(const GridSource& source) {
    const std::string text = as_utf8(read_source(source.file));
    FilledLines lines(text);
    const TileRange range = read_map_header(lines);
    check_map_rows(lines, range);
    TileValues weights(range, 0);
    std::string_view row;
    for (std::int32_t y = 0; lines.next(row); ++y) {
        for (std::int32_t x = 0; x < range.x1; ++x) weights[{x, y}] = letter_weight(row[x]).value_or(0);
    }
    return {weights.to_grid({}, source.options.memory)};
}

Result<std::vector<Scenario>> load_scenarios(const std::filesystem::path& file) {
    return guarded(file, [&] { return read_scenarios(file); });
}

}  // namespace wend::io
