wend_module(motion CORE SOURCES path_status.cpp route.cpp USES base)
