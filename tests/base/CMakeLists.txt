wend_test(base SOURCES base_test.cpp maths_test.cpp LINK wend::base)
