#pragma once

#include <string>
#include <string_view>

namespace wend::cli {

/// The text as one line that cannot steer a terminal. Control characters, marks that reorder or break lines,
/// and bytes that are not UTF-8 are spelled out, as `\x1b` or `\u202e`.
std::string printable(std::string_view text);

}  // namespace wend::cli
