#pragma once

#include <cstdint>

namespace wend::detail {

/// A node where a search may begin or end, and the cost between it and the true start or goal.
struct Terminal {
    std::uint32_t node = 0;
    double cost = 0;
};

}  // namespace wend::detail
