#include "cli/records.hpp"

#include <algorithm>

#include "cli/text.hpp"

namespace wend::cli {

bool RecordReader::next(Record& record) {
    while (!rest_.empty()) {
        record.line = line_;
        record.cells.clear();
        record.fault = {};
        record.comment = take_comment_mark();
        read_row(record);
        while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
        if (!record.cells.empty() || !record.fault.empty()) return true;
    }
    return false;
}

void RecordReader::read_row(Record& record) {
    const auto ends_cell = [&](char letter) {
        return letter == separator_ || letter == '\n' || letter == '\r' ||
               (separator_ == ' ' && letter == '\t');
    };
    while (true) {
        skip_padding();
        std::string cell;
        if (!record.comment && rest_.starts_with('"')) read_quoted(record, cell);
        const auto size = static_cast<std::size_t>(std::ranges::find_if(rest_, ends_cell) - rest_.begin());
        cell += rest_.substr(0, size);
        rest_.remove_prefix(size);
        if (record.cells.size() < max_cells) {
            record.cells.emplace_back(trim(cell));
        } else {
            record.fault = "more than 16384 columns";
        }
        if (rest_.empty() || take_line_end()) return;
        rest_.remove_prefix(1);
    }
}

void RecordReader::read_quoted(Record& record, std::string& cell) {
    rest_.remove_prefix(1);
    while (!rest_.empty()) {
        if (take_line_end()) {
            cell += ' ';
            continue;
        }
        const char letter = rest_.front();
        rest_.remove_prefix(1);
        if (letter == '"' && !rest_.starts_with('"')) return;
        if (letter == '"') rest_.remove_prefix(1);
        cell += letter;
    }
    record.fault = "a quote is never closed";
}

bool RecordReader::take_comment_mark() {
    skip_padding();
    // A spreadsheet's failed cell is a mistake to report, and no comment.
    for (const std::string_view failed : {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?"}) {
        if (rest_.starts_with(failed)) return false;
    }
    const bool marked = rest_.starts_with('#') || rest_.starts_with("//");
    if (marked) rest_.remove_prefix(rest_.starts_with('#') ? 1 : 2);
    return marked;
}

void RecordReader::skip_padding() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(separator_ == '\t' ? " " : " \t"), rest_.size()));
}

bool RecordReader::take_line_end() {
    if (!rest_.starts_with('\n') && !rest_.starts_with('\r')) return false;
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    ++line_;
    return true;
}

}  // namespace wend::cli
