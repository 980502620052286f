#pragma once

// The whole core. File formats are in <wend/io.hpp>.
#include <wend/bake.hpp>
#include <wend/base.hpp>
#include <wend/mesh.hpp>
#include <wend/motion.hpp>
