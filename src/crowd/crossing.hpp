// Takes agents over off-mesh links, one at a time and in a fixed order.
#pragma once

#include "crowd/crowd_data.hpp"

namespace wend::detail {

/// For one that has come to its link. It may have to wait for the last to get clear.
void board(std::span<CrowdData* const> crowds, CrowdData& crowd, std::uint32_t index);
/// The game has taken it to the link's end.
void alight(CrowdData& crowd, std::uint32_t index);
/// Ends any crossing where it is. The caller must put it on the ground.
void leave_link(CrowdData& crowd, std::uint32_t index);

/// Moves those on links, and lets off those who have room. The grid must have just been gathered.
void move_crossers(std::span<CrowdData* const> crowds, double dt);

}  // namespace wend::detail
