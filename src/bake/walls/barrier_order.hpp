// A search passes over a run of barriers whose bounds are far off, so those in a run must be near each other.
#pragma once

#include "mesh/tile/barriers.hpp"

namespace wend::detail {

/// Adds them to `out` place by place, whatever the order of the level's triangles.
void add_by_place(std::span<const Barrier> barriers, Vector<std::uint32_t>& scratch, Barriers& out);

}  // namespace wend::detail
