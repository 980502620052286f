// Wend's C API, in C99. Its rules are at the top of <wend/c/base.h>.
#ifndef WEND_WEND_H
#define WEND_WEND_H

#include <wend/c/bake.h>
#include <wend/c/base.h>
#include <wend/c/crowd.h>
#include <wend/c/graph.h>
#include <wend/c/grid.h>
#include <wend/c/iso.h>
#include <wend/c/mesh.h>
#include <wend/c/mesh_query.h>
#include <wend/c/motion.h>

#endif
