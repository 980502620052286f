#include <wend/grid.hpp>
