add_library(wend_scenes STATIC
    base_building.cpp countryside.cpp crowds.cpp demo.cpp forest.cpp hills.cpp level.cpp roads.cpp roads_file.cpp
    tile_floors.cpp tolls.cpp)
target_include_directories(wend_scenes PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(wend_scenes PUBLIC wend::wend)
wend_compile_options(wend_scenes)

if(WEND_IO)
    find_package(fmt REQUIRED)
    add_executable(wend-demo-level demo_level.cpp)
    target_link_libraries(wend-demo-level PRIVATE wend_scenes wend::io fmt::fmt)
    set_target_properties(wend-demo-level PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    wend_compile_options(wend-demo-level)
endif()
