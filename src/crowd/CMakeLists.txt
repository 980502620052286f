wend_module(crowd CORE USES base motion mesh SOURCES crowd.cpp)
