#include "cli/records.hpp"

#include <algorithm>

#include "cli/text.hpp"

namespace wend::cli {
namespace {

/// Bytes that are kept of a quoted cell. A longer one is a note, and neither a number nor a heading.
constexpr std::size_t longest_quoted = 4096;

/// Quicker than `trim` for a cell that needs none, as nearly all do.
std::string_view trimmed(std::string_view cell) {
    const auto is_ink = [](char letter) { return letter > ' ' && letter <= '~'; };
    return cell.empty() || (is_ink(cell.front()) && is_ink(cell.back())) ? cell : trim(cell);
}

}  // namespace

bool RecordReader::next(Record& record) {
    while (!rest_.empty()) {
        last_start_ = rest_;
        record.line = last_line_ = line_;
        rewritten_.clear();
        record.cells.clear();
        record.fault = {};
        record.comment = take_comment_mark();
        read_row(record);
        while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
        if (!record.cells.empty() || !record.fault.empty()) return true;
    }
    return false;
}

RecordReader RecordReader::rewound() const {
    RecordReader reader(last_start_, separator_);
    reader.line_ = last_line_;
    return reader;
}

void RecordReader::read_row(Record& record) {
    while (true) {
        skip_padding();
        const std::string_view cell =
            !record.comment && rest_.starts_with('"') ? take_quoted(record) : take_bare();
        if (record.cells.size() < max_cells) {
            record.cells.push_back(trimmed(cell));
        } else {
            record.fault = "more than 16384 columns";
        }
        if (rest_.empty() || take_line_end()) return;
        rest_.remove_prefix(1);
    }
}

std::string_view RecordReader::take_bare() {
    const auto ends_cell = [&](char letter) {
        return letter == separator_ || letter == '\n' || letter == '\r' ||
               (separator_ == ' ' && letter == '\t');
    };
    const std::string_view cell = rest_.substr(0, std::ranges::find_if(rest_, ends_cell) - rest_.begin());
    rest_.remove_prefix(cell.size());
    return cell;
}

std::string_view RecordReader::take_quoted(Record& record) {
    std::string cell;
    bool closed = false;
    for (rest_.remove_prefix(1); !rest_.empty() && !closed;) {
        char letter = ' ';
        if (!take_line_end()) {
            letter = rest_.front();
            closed = letter == '"' && !rest_.starts_with("\"\"");
            rest_.remove_prefix(letter == '"' && !closed ? 2 : 1);
        }
        if (!closed && cell.size() < longest_quoted) cell += letter;
    }
    if (!closed) record.fault = "a quote is never closed";
    cell += take_bare().substr(0, longest_quoted);
    if (record.cells.size() == max_cells) return {};
    return rewritten_.emplace_front(std::move(cell));
}

bool RecordReader::take_comment_mark() {
    skip_padding();
    if (rest_.starts_with("```")) return true;  // The fence round a table that was pasted from Markdown.
    if (!rest_.starts_with('#') && !rest_.starts_with("//")) return false;
    // A spreadsheet's failed cell is a mistake to report, and no comment.
    for (const std::string_view failed : {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?"}) {
        if (rest_.starts_with(failed)) return false;
    }
    rest_.remove_prefix(rest_.starts_with('#') ? 1 : 2);
    return true;
}

void RecordReader::skip_padding() {
    while (rest_.starts_with(' ') || (separator_ != '\t' && rest_.starts_with('\t'))) rest_.remove_prefix(1);
}

bool RecordReader::take_line_end() {
    if (!rest_.starts_with('\n') && !rest_.starts_with('\r')) return false;
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    ++line_;
    return true;
}

}  // namespace wend::cli
