wend_module(grid CORE USES base motion SOURCES tiles.cpp)
