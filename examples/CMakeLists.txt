add_executable(first_path first_path.cpp)
target_link_libraries(first_path PRIVATE wend::io)
wend_compile_options(first_path)

add_subdirectory(base_building)
add_subdirectory(isometric)
add_subdirectory(open_world)
add_subdirectory(roads)
