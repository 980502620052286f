#pragma once

#include <wend/graph/graph.hpp>
#include <wend/graph/graph_query.hpp>
#include <wend/motion.hpp>
