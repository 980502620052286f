#include <wend/graph.hpp>
