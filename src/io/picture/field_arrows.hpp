#pragma once

#include <wend/grid/flow_field.hpp>

#include "io/picture/layers.hpp"

namespace wend::io::drawing {

/// An arrow on each tile if there is room. Otherwise they are evenly spaced, and each follows the field
/// over several tiles, so that it bends round walls.
LineLayer field_arrows(const TileGrid& weights, const FlowField& field, const TileCamera& camera);

}  // namespace wend::io::drawing
