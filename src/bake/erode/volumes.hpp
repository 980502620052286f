// Stage 7: cylinders and footprints.
#pragma once

#include "bake/erode/brush.hpp"

namespace wend::detail {

/// Paints the floors under the volumes among the sources, or keeps walkers their radius from solid ones.
void apply_volumes(const GroundData& ground, std::span<const Source> sources, const Frame& frame, double base,
                   Brush& brush, Floors& floors);

/// Whether a walker standing at a position in the world has its centre in a solid volume.
bool is_in_solid_volume(const GroundData& ground, const Frame& frame, Vec3 position);

}  // namespace wend::detail
