wend_test(base SOURCES base_test.cpp LINK wend::base)
