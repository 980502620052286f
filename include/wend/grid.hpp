#pragma once

#include <wend/grid/flow_field.hpp>
#include <wend/grid/grid_query.hpp>
#include <wend/grid/tile_grid.hpp>
#include <wend/motion.hpp>
