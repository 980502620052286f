#include <wend/motion/path_status.hpp>

#include "base/names.hpp"

namespace wend {

std::string_view to_string(PathStatus status) {
    return detail::name_of(status, {"complete", "partial", "unreachable", "off_map", "budget_spent",
                                    "buffer_full", "stale", "not_resident", "refused"});
}

}  // namespace wend
