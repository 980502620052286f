// Each of these paints a fresh sheet, and adds what its colours mean to the legend.
#pragma once

#include "io/picture/margins.hpp"

namespace wend::io::drawing {

void shade_by_weight(const TileGrid& weights, double scale, TileSheet& sheet, Legend& legend);

/// Costs are shown in steps of `straight_cost`. Ground that is not the lightest is darker.
void shade_by_cost(const TileGrid& weights, const FlowField& field, double straight_cost, TileSheet& sheet,
                   Legend& legend);

}  // namespace wend::io::drawing
