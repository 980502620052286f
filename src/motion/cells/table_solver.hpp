#pragma once

#include "motion/cells/block.hpp"

namespace wend::detail {

/// Fills an empty table for a block whose nodes have been numbered: with the ways from each node to the rim
/// or, `inwards`, from the rim to each node.
void solve_table(const CellBlock& block, bool inwards, CellBlock::Table& table);

}  // namespace wend::detail
