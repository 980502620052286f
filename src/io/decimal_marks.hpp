#pragma once

#include <wend/base/result.hpp>

#include <string>

namespace wend::io::detail {

/// Reads one file's numbers with either decimal mark, and notices when a mark might be grouping thousands.
class DecimalMarks {
public:
    /// As `parse_number`, but the mark may be a comma.
    std::optional<double> number(std::string_view text, std::size_t line);
    /// For a number that was read in some other way.
    void see(std::string_view text, std::size_t line) {
        if (point_line_ == 0 && text.find('.') != std::string_view::npos) point_line_ = line;
    }

    /// At the end of the file. Refuses a mix of marks, and commas that could all be grouping thousands.
    [[nodiscard]] Result<> check(bool commas_expected = false) const;

private:
    std::size_t point_line_ = 0;
    std::size_t comma_line_ = 0;
    std::string comma_text_;
    bool certain_ = false;  ///< Some comma cannot be grouping thousands.
};

}  // namespace wend::io::detail
