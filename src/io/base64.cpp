#include "io/base64.hpp"

#include <absl/strings/escaping.h>

namespace wend::io::detail {

bool decode_base64(std::string_view text, std::string& bytes) {
    return absl::Base64Unescape({text.data(), text.size()}, &bytes);
}

std::string encode_base64(std::string_view bytes) { return absl::Base64Escape({bytes.data(), bytes.size()}); }

}  // namespace wend::io::detail
