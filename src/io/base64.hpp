#pragma once

#include <string>
#include <string_view>

namespace wend::io::detail {

/// Appends to `bytes`, skipping padding and white space. False at any other letter that is not base64.
bool decode_base64(std::string_view text, std::string& bytes);

std::string encode_base64(std::string_view bytes);

}  // namespace wend::io::detail
