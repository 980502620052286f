#pragma once

#include <algorithm>
#include <cstdint>

namespace wend::detail {

/// Chooses a step's budget when the game has not. It spreads the searches that wait evenly over the time in
/// which they should be done, judging their size by those before them.
struct Backlog {
    [[nodiscard]] std::uint64_t budget(std::uint32_t agents, std::uint32_t waiting, double dt) const {
        constexpr double deadline = 1.65;  // Seconds.
        constexpr double frame = 1.0 / 30;
        constexpr double usual_search = 300;  // Nodes.
        // So many searches of that size are counted in, so that a few long ones cause no burst.
        constexpr double doubt = 8;
        const double each =
            (static_cast<double>(nodes) + doubt * usual_search) / (static_cast<double>(searches) + doubt);
        // Giving the orders has taken some of the first frame.
        const double share =
            seconds == 0 ? 0 : each * waiting * frame / std::max(deadline - seconds, 4 * frame);
        const double per_frame = std::clamp(share, 300.0 + 3.0 * agents, 4000.0 + 10.0 * agents);
        return static_cast<std::uint64_t>(per_frame * std::max(dt / frame, 0.5));
    }

    // All count from the last step that left nobody waiting.
    float seconds = 0;
    std::uint64_t nodes = 0;     ///< Work that is no search included.
    std::uint64_t searches = 0;  ///< Agents whose turn has come.
};

}  // namespace wend::detail
