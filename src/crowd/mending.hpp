// Finds where an edit has broken a path, and the stretch to search for again.
#pragma once

#include "crowd/crowd_data.hpp"

namespace wend::detail {

/// Puts an agent in line for a mend if its path is broken. With `changes`, it looks only at their tiles.
void check_path(CrowdData& crowd, std::uint32_t index, const PendingChanges* changes = nullptr);
/// The same after a mend, for the further breaks that it had.
void check_mended_path(CrowdData& crowd, std::uint32_t index);

/// The stretch round the first break of a path.
struct Breach {
    Spot from;
    Spot to;  ///< Its tile is null if nothing beyond the break is worth keeping.
};

/// Nothing if the path is whole.
std::optional<Breach> find_breach(const CrowdData& crowd, std::uint32_t index);

/// The cost from which a way round is so long that the whole path is better searched for again.
double mending_limit(const MeshView& view, const Breach& breach);

/// A wide agent asks for a new path if the changes have left too little room along its own.
void check_room(CrowdData& crowd, std::uint32_t index, const PendingChanges& changes);

}  // namespace wend::detail
