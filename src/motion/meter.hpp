#pragma once

#include <wend/motion/search.hpp>

#include <chrono>

namespace wend::detail {

/// Keeps a query's counters.
struct Meter {
    QueryCounters counters;
    bool timing = false;

    /// Runs `search`, which gives a status, and counts the call.
    template <class Search>
    PathStatus count(Search search) {
        using Clock = std::chrono::steady_clock;
        const Clock::time_point began = timing ? Clock::now() : Clock::time_point{};
        const PathStatus status = search();
        if (timing)
            counters.micros += std::chrono::duration<double, std::micro>(Clock::now() - began).count();
        ++counters.paths;
        ++counters.by_status[static_cast<std::size_t>(status)];
        return status;
    }

    void add(const QueryCounters& more) {
        counters.paths += more.paths;
        for (std::size_t i = 0; i < path_status_count; ++i) counters.by_status[i] += more.by_status[i];
        counters.expanded += more.expanded;
        counters.micros += more.micros;
    }
};

}  // namespace wend::detail
