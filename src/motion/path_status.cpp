#include <wend/motion/path_status.hpp>

#include <array>

namespace wend {

std::string_view to_string(PathStatus status) {
    constexpr std::array<std::string_view, path_status_count> names{"complete", "partial",      "unreachable",
                                                                    "off_map",  "budget_spent", "buffer_full",
                                                                    "stale",    "not_resident", "refused"};
    const auto index = static_cast<std::size_t>(status);
    return index < names.size() ? names[index] : "unknown";
}

}  // namespace wend
