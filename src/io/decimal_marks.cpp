#include "io/decimal_marks.hpp"

#include "io/source_text.hpp"
#include "io/typed_text.hpp"

namespace wend::io::detail {

std::optional<double> DecimalMarks::number(std::string_view text, std::size_t line) {
    see(text, line);
    if (const std::optional<double> value = parse_number(text)) return value;
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos || comma + 1 == text.size()) return std::nullopt;
    if (comma_line_ == 0) {
        comma_line_ = line;
        comma_text_ = text;
    }
    const std::size_t lead = comma - text.find_first_of("0123456789,");
    certain_ = certain_ || text.size() - comma != 4 || lead == 0 || lead > 3 || text[comma - lead] == '0';
    return parse_number(std::string(text).replace(comma, 1, "."));
}

Result<> DecimalMarks::check(bool commas_expected) const {
    if (comma_line_ == 0) return {};
    if (point_line_ != 0) {
        return Error(ErrorCode::bad_data, "line ", comma_line_, ": ", in_quotes(comma_text_),
                     " has a comma, but line ", point_line_,
                     " has a point; use one decimal mark, and no thousands separators");
    }
    if (certain_ || commas_expected) return {};
    return Error(ErrorCode::bad_data, "line ", comma_line_, ": the comma in ", in_quotes(comma_text_),
                 " could mark decimals or thousands; use a decimal point, and no thousands separators");
}

}  // namespace wend::io::detail
