// Splitting delimited text into rows of cells.
#pragma once

#include <wend/base/result.hpp>

#include <string>
#include <vector>

namespace wend::cli {

struct Record {
    std::size_t line = 0;            ///< Where it starts, from 1.
    std::vector<std::string> cells;  ///< Trimmed and unquoted, without the empty ones at the end.
    bool comment = false;            ///< It began with `#` or `//`, which the cells leave out.
    std::string_view fault;          ///< What is wrong with it, if anything.
};

/// Reads text as RFC 4180 has it, with any separator and any line ending.
class RecordReader {
public:
    static constexpr std::size_t max_cells = 16'384;

    /// A space as the separator stands for any run of spaces and tabs.
    RecordReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    /// Skips blank rows. False at the end of the text.
    bool next(Record& record);

private:
    void read_row(Record& record);
    void read_quoted(Record& record, std::string& cell);
    bool take_comment_mark();
    void skip_padding();
    bool take_line_end();

    std::string_view rest_;
    char separator_;
    std::size_t line_ = 1;
};

}  // namespace wend::cli
