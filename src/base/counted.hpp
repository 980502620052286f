#pragma once

#include <wend/base/result.hpp>

namespace wend::detail {

/// A part of an `Error`, such as "1 tile" or "2 tiles".
class Counted {
public:
    Counted(std::uint64_t count, std::string_view noun)
        : text_(ErrorCode::bad_argument, count, " ", noun, count == 1 ? "" : "s") {}

    operator std::string_view() const { return text_.message(); }

private:
    Error text_;
};

}  // namespace wend::detail
