#pragma once

#include "bake/input/ground_data.hpp"

namespace wend::detail::solids {

/// The faces, in order, without those of any very large surface that only looks up.
RawVector<std::uint32_t> faces_but_terrain(const TriangleSet& set, Memory* memory);

}  // namespace wend::detail::solids
