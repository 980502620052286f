wend_test(bake LINK wend::wend wend_scenes SOURCES
    erode/erosion_test.cpp explain_test.cpp input/input_test.cpp jumps/ledges_test.cpp pieces_test.cpp
    survey/survey_test.cpp tiles_test.cpp voxel/floors_test.cpp world_test.cpp)
