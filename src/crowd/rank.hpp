// Right of way, as one number. An agent that gives way passes the claim on to those in its own way, as in
// Okumura and others' priority inheritance with backtracking.
#pragma once

#include <cstdint>

namespace wend::detail {

/// From the top bit down: standing, priority, possession, age of order, crowd, and how often it may yet be
/// passed on.
using Rank = std::uint64_t;

enum class Standing : std::uint8_t { resting, homing, humbled, walking, driven };

inline constexpr unsigned hop_bits = 6;
inline constexpr unsigned crowd_bits = 6;
inline constexpr std::uint64_t ticket_mask = (std::uint64_t{1} << 36U) - 1;
inline constexpr std::uint8_t most_possession = 15;
inline constexpr Rank most_hops = 63;

inline Rank make_rank(Standing standing, std::uint8_t priority, std::uint64_t ticket, std::uint32_t crowd,
                      std::uint8_t possession = 0) {
    const Rank high = (Rank{static_cast<std::uint8_t>(standing)} << 8U | priority) << 4U | possession;
    return ((high << 36U | (~ticket & ticket_mask)) << crowd_bits | crowd) << hop_bits | most_hops;
}

inline Standing standing_of(Rank rank) { return static_cast<Standing>(rank >> (48 + crowd_bits + hop_bits)); }

/// The same for all who pass one agent's claim on.
inline Rank source_of(Rank rank) { return rank >> hop_bits; }

/// A claim weakens each time, so that one which goes round in a circle dies out.
inline Rank passed_on(Rank rank, Rank hops) { return rank % (1U << hop_bits) < hops ? 0 : rank - hops; }

}  // namespace wend::detail
