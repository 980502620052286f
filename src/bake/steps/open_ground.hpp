// What the raster alone says of an edge, which spares a section to most that lie on a floor.
#pragma once

#include <optional>

#include "bake/steps/section.hpp"
#include "bake/voxel/raster.hpp"

namespace wend::detail {

/// If there is ground within a step all along an edge and well beyond it, the least drop to that, and
/// otherwise nothing. The drop is `open_sky` where none of it is lower.
std::optional<float> drop_to_open_ground(const Frame& frame, const Raster& raster, const OpenEdge& edge,
                                         double length);

}  // namespace wend::detail
