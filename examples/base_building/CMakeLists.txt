add_executable(base_building base_building.cpp)
target_link_libraries(base_building PRIVATE wend::io)
wend_compile_options(base_building)
