wend_module(iso CORE USES base motion grid SOURCES projection.cpp)
