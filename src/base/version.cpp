#include <wend/base/version.hpp>

namespace wend {

std::string_view library_version() { return WEND_VERSION; }

}  // namespace wend
