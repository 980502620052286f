wend_test(motion SOURCES hierarchy_test.cpp route_test.cpp LINK wend::motion)
