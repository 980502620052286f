wend_module(graph CORE USES base motion SOURCES graph.cpp)
