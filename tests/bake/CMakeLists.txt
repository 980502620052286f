wend_test(bake SOURCES input_test.cpp ledges_test.cpp pieces_test.cpp tiles_test.cpp walker_test.cpp
    world_test.cpp LINK wend::wend wend_scenes)
