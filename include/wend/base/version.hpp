#pragma once

#include <string_view>

namespace wend {

/// Of the library that is linked, such as "1.2.0".
std::string_view library_version();

}  // namespace wend
