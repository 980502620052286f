wend_test(mesh SOURCES corridor_test.cpp file_test.cpp link_test.cpp obstacle_test.cpp path_test.cpp query_test.cpp triangulator_test.cpp LINK wend::wend wend_scenes)
