#pragma once

#include "crowd/room.hpp"

namespace wend::detail {

/// Puts each agent that is covered at the nearest of its exits that is free. One that has none stays parked,
/// and tries again in each step. It uses the first crowd's grid.
void put_out_covered(Crowds crowds);

}  // namespace wend::detail
