// Splitting delimited text into rows of cells.
#pragma once

#include <wend/base/result.hpp>

#include <algorithm>
#include <forward_list>
#include <string>
#include <vector>

namespace wend::cli {

struct Record {
    std::size_t line = 0;  ///< Where it starts, from 1.
    /// Trimmed and unquoted, without the empty ones at the end. They last until the reader's next row.
    std::vector<std::string_view> cells;
    bool comment = false;    ///< It began with `#` or `//`, which the cells leave out.
    std::string_view fault;  ///< What is wrong with it, if anything.
};

inline std::size_t leading_blanks(const Record& record) {
    return std::ranges::find_if_not(record.cells, &std::string_view::empty) - record.cells.begin();
}

/// Reads text as RFC 4180 has it, with any separator and any line ending.
class RecordReader {
public:
    static constexpr std::size_t max_cells = 16'384;

    /// A space as the separator stands for any run of spaces and tabs.
    RecordReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    /// Skips blank rows. False at the end of the text.
    bool next(Record& record);
    /// The reader as it was before the row that it last gave.
    [[nodiscard]] RecordReader rewound() const;

private:
    void read_row(Record& record);
    std::string_view take_bare();
    std::string_view take_quoted(Record& record);
    bool take_comment_mark();
    void skip_padding();
    bool take_line_end();

    std::string_view rest_;
    char separator_;
    std::size_t line_ = 1;
    std::string_view last_start_;
    std::size_t last_line_ = 1;
    std::forward_list<std::string> rewritten_;  ///< The row's quoted cells.
};

}  // namespace wend::cli
