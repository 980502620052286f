// The records of a text FBX: `Name: value, "value" { children }`, where `;` starts a comment.
#include <algorithm>

#include "io/levels/assimp/fbx_records.hpp"

namespace wend::io::detail {
namespace {

class TextFbxParser {
public:
    explicit TextFbxParser(std::string_view text) : rest_(text) {}

    std::vector<FbxRecord> parse() {
        if (rest_.find('\0') != std::string_view::npos)
            refuse(ErrorCode::bad_data, "it is neither FBX text nor starts as a binary FBX does");
        std::vector<FbxRecord> records = take_records(0);
        if (!rest_.empty()) reject("a brace closes nothing");
        return records;
    }

private:
    static bool ends_line(char letter) { return letter == '\n' || letter == '\r' || letter == '\f'; }
    static bool is_gap(char letter) {
        return letter == ' ' || letter == ',' || letter == '\t' || ends_line(letter);
    }
    static bool is_mark(char letter) {
        return letter == '{' || letter == '}' || letter == '"' || letter == ';' || letter == ':';
    }

    [[noreturn]] void reject(std::string_view cause) const {
        refuse(ErrorCode::bad_data, "line ", line_, ": it is not FBX, or is damaged or cut short: ", cause);
    }

    template <class Stops>
    std::string_view take_until(Stops stops) {
        const std::string_view taken(rest_.begin(), std::ranges::find_if(rest_, stops));
        line_ += static_cast<std::size_t>(std::ranges::count(taken, '\n'));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool take_mark(char mark) {
        if (!rest_.starts_with(mark)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    /// False at the end of a list of records.
    bool skip_gaps() {
        while (true) {
            take_until([](char letter) { return !is_gap(letter); });
            if (!take_mark(';')) return !rest_.empty() && !rest_.starts_with('}');
            take_until(ends_line);
        }
    }

    FbxValue take_value() {
        if (take_mark('"')) {
            const std::string_view quoted = take_until([](char letter) { return letter == '"'; });
            if (!take_mark('"')) reject("a quote is not closed");
            return {.type = 'S', .bytes = quoted};
        }
        const std::string_view word =
            take_until([](char letter) { return is_gap(letter) || is_mark(letter); });
        if (word.empty()) reject("a name or a value is missing");
        return {.type = FbxValue::word, .bytes = word};
    }

    /// Up to the brace that ends it. A search for each other mark is quicker than a loop over the letters.
    FbxValue take_array() {
        const std::string_view words = rest_.substr(0, rest_.find('}'));
        for (const char mark : {'{', '"', ';', ':'}) {
            if (words.find(mark) != std::string_view::npos) reject("an array has more than numbers in it");
        }
        for (std::size_t at = words.find('\n'); at != std::string_view::npos; at = words.find('\n', at + 1))
            ++line_;
        rest_.remove_prefix(words.size());
        return {.type = FbxValue::words, .bytes = words};
    }

    // NOLINTNEXTLINE(misc-no-recursion): the depth is checked.
    std::vector<FbxRecord> take_records(std::size_t depth) {
        check_fbx_depth(depth);
        std::vector<FbxRecord> records;
        bool open = false;  // The last record may yet have values and children.
        while (skip_gaps()) {
            if (open && take_mark('{')) {
                records.back().children = take_records(depth + 1);
                if (!take_mark('}')) reject("a brace is not closed");
                open = false;
                continue;
            }
            const FbxValue value = take_value();
            if (value.type == FbxValue::word && take_mark(':')) {
                records.push_back({.name = value.bytes, .position = line_, .is_text = true});
                open = value.bytes != "a";
                if (open) continue;
                records.back().values = {take_array()};
            } else {
                if (!open) reject("a value belongs to no record");
                records.back().values.push_back(value);
            }
        }
        return records;
    }

    std::string_view rest_;
    std::size_t line_ = 1;
};

}  // namespace

std::vector<FbxRecord> parse_text_fbx(std::string_view text) { return TextFbxParser(text).parse(); }

}  // namespace wend::io::detail
