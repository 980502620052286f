#pragma once

#include <cstdint>
#include <cstdlib>

namespace wend::testing {

/// How many generated scenes to try: `usual`, times WEND_SEEDS if that is set.
inline std::uint64_t seeds(std::uint64_t usual) {
    const char* const times = std::getenv("WEND_SEEDS");
    return usual * (times == nullptr ? 1 : std::strtoull(times, nullptr, 10));
}

}  // namespace wend::testing
