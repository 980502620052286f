#pragma once

#include "bake/survey/facets.hpp"

namespace wend::detail {

/// A segment that is cast through a level, and the first face that it meets.
struct Probe {
    Vec3 from;
    Vec3 span;
    double reached = infinity;  ///< The share of `span` before that face.
    bool met_front = false;
};

/// One for each bit of a word.
using Probes = std::array<Probe, 64>;

/// Casts them all in one pass over the faces.
void cast_probes(std::span<const LevelPart> level, bool z_up, Probes& probes);

}  // namespace wend::detail
