// How a crowd follows its mesh. What needs the old ground is noted during the edit, and the rest waits until
// the crowd is next used, so that the order in which tiles were loaded changes nothing.
#pragma once

#include "crowd/crowd_data.hpp"

namespace wend::detail {

void note_edit(CrowdData& crowd, const MeshChanges& changes);
/// Checks each agent against what has changed in the mesh since the last call.
void catch_up(CrowdData& crowd);

/// Puts an agent on a spot of ground that has changed, and keeps what it can of its path.
void regain_ground(CrowdData& crowd, std::uint32_t index, const Spot& spot);
/// Snaps an agent to the mesh, or parks it, and has it plan afresh.
void find_ground(CrowdData& crowd, std::uint32_t index);

/// Marks an agent that has lost its ground, and drops the exits that it had.
void cover(CrowdData& crowd, std::uint32_t index);

}  // namespace wend::detail
