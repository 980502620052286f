#pragma once

// The whole core. File formats are in <wend/io.hpp>.
#include <wend/bake.hpp>
#include <wend/base.hpp>
#include <wend/crowd.hpp>
#include <wend/graph.hpp>
#include <wend/grid.hpp>
#include <wend/iso.hpp>
#include <wend/mesh.hpp>
#include <wend/motion.hpp>
