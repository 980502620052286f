wend_test(motion SOURCES route_test.cpp LINK wend::motion)
