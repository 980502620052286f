#pragma once

#include "bake/input/ground_data.hpp"

namespace wend::detail::solids {

/// Fills `shells` and `shell_bottoms`, and turns faces so that solids look outward and double-sided floors
/// up. A shell is a solid or a sealed room. `double_sided` is empty, or has a flag for each face.
void find_shells(TriangleSet& set, std::span<const std::uint8_t> double_sided, Memory* memory);

}  // namespace wend::detail::solids
