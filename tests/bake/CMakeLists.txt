wend_test(bake LINK wend::wend wend_scenes SOURCES
    cracks_test.cpp erode/erosion_test.cpp explain_test.cpp input/input_test.cpp
    jumps/leap_room_test.cpp jumps/ledges_test.cpp low_ground_test.cpp
    excerpts_test.cpp rebaker_test.cpp rollback_test.cpp
    solids/shells_test.cpp solids/terrain_test.cpp
    survey/survey_test.cpp tiles_test.cpp voxel/floors_test.cpp world_test.cpp)

# What a walker can and cannot do, through the public interface alone.
wend_test(bake_houses LINK wend::wend wend_scenes SOURCES
    houses/building.cpp houses/house.cpp houses/parts.cpp houses/rooms.cpp houses/stairs.cpp houses/trial.cpp
    oracle/comparison.cpp oracle/lattice.cpp oracle/oracle.cpp
    banks_test.cpp clearance_test.cpp houses_test.cpp oracle_test.cpp passages_test.cpp stairs_test.cpp)
if(NOT MSVC)  # The oracle is brute force.
    target_compile_options(bake_houses_tests PRIVATE $<$<CONFIG:Release>:-O2>)
endif()
