#pragma once

#include <string>
#include <string_view>

namespace wend::io::detail {

/// Replaces `bytes`. White space is skipped, and padding is optional. False when the text is not base64.
bool decode_base64(std::string_view text, std::string& bytes);

std::string encode_base64(std::string_view bytes);

}  // namespace wend::io::detail
