// Guesses at why a level will not bake as its author hoped.
#pragma once

#include <wend/bake/bake.hpp>

#include "bake/ground_data.hpp"
#include "mesh/layout.hpp"

namespace wend::detail {

Error too_large(const GroundData& ground, const Layout& layout, std::uint64_t max_cells);
Error nothing_walkable(const GroundData& ground, const Layout& layout);

/// Warns of wrong units before the work starts.
void warn_of_size(const GroundData& ground, BakeObserver& observer);
/// Warns of a wrong axis, winding or spacing, and of doors that the cell is too coarse for.
void warn_of_result(const GroundData& ground, const NavMesh& mesh, BakeObserver& observer);

}  // namespace wend::detail
